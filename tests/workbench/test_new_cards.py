"""Every tool that is no prover, under one house file with cards of its own."""

import io
from random import Random
from xml.etree import ElementTree

import pytest

import mermaid_rules as mr
from mermaid_rules.adapters.encoding import begin, encode
from mermaid_rules.adapters.encoding.base import total
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.island import events
from mermaid_rules.testing import check_game
from mermaid_rules.verify.policies.search.bot import SearchBot
from tests.adapters.tables import ZOO_REMARKS
from tests.island.scenario import Table, pawn

ISLAND = "mermaid-island"
RULES = definition_of(ISLAND)
CRANE = "=<b>Crane</b> {who} [bold]|*, of a very long name"
HEAD = f'format = 1\ngame = "{ISLAND}"\n'
HOUSE = f"""
[house]
players = [1, 2, 3]
rounds = 2
columns = 3
rows = 1
treasure = [{{ columns = [1, 2, 3], cards = [1, 2, 3] }}]
tides = ["fog", "calm", "normal"]
monsters = ["eel"]
monster_columns = [2]
resolution = ["gather", "rest", "prank", "trek", "subdue"]
tie_break = ["p.certificates"]
[house.new_tides.fog]
name = {{ en = "Sea Fog", zh = "海雾" }}
adjust = {{ trek_steps = -1, bento_points = -1 }}
[house.new_characters.crane]
name = {{ en = "{CRANE}", zh = "白鹤" }}
adjust = {{ trek_steps = 1, die = 2, drops_avoided = 1 }}
[house.new_characters.mule]
adjust = {{ boat_size = 1 }}
[house.new_monsters.eel]
name = {{ en = "Giant Eel", zh = "海鳗" }}
ferocity = 5
"""
RECORD = f"""
players = ["白鹤", "mule"]
{HOUSE}
[setup]
treasure = [[1, 2, 3]]
monsters = {{ "2-1" = "giant eel" }}
[[round]]
tide = "海雾"
A = "trek 2-1"
B = "trek 1-1"
"""
CLAIMS = """
[[claim]]
id = "far"
possible = "p.character == 'crane' and p.column == 3"
[[claim]]
id = "foggy"
frequency = "fired('tide.fog')"
given = "tide == 'fog'"
policy = "walk.toml"
games = 8
"""
FILES = {
    "house.toml": HOUSE,
    "game.toml": RECORD,
    "far.toml": RECORD.replace("trek 1-1", "trek 2-1"),
    "walk.toml": 'otherwise = "random"\n[[prefer]]\nwhen = "tide == \'fog\'"\npick = "commit trek"',
    "claims.toml": CLAIMS,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(HEAD + text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def tool(cli):
    """Run a command under the house file, in this process."""
    return lambda *words: cli(*words, "--house", "house.toml", "--workers", 1)


def test_replay_tells_and_draws_them(cli):
    out = cli("replay", "game.toml").out
    assert "Round 1 opens with the Sea Fog tide." in out
    assert f"{CRANE}'s ability takes effect for A (the most steps in a trek +1, " in out
    assert "The Sea Fog tide takes effect for B (the most steps in a trek -1, " in out
    assert "2 Giant Eel [A]" in out and "A =<b>Crane</b..  2-1" in out
    chinese = cli("replay", "game.toml", "--lang", "zh").out
    assert "潮汐“海雾”对 B 生效" in chinese and "2 海鳗 [A]" in chinese


def test_a_picture_keeps_a_name_short_and_as_text():
    picture = ElementTree.fromstring(RULES.svg(mr.Game.load("game.toml").state, "en"))
    assert {"=<b>Crane</b..", "Mule", "Giant Eel 5"} <= set(picture.itertext())


def test_a_penalty_and_a_new_cards_mark_are_told_as_such():
    edition = RULES.house("house.toml").edition
    rolled = RULES.sentence(events.Rolled("action.subdue", 0, "eel", 2, 1), edition)
    assert rolled.en == "A rolls 2 against the Giant Eel, which counts as only 1."
    marked = RULES.sentence(events.Marked("tide.fog", 1, mr.island.Treasure(2, 1)), edition)
    assert marked.en == "The Sea Fog tide marks B's loot: it is now a card worth 2+1."


def refusal(state, text):
    with pytest.raises(mr.IllegalAction) as error:
        state.parse_action(text)
    return error.value.reason.en, error.value.rule


def test_a_refusal_gives_the_adjusted_figure(cli):
    (fault,) = cli("replay", "far.toml", "--json").lines[0]["faults"]
    assert fault["rule"] == "action.trek"
    assert "no walk of 1 step leads from the dock to 2-1 (usually 2; Sea Fog -1)" in str(fault)
    state = mr.Game.load("game.toml").state
    assert refusal(state, "tide sea fog")[0] == "the deck has no Sea Fog card left"
    for step in ("tide calm", "commit subdue", "commit rest"):
        state = state.apply(state.parse_action(step))
    why = f"the die shows 1 to 8, never 9 (usually 6; {CRANE} +2)"
    assert refusal(state, "roll 9") == (why, "action.subdue")


def test_play_seats_a_new_character_and_resumes(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    new = ("--house", "house.toml", "--character", "白鹤", "--character", "otter")
    assert "A 白鹤" in cli("play", *new, "--save", "saved.toml", "--seed", 1, "--lang", "zh").out
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 20))
    assert cli("play", "--resume", "saved.toml", "--save", "saved.toml", "--seed", 1).status == 0
    end = mr.Game.load("saved.toml").state
    assert end.is_over and end.players[0].character == "crane"


def test_simulate_deals_and_counts_them(tool):
    (line,) = tool("simulate", "--players", 3, "--games", 12, "--json").lines
    assert [each["name"] for each in line["characters"]][-2:] == ["crane", "mule"]
    games = {use["rule"]: use["games"] for use in line["rules"]}
    assert games["tide.fog"] and games["character.crane"] and not games["character.mule"]
    assert line["house"]["new_tides"]["fog"]["name"]["zh"] == "海雾"
    out = tool("simulate", "--character", "白鹤", "--games", 6, "--lang", "zh").out
    assert "\n白鹤 " in out and "海雾" in out


def test_a_comparison_takes_a_strategy_that_names_one_editions_card(tool, cli):
    how = ("--players", 3, "--games", 8, "--policy", "walk.toml")
    out = tool("simulate", *how, "--compare", "standard").out
    assert next(line for line in out.splitlines() if line.startswith(CRANE)).endswith(" -")
    alone = cli("simulate", *how, "--workers", 1)
    assert alone.status == 2 and "unknown tide card 'fog'" in alone.err


def test_a_sampled_claim_and_its_strategy_may_name_them(tool):
    run = tool("check", "foggy", "--claims", "claims.toml", "--players", 2, "--json")
    assert run.lines[0]["value"] == 1


def test_the_starters_examples_are_the_cards_that_they_say(cli, folder):
    cli("init", "house", "--out", "new.toml")
    text = (folder / "new.toml").read_text(encoding="utf-8").replace("\n# ", "\n")
    (folder / "new.toml").write_text(text, encoding="utf-8")
    house = RULES.house("new.toml")
    assert house.edition.adjusted("trek_steps", "crane") == 3
    assert house.edition.adjusted("trek_steps", "otter", "fog") == 1
    assert house.edition.numbers.ferocity["eel"] == 5 and house.wording


def picks(table, tide):
    """The cards that the bot, at seat A, finds best."""
    view = table.do(f"tide {tide}").state.view(0)
    return " ".join(sorted({RULES.bot(view, Random(seed)).card for seed in range(8)}))


@pytest.mark.parametrize("card", ["fog", "crane"])
@pytest.mark.parametrize(
    ("adjust", "place", "cell", "hand", "usual", "adjusted"),
    [
        ({"trek_steps": 1}, "2-1", "1", "gather trek", "gather trek", "trek"),
        ({"wash_loss": 2}, "5-1", "1", "gather rest", "gather", "gather rest"),
        ({"carry_limit": -2}, "5-1", "1", "gather rest", "gather", "gather rest"),
        ({"bento_points": -1}, "dock", "", "gather rest", "rest", "gather rest"),
        ({"ferocity": {"shark": 3}}, "2-1", "shark", "rest subdue", "subdue", "rest subdue"),
        ({"die": -3}, "2-1", "shark", "rest subdue", "subdue", "rest subdue"),
    ],
)
def test_the_bot_heeds_an_adjustment(card, adjust, place, cell, hand, usual, adjusted):
    """In the last round, in which column 5 floods. Cards that score alike are all picked."""
    for amounts, best in (({}, usual), (adjust, adjusted)):
        own = {"fog": {"floods": 1}, "crane": {}}
        own[card]["adjust"] = amounts
        house = {"new_tides": {"fog": own["fog"]}, "new_characters": {"crane": own["crane"]}}
        player = pawn(place, "2 2", who="crane", hand=hand)
        table = Table(player, cells={place: cell}, after=5, house=house | {"trek_steps": 1})
        assert picks(table, "fog") == best


def test_the_bot_plans_for_a_new_tide_that_is_still_to_come():
    """If the last trek will be a step short, the way home must start a round early."""
    for steps, best in ((0, "gather"), (-1, "trek")):
        fog = {"copies": 5, "adjust": {"trek_steps": steps}}
        house = {"rounds": 3, "tides": ["calm", *["fog"] * 5], "new_tides": {"fog": fog}}
        player = pawn("2-1", "4 4", who="otter", hand="gather trek")
        assert picks(Table(player, cells={"2-1": "1"}, after=1, house=house), "calm") == best


def test_the_bot_pranks_for_a_card_that_is_gathered_first():
    for order, best in (("prank gather", "prank subdue"), ("gather prank", "prank")):
        house = {"resolution": ["rest", "trek", "subdue", *order.split()]}
        players = pawn(who="otter", hand="prank subdue"), pawn("1-1")
        table = Table(*players, cells={"1-1": "2"}, after=5, house=house, endgame_carry="kept")
        assert picks(table, "calm") == best


def test_the_search_bot_plays_a_new_character():
    state = mr.Game.load("game.toml").state
    view = state.apply(state.parse_action("tide calm")).view(0)
    assert SearchBot(ISLAND, 1).choose(view, Random(0)) in view.legal_actions()


def test_new_cards_leave_the_players_ids_alone_and_add_to_chances():
    house = {"new_tides": {"fog": {}}, "new_characters": {"crane": {"adjust": {"die": 2}}}}
    usual, own = (encode(ISLAND, 3, Terms(house=each), None) for each in (None, house))
    assert own.actions == usual.actions
    assert {*map(str, own.outcomes)} - {*map(str, usual.outcomes)} == {
        "tide fog",
        "roll 7",
        "roll 8",
    }
    assert own.planes.keys() == usual.planes.keys() and own.planes["character"].shape == (3, 7)


def test_random_games_with_new_cards_stay_within_the_adapters_bounds():
    rng = Random(0)
    houses = [RULES.random_house(rng) for _ in range(40)]
    for house in (each for each in houses if "new_tides" in each):
        cast = [*house["new_characters"], *RULES.spec.ids("character")][: max(house["players"])]
        terms = Terms({"usagi_bonus": rng.choice(["card", "player"])}, house=house)
        match = begin(encoding := encode(ISLAND, cast, terms, None))
        while not match.state.is_over:
            match = match.apply(match.id_of(RULES.steer(match.state, rng)))
        for (name, *_), amount in total(encoding.open_facts(match.state.view(0))).items():
            assert encoding.planes[name].least <= amount <= encoding.planes[name].most
        assert max(match.state.scores()) <= encoding.most_points


def test_openspiel_takes_them_as_parameters():
    pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
    import mermaid_rules.adapters.openspiel  # noqa: F401

    asked = {"players": 2, "house": "house.toml", "characters": "crane+mule"}
    game = pyspiel.load_game(str(pyspiel.load_game("mermaid_island", asked)))
    assert game.get_parameters()["characters"] == "crane+mule"
    assert "house.toml" not in str(game)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.filterwarnings("error", *ZOO_REMARKS)
def test_pettingzoo_observes_them():
    zoo = pytest.importorskip("pettingzoo.test", reason="needs the pettingzoo extra")
    from mermaid_rules.adapters.pettingzoo import env

    table = env(["crane", "mule"], house="house.toml", render_mode="ansi")
    zoo.api_test(table, num_cycles=30)
    table.reset(seed=0)
    assert "Giant Eel" in table.render()


@pytest.mark.slow
def test_a_new_cards_rule_is_live_or_dead(tool):
    lives = {life["id"]: life for life in tool("dead", "--players", 1, "--json").lines}
    found = [lives[rule]["status"] for rule in ("tide.fog", "character.crane", "character.mule")]
    assert found == ["live", "live", "dead"]
    assert mr.Game.loads(lives["character.crane"]["witness"]).state.players[0].character == "crane"


@pytest.mark.slow
def test_diff_names_the_card_or_the_order_that_differs(cli, folder):
    def diff(old, new, *flags):
        (folder / "other.toml").write_text(HEAD + HOUSE.replace(old, new), encoding="utf-8")
        return cli("diff", "house.toml", "other.toml", "--no-claims", "--workers", 1, *flags)

    out = diff("trek_steps = 1", "trek_steps = -1", "--players", 1).out
    assert "new_characters.crane.adjust.trek_steps=-1" in out
    assert "do not allow the same play" in out and "walk of 1 step" in out
    out = diff(
        '"gather", "rest", "prank"', '"prank", "rest", "gather"', "--players", 2, "--budget", 0.05
    ).out
    assert "The difference comes from rule round.resolve" in out
    assert "these rules have no character" in diff("s.mule", "s.ox", "--players", 1).out


@pytest.mark.slow
def test_repair_mends_a_move_or_a_number(cli):
    out = cli("repair", "far.toml", "--workers", 1).out
    assert "Round 1, B: trek 2-1 -> trek 1-1" in out and "trek_steps: 2 -> 3" in out


@pytest.mark.slow
def test_matrix_and_report_show_them(tool, folder):
    asked = ("--claims", "claims.toml", "--players", 1)
    assert "proved under all 82,944 readings" in tool("matrix", *asked).out
    assert tool("report", *asked, "--games", 10, "--out", "report.html").status == 0
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "<b>Crane" not in page
    for section in ("verdicts", "changes", "numbers", "edition"):
        assert "&lt;b&gt;Crane" in page.split(f'<section id="{section}"')[1].split("</section>")[0]
    assert 'href="#rule-character.mule"' in page.split('<section id="dead"')[1]


@pytest.mark.slow
def test_vectors_cover_their_rules(cli):
    run = cli("vectors", "--house", "house.toml", "--one-edition", "--out", "v.jsonl", "--json")
    assert "character.mule" in run.lines[0]["uncovered"]
    assert not {"tide.fog", "character.crane"} & set(run.lines[0]["uncovered"])
    assert cli("vectors", "--check", "v.jsonl").status == 0


@pytest.mark.slow
def test_the_tests_for_any_game_pass():
    report = check_game(ISLAND, house="house.toml", games=4, skip=["coverage", "circuit"])
    assert {"narration", "refusals", "json", "records"} <= set(report.passed)
