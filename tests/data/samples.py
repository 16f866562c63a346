"""Steps of steered games under many editions."""

from functools import cache
from random import Random

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.data.documents import wire_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.workbench.vectors.cover import Scope, hunt

each_game = pytest.mark.parametrize("game", list(SHIPPED))


def scope(game):
    rules = definition_of(game)
    base, spec = rules.standard(), rules.spec
    houses = wire_of(game).rare_houses
    return Scope(rules, base, rules.counts(base), tuple(spec.rulings), spec.ids("variant"), houses)


@cache
def rare_steps(game):
    """A step for every rule and every option."""
    wanted = scope(game).goals()
    steps = list(hunt(scope(game), wanted, Random(1), 1500))
    assert wanted == []
    return steps


@cache
def states(game):
    """The states around those steps, and a spread of ordinary ones."""
    rng, games = Random(2), scope(game)
    played = [step for n in games.counts for step in games.play(games.start(n, rng, True), rng)]
    steps = [*rare_steps(game), *played[:: len(played) // 40]]
    return [state for step in steps for state in (step.state, step.state.apply(step.action))]


def seats(state):
    return range(len(state.scores()))
