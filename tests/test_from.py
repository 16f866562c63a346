"""`--from`, a claim's `from` and `start`, as their users meet them."""

from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules.verify import check, claim, load_claims
from mermaid_rules.verify.derive import games
from tests.verify.test_cache import folder  # noqa: F401

pytest.importorskip("z3", reason="the prover needs z3")

EXAMPLES = Path(__file__).parent.parent / "examples"
ROUNDS = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8").split("[[round]]")
SHIP = EXAMPLES / "ship-book-example.toml"
ARMED = 'tide == "armor" and round == 5'


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(rounds, path="so-far.toml", tide="mischief"):
    """The first rounds of the three-player example, with this tide in the fifth."""
    text = "[[round]]".join(ROUNDS[: rounds + 1]).replace("mischief", tide)
    Path(path).write_text(text, encoding="utf-8")
    return path


def claims(*bodies, path="claims.toml"):
    tables = "".join(f'[[claim]]\nid = "c{n}"\n{body}\n' for n, body in enumerate(bodies))
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f'format = 1\ngame = "mermaid-island"\n{tables}', encoding="utf-8")
    return "--claims", path, "--workers", 1


@pytest.mark.parametrize("rounds", [pytest.param(5, marks=pytest.mark.slow), 6])
def test_every_kind_is_decided_from_a_record(cli, rounds):
    kinds = claims(
        "possible = 'p.jumped and round == 5'",
        "never = 'round == 5 and count(fired(\"action.gather\", p)) >= 4'",
        "always = 'round < 5 or ever(tide == \"dawn\")'",
        "maximum = 'p.certificates'",
        "minimum = 'flooded'\ngiven = 'round >= 5'",
        "probability = 'flooded == 3'",
        "holds = 'reserve_points > 0'",
        "frequency = 'tide == \"mischief\"'\npolicy = 'random'\ngames = 5",
        "average = 'round'\npolicy = 'random'\ngames = 5",
        "best_chance = 'flooded == 3'\nseat = 'B'",
        "can_force = 'p.jumped'\nseat = 'B'",
    )
    lines = cli("check", *kinds, "--from", record(rounds), "--json").lines
    assert {(line["players"], line["verdict"]) for line in lines} == {(3, "proved"), (3, "sampled")}
    flood = "4/7" if rounds == 5 else "1"
    values = [None, None, None, 1, 2, flood, None, 1, 6, flood, None]
    assert [line["value"] for line in lines] == values
    assert [line.get("from") for line in lines] == [
        *["so-far.toml"] * 6,
        None,
        *["so-far.toml"] * 4,
    ]
    played = mr.Game.load("so-far.toml").actions
    for witness in (lines[n]["witness"] for n in (0, 3, 4)):
        assert mr.Game.loads(witness).actions[: len(played)] == played


def test_a_set_up_alone_fixes_the_board():
    (result,) = check(claim(possible='p.character == "otter" or round == 1'), start=record(0))
    played = mr.Game.load("so-far.toml")
    witness = mr.Game.loads(result.witness)
    assert (witness.start, witness.actions[: len(played.actions)]) == (played.start, played.actions)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--players", 4], "it seats 3, not 4"),
        (["--ruling", "rest_card=returns"], "it has rest_card=spent, not returns"),
        (["--variant", "small_boat"], "it lacks the variant small_boat"),
        (["--house", EXAMPLES / "house.toml"], "it has other numbers for players, rounds"),
        (["--game", "abandon-ship"], "it is of mermaid-island, not abandon-ship"),
        (["--players", 4, "--lang", "zh"], "它是 3 人局，不是 4 人"),
    ],
)
@pytest.mark.parametrize("command", ["check", "odds"])
def test_a_flag_that_disagrees_is_refused(cli, command, flags, said):
    run = cli(command, "--from", record(5), *flags)
    assert (run.status, run.out) == (2, "")
    assert "so-far.toml" in run.err
    assert said in run.err


def test_an_illegal_record_is_refused(cli):
    run = cli("check", "--from", EXAMPLES / "book-example.toml")
    assert run.status == 2
    assert "book-example.toml: round 2" in run.err


def test_a_claim_about_other_games_is_skipped(cli):
    others = claims(
        "never = 'over'\nplayers = 4",
        "never = 'over'\nrulings = { rest_card = 'returns' }",
        "holds = 'reserve_points > 0'\nplayers = 1",
    )
    run = cli("check", *others, "--from", record(5), "--json")
    assert (run.status, run.out) == (0, "")
    for why in ("seats 3, not 4", "rest_card=spent, not returns", "seats 3, not 1"):
        assert why in run.err


