"""A judge: the invariants, over steered games.

The suite checks as much with Hypothesis, which takes far longer and then shrinks what it finds. So
this file is run by name only.
"""

from itertools import islice
from random import Random

from mermaid_rules.core.games import definition_of
from tests.data.samples import each_game, scope

STEPS = 3000


def steered_steps(game):
    games, rng = scope(game), Random(0)
    while True:
        yield from games.play(games.start(rng.choice(games.counts), rng, True), rng)


@each_game
def test_steered_games_keep_every_invariant(game):
    for step in islice(steered_steps(game), STEPS):
        after, events = step.state.step(step.action)
        definition_of(game).check_state(after)
        definition_of(game).check_step(step.state, step.action, after, events)
