"""The book's strategies do what their files say. They leave the rest to chance here, for speed."""

from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.events import Moved, Revealed
from mermaid_rules.verify.policies.playout import draw, notice, recall
from mermaid_rules.verify.policies.strategy_files import shipped_strategies
from tests.strategies.support import ISLAND, named

STILL = ["calm", "moonlit", "dawn", "shell", "normal", "armor"]


def trip(name, tides, seed):
    """A solo game under these tides: the cards played, and the columns in which moves ended."""
    policies, rng = [evolve(named(name), otherwise=named("random"))], Random(seed)
    game, coming = mr.Game(mr.new_game(ISLAND, ["otter"])), iter(tides)
    state, memories, told = game.state, recall(policies, game), []
    while state.legal_actions():
        if state.actor == 0:
            action = policies[0].choose(state.view(0), rng, memories[0])
        elif str(action := draw(state, rng)).startswith("tide"):
            action = state.parse_action(f"tide {next(coming)}")
        state, events = state.step(action)
        memories, told = notice(policies, memories, state, events), [*told, *events]
    cards = [event.card for event in told if isinstance(event, Revealed)]
    return cards, [event.place.column for event in told if isinstance(event, Moved)]


def trips(name, tides=STILL):
    return [trip(name, tides, seed) for seed in range(10)]


def test_every_shipped_strategy_is_read_and_translated():
    names = shipped_strategies(definition_of(ISLAND))
    assert len(names) == 9
    for name in names:
        assert (named(name).name, named(name).means.zh.isascii()) == (name, False)


def test_the_shallows_go_no_further_than_column_two_and_gather_there():
    games = trips("shallows")
    assert max(max(columns, default=0) for _, columns in games) == 2
    after_a_step = [cards[1] for cards, _ in games if cards[0] == "prank"]
    assert set(after_a_step) == {"gather"}


def test_the_middle_route_fights_or_gathers_in_column_three():
    games = trips("middle")
    assert {(*cards[:2], *columns[:2]) for cards, columns in games} == {("trek", "prank", 2, 3)}
    assert {cards[2] for cards, _ in games} == {"gather", "subdue"}


def test_the_temple_route_heads_for_the_temple_while_it_is_dry():
    for cards, columns in trips("temple"):
        assert (cards[:4], columns[:3]) == (["trek", "prank", "rest", "trek"], [2, 3, 5])
        assert cards[4] in ("gather", "subdue")
    assert len({cards[0] for cards, _ in trips("temple", STILL[::-1])}) > 2


def test_the_stubborn_route_goes_as_deep_as_dry_land():
    for cards, columns in trips("temple-stubborn", ["spring", *STILL]):
        assert (cards[:2], columns[:2]) == (["trek", "prank"], [2, 3])
        assert cards[2] in ("gather", "subdue")
    assert {columns[2] for _, columns in trips("temple-stubborn")} == {5}


def test_the_plan_to_the_letter_and_read_kindly():
    for cards, columns in trips("plan-as-printed"):
        assert (cards, columns) == (["trek", "gather", "gather", "rest", "gather", "trek"], [2, 0])
    kindly = trips("plan")
    assert {(cards[0], cards[1], cards[3]) for cards, _ in kindly} == {("trek", "gather", "rest")}
    assert len({cards[2] for cards, _ in kindly}) > 1


@pytest.mark.parametrize(
    ("name", "rounds"), [("rest-early", {2, 3}), ("rest-midgame", {4, 5}), ("rest-last", {6})]
)
def test_each_rest_comes_in_its_rounds(name, rounds):
    assert {cards.index("rest") + 1 for cards, _ in trips(name)} == rounds
