"""Random legal play, to the end of the game, under every kind of edition."""

from itertools import product
from random import Random

import pytest
from attrs import evolve, fields
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import states
from mermaid_rules.island import DOCK, Place, Treasure, actions
from mermaid_rules.island.invariants import check_step
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.steering import random_house, steer
from tests.machine import Play, run


class Island(Play):
    def actions(self, state):
        numbers = state.edition.numbers
        places = [
            DOCK,
            *map(Place._make, product(range(1, numbers.columns + 2), range(1, numbers.rows + 2))),
        ]
        piles = [cell.treasure for column in state.board for cell in column]
        held = {card for pile in piles + [p.carry for p in state.players] for card in pile}
        cards = held | {Treasure(card.value, card.marks + 1) for card in held} | {Treasure(1)}
        return [
            *(kind(n) for kind in (actions.Deal, actions.Draw, actions.Roll) for n in range(10)),
            *(actions.Lurk(monster, at) for monster in SPEC.ids("monster") for at in places),
            *map(actions.Flip, SPEC.ids("tide")),
            *(
                kind(card)
                for kind in (actions.Commit, actions.Recover)
                for card in SPEC.ids("card")
            ),
            *(actions.Move(at, via_dock) for at in places for via_dock in (False, True)),
            *map(actions.Jump, range(-1, 7)),
            *(
                kind(card)
                for kind in (actions.Give, actions.Take, actions.Drop, actions.Lose)
                for card in cards
            ),
            actions.Decline(),
            actions.Keep(),
        ]

    def check_step(self, before, action, after, events):
        check_step(before, action, after, events)
        assert evolve(after).legal_actions() == after.legal_actions()

    def is_recorded(self, state):
        return state.is_over or isinstance(state.legal_actions()[0], actions.Flip)


@pytest.mark.parametrize("players", [1, 3, 4, 5, 6])
def test_games_under_any_reading_and_variants(players):
    class Machine(Island):
        starts = states(players=players, max_steps=0)

    run(Machine, games=15)


def test_games_under_house_rules():
    class Machine(Island):
        starts = states(house=st.integers(0, 2**32).map(Random).map(random_house), max_steps=0)

    run(Machine, games=60)


def steered_games(count, house):
    rng = Random(0)
    for _ in range(count):
        table = random_house(rng) if house else {}
        state = mr.new_game(
            "mermaid-island",
            rng.sample(SPEC.ids("character"), rng.choice(table.get("players", (1, 3, 4, 5, 6)))),
            rulings={name: rng.choice(list(r.options)) for name, r in SPEC.rulings.items()},
            variants=rng.sample(SPEC.ids("variant"), rng.randint(0, 2)),
            house=table,
        )
        while not state.is_over:
            state, events = state.step(steer(state, rng))
            yield state, events


RARE = {
    "round.pass",
    "carry.limit",
    "tide.moonlit",
    "character.momonga_carry",
    "boat.limit",
    "variant.small_boat",
    "score.tiers",
}
"""Rare or unreachable with the book's numbers. Each has example tests on states built for it."""
CODED = {rule.id for rule in SPEC.rules.values() if not rule.table}


def test_every_rule_but_the_rare_fires_with_the_books_numbers():
    fired, sights = set(), set()
    for state, events in steered_games(1200, house=False):
        fired |= {event.rule for event in events}
        sights |= {"temple" for p in state.players if p.place.column == 5}
        sights |= {"two marks" for p in state.players for card in p.carry if card.marks > 1}
        sights |= {"pile" for column in state.board for cell in column if len(cell.treasure) > 1}
    assert CODED - RARE <= fired <= CODED
    assert sights == {"temple", "two marks", "pile"}


def test_the_rare_rules_fire_under_house_rules():
    fired = {event.rule for _, events in steered_games(400, house=True) for event in events}
    assert RARE <= fired <= CODED


def test_random_houses_vary_every_number():
    rng = Random(0)
    houses = [random_house(rng) for _ in range(20)]
    for key in fields(Numbers):
        assert len({repr(house[key.name]) for house in houses}) > 1, key.name
