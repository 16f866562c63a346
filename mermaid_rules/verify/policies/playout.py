"""One seeded game, played by policies."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar, cast

from mermaid_rules.core.state import Action, State
from mermaid_rules.verify.policies.policy import Policy

S = TypeVar("S", bound=State)

MOST_SEED: Final = 2**63 - 1
_LUCKY_STREAK: Final = 1000
"""So many chance steps in a row are always allowed."""


def stream(seed: int, *labels: object) -> Random:
    """The random numbers for one part of a run. They are the same in any worker, in any order."""
    return Random("/".join(map(str, (seed, *labels))))


def draw(state: State, rng: Random) -> Action:
    """The outcome of a chance step."""
    actions, odds = zip(*state.chances(), strict=True)
    return cast(Action, rng.choices(actions, [p.numerator / p.denominator for p in odds])[0])


def play(state: S, policies: Sequence[Policy], rng: Random, max_turns: int) -> S:
    """Play on until the game is over or stuck, or until the players have made `max_turns` picks.

    A game in which only chance acts, and never stops, is cut off too.
    """
    longest, streak = max(max_turns, _LUCKY_STREAK), 0
    while (actor := state.actor) is not None and state.legal_actions() and streak < longest:
        if not isinstance(actor, int):
            state, streak = state.apply(draw(state, rng)), streak + 1
        elif (max_turns := max_turns - 1) < 0:
            break
        else:
            state, streak = state.apply(policies[actor].choose(state.view(actor), rng)), 0
    return state
