"""The search bot: its names, its secrets, and how well it plays."""

import os
import subprocess
import sys
from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.solo.search import Search
from mermaid_rules.verify.policies.playout import play, recall, steps
from mermaid_rules.verify.policies.search import secrets
from mermaid_rules.verify.policies.search.bot import SearchBot, rank
from mermaid_rules.verify.policies.search.facts import Facts
from mermaid_rules.verify.policies.search.network import Network
from mermaid_rules.verify.sampling.estimates import mean
from mermaid_rules.workbench.simulate import usual_games
from tests.authors.support import GOOFSPIEL, PIG, write_game
from tests.strategies.support import ISLAND, SHIP, island, named, played

LOWEST_WINS = """
    def winners(self) -> tuple[int, ...]:
        least = min(self.won)
        return () if self.agenda else tuple(s for s, won in enumerate(self.won) if won == least)

    def scores("""


def goofspiel(folder, old="", new="", cards=4):
    source = (GOOFSPIEL / "game.py").read_text("utf-8").replace('"goofspiel"', '"NAME"')
    assert old in source
    write_game(folder, source.replace(old, new))
    return mr.new_game(mr.load_game(folder), 2, house={"cards": cards})


def without_a_guess(folder):
    return goofspiel(folder, "def guess(", "def unused(")


def wins_against_random(start, effort, games):
    players, wins = len(start.scores()), []
    for game in range(games):
        policies = [named("random", start.game)] * players
        policies[game % players] = SearchBot(start.game, effort)
        winners = play(start, policies, Random(game), 2000).winners()
        wins.append(1 / len(winners) if game % players in winners else 0)
    return mean(wins)


def opinions(game):
    """All that the bot makes of a game's end, for whoever is to act."""
    seat, bot = game.state.actor, SearchBot(game.state.game, 1)
    memory = recall([bot] * len(game.state.scores()), game)[seat]
    view = game.state.view(seat)
    picks = [evolve(bot, effort=2).choose(view, Random(seed), memory) for seed in range(3)]
    return picks, rank(view, 20, Random(0), memory)


def test_it_is_named_with_or_without_an_effort():
    assert named("search") == named("search:16") == SearchBot(ISLAND, 16)
    assert named(" Search : 300", SHIP).name == "search:300"
    assert usual_games(definition_of(ISLAND), ["bot", "search:2"]) == 100


@pytest.mark.parametrize("effort", ["", "0", "-1", "1.5", "x", "1000001", "9" * 5000], ids=len)
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(BadInput, match="search:EFFORT: expected a whole number from 1 to 1000000"):
        named(f"search:{effort}")


def test_the_network_learns_what_no_sum_of_weights_can():
    network, options = Network(0), (("left",), ("right",))
    lessons = [
        (network.meet(Facts((view,), 1, options), taken), float((view == "odd") == taken))
        for view in ("odd", "even")
        for taken in (0, 1)
    ]
    assert network.worths(lessons[0][0].facts) == [0, 0]
    for lesson, target in lessons * 200:
        network.learn(lesson, 3 * target - 2, 0.3)
    assert network.worths(Facts(("odd",), 1, options)) == pytest.approx([-2, 1], abs=0.05)
    assert network.worths(Facts(("even", "new"), 1, options)) == pytest.approx([1, -2], abs=0.05)


def test_a_face_down_card_sways_nothing():
    one, other = (island(f"tide calm, commit {card}") for card in ("trek", "rest"))
    assert one.state != other.state
    assert opinions(one) == opinions(other)


def test_the_ship_s_missions_sway_nothing():
    state = play(mr.new_game(SHIP, 3), [named("random", SHIP)] * 3, Random(0), 3)
    mine, *theirs = state.missions
    other = evolve(state, missions=(mine, *reversed(theirs)))
    assert state.actor == 0 and state != other
    assert rank(state.view(0), 4, Random(0)) == rank(other.view(0), 4, Random(0))


@pytest.mark.parametrize("start", [goofspiel, without_a_guess])
def test_a_hidden_bid_sways_nothing(tmp_path, start):
    start = start(tmp_path)
    one, other = (played(start, f"prize 3, bid {card}") for card in (1, 4))
    assert opinions(one) == opinions(other)


def test_with_no_guess_replays_find_every_secret_that_fits_and_no_other(tmp_path):
    game = played(without_a_guess(tmp_path), "prize 3, bid 2, bid 1, prize 4, bid 4")
    memory = recall([None, SearchBot(game.state.game)], game)[1]
    found = secrets.Replays(definition_of(game.state.game), memory, Random(0)).guesses(2000)
    assert {state.bids for state in found} == {(1,), (3,), (4,)}
    assert {state.view(1) for state in found} == {game.state.view(1)}


def test_with_no_guess_and_no_memory_it_refuses(tmp_path):
    state = played(without_a_guess(tmp_path), "prize 3, bid 2").state
    with pytest.raises(BadInput, match=r"what B cannot see; give .* a `guess`"):
        SearchBot(state.game, 1).choose(state.view(1), Random(0))


def test_it_keeps_to_the_options_that_a_strategy_leaves():
    view = island("tide calm").state.view(0)
    few = view.legal_actions()[1:3]
    assert all(SearchBot(ISLAND, 2).choose_among(few, view, Random(n)) in few for n in range(10))


def test_it_beats_random_at_pig():
    start = mr.new_game(mr.load_game(PIG), 2, house={"goal": 30})
    assert wins_against_random(start, 3, 60).low > 1 / 2


def test_it_beats_random_at_goofspiel_with_no_guess(tmp_path):
    assert wins_against_random(goofspiel(tmp_path, "def guess(", "def x(", 5), 2, 50).low > 1 / 2


@pytest.mark.slow
def test_it_finds_out_that_the_lowest_score_wins(tmp_path):
    start = goofspiel(tmp_path, "\n    def scores(", LOWEST_WINS, 5)
    assert wins_against_random(start, 2, 50).low > 1 / 2


@pytest.mark.slow
def test_it_beats_random_on_the_island():
    start = mr.new_game(ISLAND, ["otter", "armor", "usagi"])
    assert wins_against_random(start, 3, 30).low > 1 / 3


@pytest.mark.slow
def test_it_beats_random_on_the_ship():
    assert wins_against_random(mr.new_game(SHIP, 3), 6, 45).low > 1 / 3


@pytest.mark.slow
def test_its_estimates_approach_the_exact_figures():
    start = mr.new_game(ISLAND, ["otter"], house={"rounds": 3})
    dealt = steps(start, [named("random")], Random(2), 0)
    *_, (_, state, _) = dealt
    value = Search(state.edition, "otter", 10**7).value
    ranking = rank(state.view(0), 1000, Random(0))
    first = ranking.options[0]
    assert (ranking.playouts, ranking.cut_off) == (1000, 0)
    assert value(state.apply(first.action)) == value(state)
    assert first.score == pytest.approx(float(value(state)), abs=0.25)


@pytest.mark.slow
def test_a_seed_gives_the_same_games_in_any_process():
    command = "simulate --players 3 --policy search:2 --games 4 --workers 1 --json"
    script = f"from mermaid_rules.cli import main; main({command!r}.split())"
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    }
    assert len(outputs) == 1 and b"search:2" in outputs.pop()
