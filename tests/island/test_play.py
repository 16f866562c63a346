"""Random legal play, to the end of the game, under every kind of edition."""

from itertools import product
from random import Random
from typing import ClassVar

import pytest
from attrs import evolve, fields
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import states
from mermaid_rules.island import DOCK, Place, Treasure, actions
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.rules import prank
from mermaid_rules.island.steering import random_house, steer
from tests.machine import Machine, changed_rulings, replay_of
from tests.questions import kinds_of_question

CROWDED = {
    "columns": 2,
    "rows": 1,
    "treasure": [{"columns": [1, 2], "cards": [1, 2]}],
    "hand": {"trek": 3, "gather": 2, "subdue": 4, "prank": 2},
    "trek_steps": 1,
    "monster_columns": {"4": [2], "6": [2]},
    "ferocity": dict.fromkeys(SPEC.ids("monster"), 7),
    "tides": dict.fromkeys(SPEC.ids("tide"), 0) | {"calm": 5, "shell": 5},
    "tide_columns": {"calm": 0, "shell": 0},
    "rounds": 9,
}
"""Two cells that never flood, one with a fierce monster: players meet, steal and drop cards."""


class Island(Machine):
    game = "mermaid-island"
    also_cited: ClassVar = {
        "Refill": {"tide.shell", "tide.fish"},
        "Walk": {"setup.board", "trek.dock"},
        "Step": {"setup.board"},
        "TakeCard": {"subdue.take"},
        "DropCard": {"character.hachiware"},
        None: {"end.flood", "end.rounds"},
    }

    def cited(self, state, kind):
        new = state.edition.numbers.new_characters if kind == "DropCard" else ()
        return super().cited(state, kind) | {f"character.{name}" for name in new}

    def candidates(self, state):
        numbers = state.edition.numbers
        monsters, tides = (*numbers.monsters, "kraken"), (*numbers.tides, "tsunami")
        places = [
            DOCK,
            *map(Place._make, product(range(1, numbers.columns + 2), range(1, numbers.rows + 2))),
        ]
        piles = [cell.treasure for column in state.board for cell in column]
        held = {card for pile in piles + [p.carry for p in state.players] for card in pile}
        cards = held | {Treasure(card.value, card.marks + 1) for card in held} | {Treasure(1)}
        return [
            *(kind(n) for kind in (actions.Deal, actions.Draw, actions.Roll) for n in range(14)),
            *(actions.Lurk(monster, at) for monster in monsters for at in places),
            *map(actions.Flip, tides),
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

    def players(self, state):
        return [player.character for player in state.players]

    def ends_scene(self, state, events):
        return state.is_over or isinstance(state.legal_actions()[0], actions.Flip)


def test_whole_games_keep_every_promise_at_every_kind_of_question():
    machine, half = Island(), {"endgame_carry": "half", "wash_rounding": "up"}
    machine.run(states(max_steps=0), games=30)
    houses = st.integers(0, 2**32).map(Random).map(random_house)
    machine.run(states(house=houses, max_steps=0), games=30)
    machine.run(states(players=4, rulings=half, house=CROWDED, max_steps=0), games=30)
    assert set(machine.refused) == {*kinds_of_question(machine.game), None}


@pytest.mark.slow
def test_a_seeded_fault_is_found_and_shrinks_to_a_short_game_that_replays(monkeypatch):
    def also_discarding_the_card(state, thief, card, tell):
        return evolve(state, gone=tuple(sorted((*state.gone, card.value)))), card

    with monkeypatch.context() as patch:
        patch.setattr(prank, "usagi_bonus", also_discarding_the_card)
        with pytest.raises(mr.BrokenInvariant) as failure:
            Island().run(states(house=CROWDED | {"rounds": 4}, max_steps=0), games=1000)
        start, moves = replay_of(failure.value, Island)
        with pytest.raises(mr.BrokenInvariant, match=failure.value.invariant):
            Island().replay(start, moves)
    game = Island().replay(start, moves)
    assert isinstance(game.actions[-1], actions.Give)
    # The shortest has 3 players and 19 steps. A random reading changes 8 rulings.
    assert len(start.players) <= 4 and len(moves) <= 40
    assert len(changed_rulings(start.edition)) <= 3


def steered_games(count, house):
    rng = Random(0)
    for _ in range(count):
        table = random_house(rng) if house else {}
        characters = [*SPEC.ids("character"), *table.get("new_characters", ())]
        state = mr.new_game(
            "mermaid-island",
            rng.sample(characters, rng.choice(table.get("players", (1, 3, 4, 5, 6)))),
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
    new = {"tide.fog", "tide.gale", "tide.red_tide"}
    new |= {"character.crane", "character.heron", "character.old_turtle"}
    assert RARE | new <= fired <= CODED | new


def test_random_houses_vary_every_number():
    rng = Random(0)
    houses = [random_house(rng) for _ in range(20)]
    for key in fields(Numbers):
        assert len({repr(house[key.name]) for house in houses if key.name in house}) > 1, key.name
