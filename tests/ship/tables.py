"""Tables set up by hand, and turns played on them."""

from pathlib import Path

import mermaid_rules as mr
from mermaid_rules.core.events import ignore
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import proceed
from mermaid_rules.core.values import FrozenDict, evolve
from mermaid_rules.ship import RATS, WHITE
from mermaid_rules.ship.pieces import in_order
from mermaid_rules.ship.rules.turn import StartTurn

GAME = "abandon-ship"
DEFINITION = definition_of(GAME)
EXAMPLES = Path(__file__).parents[2] / "examples"
MISSIONS = ("red orange green", "green blue black", "orange yellow blue")


def dealt(house=None, **rulings):
    state = mr.new_game(GAME, 3, rulings=rulings, house=house)
    return play(state, *(f"mission {mission}" for mission in MISSIONS))[0]


def table(rats=None, *, deck=(), dice=None, rulings=None, house=None, **changes):
    """The start of A's turn. Other rats have drowned, and dice other than `dice` are aside."""
    state = dealt(house, **rulings or {})
    rats = rats or state.rats
    left = in_order((*rats, WHITE))
    dice = left if dice is None else in_order(dice)
    state = evolve(
        state,
        rats=FrozenDict({rat: rats[rat] for rat in in_order(rats)}),
        deck=tuple(deck),
        drowned=tuple(rat for rat in RATS if rat not in (*rats, *deck)),
        dice=dice,
        aside=tuple(die for die in left if die not in dice),
        **changes,
    )
    return proceed(state, (StartTurn(),), ignore)


def play(state, *actions):
    """The state after some actions, each checked against the invariants, and their events."""
    told = []
    DEFINITION.check_state(state)
    for text in actions:
        action = state.parse_action(text)
        after, events = state.step(action)
        DEFINITION.check_state(after)
        DEFINITION.check_step(state, action, after, events)
        state = after
        told += events
    return state, told


def rolled(state, **faces):
    """The state once every die is rolled. Those not named show a 1."""
    sides = {die: "(1)" if die == WHITE else "1" for die in state.dice} | faces
    return play(state, *(f"roll {die} {face}" for die, face in sides.items()))[0]


def use(state, die, face, rat=None, *then):
    """Roll, use one die, and go on with any further actions."""
    return play(rolled(state, **{die: face}), f"use {die} {rat or ''}", *then)


def rules(events):
    return [event.rule for event in events]
