"""A small program that depends on the package. `.ci/package` runs it, and checks its types.

`assert_type` fails on `Any`, and an unused `type: ignore` fails too, so lost types are noticed.
"""

import random
from fractions import Fraction
from typing import assert_type

import mermaid_rules as mr
from mermaid_rules import island, ship


def pick(state: mr.State, rng: random.Random) -> mr.Action:
    if state.actor is mr.CHANCE:
        chances = assert_type(state.chances(), tuple[tuple[mr.Action, Fraction], ...])
        return rng.choices([action for action, _ in chances], [odds for _, odds in chances])[0]
    assert_type(state.actor, int | None)
    return rng.choice(state.legal_actions())


def play_island(rng: random.Random) -> None:
    game = mr.Game(mr.new_game("mermaid-island", 3, rulings={"wash_rounding": "up"}))
    while not game.state.is_over:
        game = game.apply(pick(game.state, rng))
    state = assert_type(game.state, island.State)
    view = assert_type(state.view(0), island.View)
    assert_type(view.players[0].boat, tuple[island.Treasure, ...])
    assert_type(state.scores(), tuple[int, ...])
    assert_type(game.events(), tuple[mr.Event, ...])
    assert state.winners()
    assert mr.Game.loads(game.dumps()).state == state
    try:
        state.apply("commit trek")  # type: ignore[arg-type]
    except mr.IllegalAction as error:
        assert assert_type(error.rule, str)
    else:
        raise AssertionError("a finished game took an action")


def play_ship(rng: random.Random) -> None:
    state = assert_type(mr.new_game("abandon-ship", 4), ship.State)
    while not state.is_over:
        state = state.apply(pick(state, rng))
    assert_type(state.view(0).sample(rng), ship.State)
    assert state.winners()


if __name__ == "__main__":
    play_island(random.Random(0))
    play_ship(random.Random(0))
