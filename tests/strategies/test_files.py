"""Strategy files as editors write them, and the commands that take them."""

import io
from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.workbench.starters import strategy_starter
from tests.authors import odd_games
from tests.authors.support import PIG, write_game
from tests.strategies.support import ISLAND, SHIP, named, strategy, text_of
from tests.workbench.test_house import switched_on


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="s.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    ("preference", "message"),
    [
        ('pick = "commit trak"', "pick: no player's option is written 'commit trak'; did you "),
        ('pick = "trek"', "did you mean '* trek'?"),
        ('pick = "subdue"', "did you mean '* subdue'?"),
        ('among = "move", want = "over"', "among: no player's option is written 'move'; did you "),
        ('avoid = ["keep", "tide calm"]', "avoid 2: no player's option is written 'tide calm'"),
        ('pick = "dance *"', "the game has: commit *, decline, drop *, give *, jump *, keep"),
        ('pick = "take {rond}"', "unknown name 'rond'; did you mean 'round'?"),
        ('pick = "take {over}"', "expected number, found true or false"),
        ('pick = "take {round"', "a brace is not matched"),
        ('pick = " "', "expected 1 to 20 words"),
        ("pick = []", "expected 1 to 100 items"),
        ("pick = 3", "expected text in quotes"),
        ('when = "over"', "give exactly one of pick, avoid, want, maximum, minimum"),
        ('pick = "keep", want = "over"', "give exactly one of"),
        ('pick = "keep", among = "keep"', "among: `pick` takes no `among`"),
        ('want = "p.score"', "want: line 1, column 1: wrong type"),
        ('wen = "over", pick = "keep"', "unknown key 'wen'; did you mean 'when'?"),
        ("when = '__import__(\"os\")', pick = 'keep'", "unknown function"),
    ],
)
def test_a_slip_is_named_with_its_place(preference, message):
    with pytest.raises(BadInput) as refusal:
        strategy(ISLAND, 'pick = "keep"', preference)
    assert str(refusal.value).startswith("s.toml: prefer 2")
    assert message in str(refusal.value)
    assert refusal.value.message.zh != refusal.value.message.en


@pytest.mark.parametrize(
    ("game", "patterns"),
    [
        (ISLAND, "keep, decline, recover rest, jump F, take 5+2, lose *, drop 1, move dock 9-9"),
        (SHIP, "use black, use white *, use * on red, use red on blue, use 红"),
    ],
)
def test_rare_options_and_other_numbers_are_known(game, patterns):
    (preference,) = strategy(game, f"avoid = {patterns.split(', ')}").preferences
    assert len(preference.patterns) == patterns.count(",") + 1


@pytest.mark.slow
def test_an_action_that_no_random_game_reaches_is_known_by_its_class(tmp_path):
    source = odd_games.VAULT
    for blank, (hint, _) in odd_games.VAULT_HINTS.items():
        source = source.replace(blank, 'Literal["all", "half"]' if blank == "GOLD" else hint)
    write_game(tmp_path / "vault", source)
    game = mr.load_game(tmp_path / "vault")
    assert strategy(game, 'pick = "loot half"').preferences[0].patterns == (("loot", "half"),)
    with pytest.raises(BadInput, match="did you mean 'loot half'"):
        strategy(game, 'pick = "loot hlaf"')


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ('otherwise = "s.toml"', "s.toml: otherwise: `otherwise` goes round in a circle"),
        ('otherwise = "gone.toml"', "s.toml: otherwise: gone.toml: cannot be read"),
        ('otherwise = "shalows"', "unknown policy 'shalows'; did you mean 'shallows'?"),
        ('name = ""', "s.toml: name: a name is one line"),
    ],
)
def test_a_bad_head_is_refused(cli, head, message):
    run = cli("simulate", "--policy", written(text_of(ISLAND, 'pick = "keep"', head=head)))
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_strategy_for_another_game_is_refused(cli):
    run = cli("simulate", "--game", SHIP, "--policy", written(text_of(ISLAND, 'pick = "keep"')))
    assert run.status == 2
    assert "this file is for mermaid-island, but the game is abandon-ship" in run.err
    assert cli("simulate", "--game", SHIP, "--policy", "temple").status == 2


def test_a_file_typed_in_full_width_and_saved_as_gbk():
    text = (
        "format＝1\r\ngame＝“mermaid-island”\r\nname＝“稳健”\r\nsays.zh＝“先休整再说。”\r\n"
        "［［Prefer］］\r\nWhen＝“round＝＝１”\r\n"
        "pick＝［“commit　休整”，“move ｛round｝－＊”］\r\n"
    )
    Path("s.toml").write_bytes(text.encode("gbk"))
    policy = named("s.toml")
    assert (policy.name, policy.means.en) == ("稳健", "先休整再说")
    rest, move = policy.preferences[0].patterns
    assert (rest, move[0], move[1].names(), move[2]) == (("commit", "rest"), "move", {"round"}, "*")


@pytest.mark.parametrize(("game", "language"), [(ISLAND, "zh"), (SHIP, "en"), (PIG, "en")])
def test_the_starter_is_valid_with_any_line_uncommented(game, language):
    game = mr.load_game(game) if game is PIG else game
    text = strategy_starter(definition_of(game), language)
    head = {"en": "[[prefer]]", "zh": '[["偏好"]]'}[language]
    joined = text.replace(f"# {head}\n# ", f"# {head}|")  # A header goes with its key.
    files = (each.replace(f"# {head}|", "# ").replace("|", "\n") for each in switched_on(joined))
    sizes = {len(named(written(each), game).preferences) for each in files}
    assert sizes == {1, 2}


def test_init_writes_a_strategy_that_simulate_plays(cli):
    assert "--policy" in cli("init", "strategy", "--game", PIG, "--lang", "zh").out
    flags = "--game", PIG, "--players", 2, "--games", 1, "--max-turns", 10, "--workers", 1
    assert "我的策略: 有分先拿." in cli("simulate", "--policy", "strategy.toml", *flags).out
    cli("init", "--game", PIG)
    assert sorted(map(str, Path().iterdir())) == ["claims.toml", "house.toml", "strategy.toml"]


def test_play_seats_a_policy_for_each_bot_and_undoes_its_memory(cli, monkeypatch):
    rule = "when = \"count(p.played == 'gather') == {}\", pick = 'commit {}'"
    file = written(text_of(ISLAND, rule.format(0, "gather"), rule.format(1, "subdue")))
    monkeypatch.setattr("sys.stdin", io.StringIO("subdue\nundo\nsubdue\ngather\nquit\n"))
    again = "--policy", file, "--policy", "plan-as-printed"
    run = cli("play", "--seed", 1, "--save", "g.toml", *again)
    commits = [str(a)[7:] for a in mr.Game.load("g.toml").actions if str(a).startswith("commit")]
    assert commits == ["subdue", "gather", "trek", "gather", "subdue", "gather"]
    assert " ".join(again) in run.out
    run = cli("play", "--players", 4, *again)
    assert (run.status, "one for each; there are 3" in run.err) == (2, True)
