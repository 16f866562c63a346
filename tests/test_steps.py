"""A step finishes its new state in place, which must never touch a state that anyone has seen."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED


@pytest.mark.parametrize("game", SHIPPED)
def test_no_step_changes_an_earlier_state(game):
    rng, seen = Random(0), []
    for _ in range(5):
        state = mr.new_game(game, 4)
        while not state.is_over:
            seen.append((state, state.agenda, state.legal_actions()))
            state = state.apply(definition_of(game).steer(state, rng))
    for state, agenda, actions in seen:
        assert state.apply(actions[0]) is not state.apply(actions[0])
        assert (state.agenda, state.legal_actions()) == (agenda, actions)
