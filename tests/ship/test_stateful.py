"""Random legal play under every kind of edition."""

from itertools import product
from random import Random

import pytest
from attrs import evolve
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import states
from mermaid_rules.core.text import Text
from mermaid_rules.ship import RATS, Face, actions, invariants
from mermaid_rules.ship.events import TurnEnded
from mermaid_rules.ship.narration import SENTENCES
from mermaid_rules.ship.pieces import DICE
from tests.machine import Play, run
from tests.ship.tables import GAME, KIT

HOUSES = st.integers(0, 2**32).map(Random).map(KIT.random_house)


class Ship(Play):
    must_end = False

    def actions(self, state):
        numbers = state.edition.numbers
        faces = {Face("arrow"), *(face for die in numbers.dice.values() for face in die)}
        return [
            *map(actions.Deal, (*numbers.missions, RATS[:3], RATS[:1])),
            *(kind(n) for kind in (actions.Sink, actions.Cheese) for n in range(10)),
            *(actions.Roll(*pair) for pair in product(DICE, faces)),
            *(actions.Move(*pair) for pair in product(DICE, DICE)),
        ]

    def check_step(self, before, action, after, events):
        invariants.check_step(before, action, after, events)
        assert evolve(after).legal_actions() == after.legal_actions()
        self.turn_ended = any(isinstance(event, TurnEnded) for event in events)
        self.dealt_out = isinstance(action, actions.Deal) and len(after.missions) == after.players

    def is_recorded(self, state):
        return self.turn_ended or self.dealt_out


def test_games_under_any_reading():
    class Machine(Ship):
        starts = states(GAME, max_steps=0)

    run(Machine, games=12)


def test_games_with_any_components():
    class Machine(Ship):
        starts = states(GAME, house=HOUSES, max_steps=0)

    run(Machine, games=30)


def test_someone_can_always_act_under_the_default_rulings():
    class Machine(Ship):
        starts = states(GAME, rulings={}, house=HOUSES, max_steps=0)

        def check_step(self, before, action, after, events):
            super().check_step(before, action, after, events)
            invariants.someone_can_act(after)

    run(Machine, games=15)


@pytest.fixture(scope="module")
def told():
    """The different events of steered games with the stand-in components."""
    rng, found = Random(0), set()
    for _ in range(300):
        rulings = {name: rng.choice(list(r.options)) for name, r in KIT.spec.rulings.items()}
        state = mr.new_game(GAME, rng.randint(3, 7), rulings=rulings)
        while state.legal_actions():
            state, events = state.step(KIT.steer(state, rng))
            found.update(events)
    return found


def test_every_rule_fires(told):
    assert {event.rule for event in told} == {r.id for r in KIT.spec.rules.values() if not r.table}


def test_every_sentence_is_used(told):
    assert {(type(event), event.rule) for event in told} == set(SENTENCES)
    assert all(isinstance(KIT.narrate(event), Text) for event in told)
