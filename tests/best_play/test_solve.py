"""`solve`, in any game."""

from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.verify.best_play.moves import LIMIT, usual_limit
from mermaid_rules.verify.origin import Origin
from tests.best_play.plain import plain_chance
from tests.best_play.support import EXAMPLES, GOOFSPIEL, PIG, after, island, ship, wins


@pytest.fixture
def solve(cli, tmp_path):
    def run(game, *arguments):
        game.save(tmp_path / "game.toml")
        return cli("solve", tmp_path / "game.toml", *arguments)

    return run


def values(case):
    return {move["action"]: Fraction(move["value"]) for move in case["moves"]}


def roll(game):
    steps = [str(game.state.edition.rolls[die][0]) for die in game.state.dice]
    return ", ".join(steps)


def test_each_move_has_the_plain_search_s_value(solve):
    game = mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": 3}))
    (line,) = solve(game, "--others", "random", "--json").lines
    assert (line["label"], line["seat"], line["aim"]) == ("exact", "A", "p.wins")
    assert [case["odds"] for case in line["cases"]] == ["1/3"] * 3
    for case in line["cases"]:
        found = values(case)
        assert [*found.values()] == sorted(found.values(), reverse=True)
        for bid, value in found.items():
            state = after(game, f"{case['after'][0]}, {bid}").state
            assert value == plain_chance(state, 0, wins(0), "random")


def test_three_players_late_on_the_island(solve):
    game = island(["otter", "armor", "usagi"], 1, house={"rounds": 2})
    tide = game.state.tide_deck[0]
    (case,) = solve(game, "--tide", tide, "--seat", "B", "--json").lines[0]["cases"]
    state = after(game, f"tide {tide}").state
    assert case["after"] == ["A's hidden pick"]
    assert max(values(case).values()) == plain_chance(state, 1, wins(1))


def test_a_game_with_cycles_gets_decimals(solve):
    game = mr.Game(mr.new_game(PIG, 2, house={"goal": 4}))
    out = solve(game, "--then", "roll, die 2").out
    assert "guaranteed error" in out and out.index("\nroll ") < out.index("\nhold ") and "±" in out


def test_on_the_ship_a_secret_turns_the_question_to_the_score(solve):
    game = ship(3, rats=3)
    assert "ranked by score instead" in solve(game, "--then", roll(game)).out
    refused = solve(game, "--then", roll(game), "--aim", "p.wins")
    assert refused.status == 2 and "cannot see" in refused.err and "--effort" in refused.err


def test_a_position_that_is_too_large_gets_an_estimate_that_says_so(solve):
    game = ship(0, rats=7)
    asked = game, "--then", roll(game)
    refused = solve(*asked, "--limit", 200)
    assert refused.status == 2 and "more than 200 positions" in refused.err
    late = ship(0, rats=3)
    assert usual_limit(Origin(game, ""), 0) < usual_limit(Origin(late, ""), 0) < LIMIT
    (line,) = solve(*asked, "--effort", 14, "--json").lines
    options = after(game, roll(game)).state.legal_actions()
    assert (line["label"], line["policy"]) == ("estimated", ["bot"] * 3)
    assert {option["action"] for option in line["options"]} == set(map(str, options))
    assert "并非精确值" in solve(*asked, "--effort", 14, "--lang", "zh").out


def test_trial_games_find_the_exact_chances(solve):
    """The last bid is forced, so after this one, random play is best play."""
    game = after(mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": 3})), "prize 1, bid 1, bid 2")
    game = after(game, "prize 3")
    (exact,) = solve(game, "--others", "random", "--json").lines[0]["cases"]
    (line,) = solve(game, "--others", "random", "--effort", 400, "--json").lines
    first, second = line["options"]
    best, worse = values(exact).values()
    assert line["policy"] == ["random"] * 2 and first["action"] == exact["moves"][0]["action"]
    assert first["wins"]["low"] <= best <= first["wins"]["high"]
    assert 0 < second["behind"]["low"] <= best - worse <= second["behind"]["high"]


def test_trial_games_do_not_peek(solve):
    start = after(mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": 3})), "prize 3")
    asked = "--others", "random", "--effort", 30, "--json"
    one, other = (solve(after(start, bid), *asked).lines for bid in ("bid 1", "bid 3"))
    assert one and one == other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--then", "roll, die 7"], "--then"),
        (["--then", "roll,"], "--then: expected a step"),
        (["--then", "fly"], "--then"),
        (["--seat", "C"], "--seat"),
        (["--aim", "p.scor > 1"], "score"),
        (["--aim", ""], "--aim"),
        (["--others", "hostil"], "--others"),
        (["--others", "bot"], "cannot be worked out exactly"),
        (["--limit", "0"], "--limit"),
        (["--memory", "0"], "--memory"),
        (["--effort", "0"], "--effort"),
        (["--effort", "5", "--aim", "score"], "needs --others"),
        (["--effort", "5", "--aim", "p.score > 1"], "can only be score"),
        (["--effort", "5", "--others", "hostile"], "must be a policy"),
        (["--effort", "5", "--limit", "9"], "--limit has no meaning with --effort"),
        (["--effort", "5", "--seat", "B"], "not yet B's pick"),
        (["--seat", "B"], "not yet B's pick"),
        (["--seed", "1"], "--seed has no meaning"),
        (["--tide", "calm"], "--tide has no meaning in pig"),
        (["--character", "otter"], "--character has no meaning in pig"),
        (["--setups", "1"], "--setups does not apply to pig"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli("solve", "--game", EXAMPLES / "pig", *arguments, "--json")
    assert (run.status, run.out) == (2, "") and cause in run.err
