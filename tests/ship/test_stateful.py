"""Random legal play under every kind of edition."""

from itertools import product
from random import Random
from typing import ClassVar

import pytest
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import states
from mermaid_rules.core.text import Text
from mermaid_rules.ship import RATS, Face, actions, invariants, refusals
from mermaid_rules.ship.events import Dealt, TurnEnded
from mermaid_rules.ship.narration import SENTENCES
from mermaid_rules.ship.pieces import DICE
from tests.machine import Machine, changed_rulings, replay_of
from tests.questions import kinds_of_question
from tests.ship.tables import DEFINITION, GAME

HOUSES = st.integers(0, 2**32).map(Random).map(DEFINITION.random_house)
LOW = {
    "start_water": 0,
    "start_floor": 1,
    "deck_floor": 3,
    "cheese_floors": [2],
    "cheese": [1],
    "places": [1] * 7,
    "dice": {die: ["(1)"] for die in DICE},
}
"""A low ship with room for every rat, whose games are short."""
STICKING = [
    (
        {"sink_trigger": "exactly_one", "end_trigger": "exactly_two"},
        LOW | {"deck_floor": 4, "sinking_dice": 7, "last_rats": 3},
    ),
    (
        {"end_trigger": "exactly_two", "sudden_end": "after_move"},
        LOW | {"start_floor": 2, "sinking_dice": 5, "last_rats": 1, "sinkings": [9]},
    ),
]
"""Rulings and numbers under which nearly every game is left with no die, and with no rat."""


class Ship(Machine):
    game = GAME
    must_end = False
    also_cited: ClassVar = {
        "FlipToken": {"sink.tokens"},
        "RollDie": {"sink.when", "die.aside", "die.box"},
        "ChooseDie": {"face.circle", "die.aside", "die.box"},
        None: {"end.deck", "end.last"},
    }

    def candidates(self, state):
        numbers = state.edition.numbers
        due = state.dice[len(state.rolled) :][:1]
        faces = {Face("arrow"), *(face for die in numbers.dice.values() for face in die)}
        return [
            *map(actions.Deal, (*numbers.missions, RATS[:3], RATS[:1])),
            *(kind(n) for kind in (actions.Sink, actions.Cheese) for n in range(10)),
            *(actions.Roll(*pair) for pair in product(due, sorted(faces))),
            *(actions.Roll(die, numbers.dice[die][0]) for die in DICE),
            *(actions.Move(*pair) for pair in product(DICE, DICE)),
        ]

    def ends_scene(self, state, events):
        told = set(map(type, events))
        dealt_out = Dealt in told and len(state.missions) == state.players
        return dealt_out or TurnEnded in told or (state.is_stuck and bool(state.rolled))

    def check_state(self, state):
        super().check_state(state)
        if state.edition.rulings == DEFINITION.standard().rulings:
            invariants.someone_can_act(state)


def test_whole_games_keep_every_promise_at_every_kind_of_question():
    machine = Ship()
    machine.run(states(GAME, max_steps=0), games=6)
    machine.run(states(GAME, house=HOUSES, max_steps=0), games=14)
    machine.run(states(GAME, rulings={}, house=HOUSES, max_steps=0), games=6)
    for rulings, house in STICKING:
        machine.run(states(GAME, rulings=rulings, house=house, max_steps=0), games=12)
    assert set(machine.refused) == {*kinds_of_question(GAME), None}


@pytest.mark.slow
def test_a_seeded_fault_in_a_refusal_is_found_and_shrinks_to_a_few_turns(monkeypatch):
    def anchored(state):
        return state.turn > 0 and any(face.kind == "anchor" for face in state.rolled)

    def citing_another_rule(state, die, rat):
        return Text("no", "不行"), "sink.rise" if anchored(state) else "face.circle"

    with monkeypatch.context() as patch:
        patch.setattr(refusals, "_misaimed", citing_another_rule)
        with pytest.raises(AssertionError, match=r"sink\.rise") as failure:
            Ship().run(states(GAME, max_steps=0), games=200)
        start, moves = replay_of(failure.value, Ship)
        with pytest.raises(AssertionError, match=r"sink\.rise"):
            Ship().replay(start, moves)
    Ship().replay(start, moves)
    # The shortest has 19 steps, and one face that is no number.
    assert len(moves) <= 50 and len(changed_rulings(start.edition)) <= 1
    assert sum("anchor" in move or "arrow" in move for move in moves) <= 2


@pytest.fixture(scope="module")
def told():
    """The different events of steered games with the stand-in components."""
    rng, found = Random(0), set()
    for _ in range(300):
        rulings = {name: rng.choice(list(r.options)) for name, r in DEFINITION.spec.rulings.items()}
        state = mr.new_game(GAME, rng.randint(3, 7), rulings=rulings)
        while state.legal_actions():
            state, events = state.step(DEFINITION.steer(state, rng))
            found.update(events)
    return found


def test_every_rule_fires(told):
    assert {event.rule for event in told} == {
        r.id for r in DEFINITION.spec.rules.values() if not r.table
    }


def test_every_sentence_is_used(told):
    assert {(type(event), event.rule) for event in told} == set(SENTENCES)
    assert all(isinstance(DEFINITION.narrate(event), Text) for event in told)