@pytest.mark.parametrize("own", ["", "\nfrom = 'so-far.toml'"])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("can_force = 'over'\nseat = 'E'", "a game for 3 has no seat E"),
        ("frequency = 'over'\npolicy = ['bot', 'bot', 'bot', 'bot']", "4 policies for 3 seats"),
    ],
)
def test_seats_must_fit_the_record(cli, own, body, said):
    run = cli("check", *claims(body + own), "--from", record(5))
    assert run.status == 2
    assert "claim 'c0'" in run.err
    assert said in run.err


def test_a_claims_own_record_is_beside_its_file_and_wins(cli):
    own = claims(f"probability = '{ARMED}'\nfrom = 'own.toml'", path="ours/claims.toml")
    record(5, "ours/own.toml", "armor")
    (line,) = cli("check", *own, "--from", record(5, "own.toml"), "--json").lines
    assert line["value"] == "1"


def test_a_record_has_one_set_of_components():
    keys = {"game": "abandon-ship", "never": "water > 99", "components": "any"}
    stuck = str(EXAMPLES / "ship-deadlock.toml")
    with pytest.raises(mr.BadInput, match="one set of components"):
        check(claim(**keys, **{"from": stuck}))
    (result,) = check(claim(**keys), start=stuck)
    assert result.has_proof
    assert result.caveat
    assert not result.claim.any_components


def test_a_games_own_claim_expects_nothing_of_a_record(cli):
    run = cli("check", "crown-home", "--from", record(6), "--json", "--workers", 1)
    assert (run.status, run.lines[0]["verdict"]) == (0, "refuted")  # Its stored witness is no use.


def test_a_proof_says_where_it_holds(cli):
    flags = *claims("never = 'p.certificates > 1'"), "--from", record(5), "--method", "unrolling"
    out = cli("check", *flags, "--smt2", "smt").out
    assert "breaks it; only for the games that continue so-far.toml" in out
    assert "from the record's position" in out
    script = next(Path("smt").iterdir()).read_text(encoding="utf-8")
    _, limit, *copy = [line[1:] for line in script.splitlines() if line.startswith(";")]
    assert "Only for the games that continue 'so-far.toml'" in limit
    assert mr.Game.loads("\n".join(copy)) == mr.Game.load("so-far.toml")


@pytest.mark.usefixtures("folder")
def test_the_caches_go_by_a_records_moves(monkeypatch):
    def verdict(tide):
        path = claims("possible = 'tide == \"armor\" and round == 6'\nfrom = 'so-far.toml'")[1]
        record(5, tide=tide)
        return check(load_claims(path), method="unrolling")[0].verdict

    for _ in ("derived", "from the disk"):
        games.MODELS.clear()
        assert [verdict("armor"), verdict("mischief")] == ["refuted", "proved"]
        monkeypatch.setattr(games, "_derive", None)


@pytest.mark.slow
def test_a_worker_is_given_the_moves_and_not_the_file():
    def armed(tide):
        return claim(id=tide, possible=ARMED, **{"from": record(5, tide=tide)})

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        results = check([armed("armor"), armed("mischief")], executor=pool)
    assert [result.verdict for result in results] == ["proved", "refuted"]


def test_a_game_may_stop_after_any_action():
    whole = mr.Game.load(record(5))
    flipped = mr.Game(whole.start, whole.actions[: len(mr.Game.load(record(4)).actions) + 1])
    stated = claim(probability='tide == "mischief" and round == 5')
    assert check(stated, start="so-far.toml")[0].value == Fraction(1, 8)
    assert check(stated, start=flipped)[0].value == 1
    with pytest.raises(mr.BadInput, match="must begin at a state from new_game"):
        check(stated, start=mr.Game(flipped.state))


def test_the_islands_odds_are_conditional(cli):
    (line,) = cli("odds", "--from", record(3), "--seen", "bento", "--json").lines
    (same,) = cli("odds", "--seen", "calm,dawn,shell,bento", "--players", 3, "--json").lines
    assert line == same | {"from": "so-far.toml"}


def test_any_other_game_has_the_odds_of_its_next_step(cli):
    (line,) = cli("odds", "--from", SHIP, "--json").lines
    assert line["next"] == {f"roll orange {n}": "1/6" for n in range(1, 7)}
    assert "cannot go on" in cli("odds", "--from", EXAMPLES / "ship-game.toml").err
    pig = mr.load_game(EXAMPLES / "pig")
    mr.Game(mr.new_game(pig, 2)).save("pig.toml")
    assert "A chooses next" in cli("odds", "--game", EXAMPLES / "pig", "--from", "pig.toml").err
