"""Policies, and one seeded game played by them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, TypeAlias, TypeVar, cast

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import lookup
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Text

S = TypeVar("S", bound=State)

Policy: TypeAlias = Callable[[Any, Random], Action]
"""Picks one of a view's legal actions."""

POLICIES: Final = {
    "bot": Text(
        "a competent player who sees only its own view", "只看得到己方信息、水平尚可的玩家"
    ),
    "random": Text("any legal action, with equal odds", "在合法行动中等概率任选"),
}
MOST_SEED: Final = 2**63 - 1


def policy_name(written: object) -> str:
    """The policy that a user calls `written`."""
    return lookup(written, Text("policy", "策略"), list(POLICIES))


def policy(game: str, name: str) -> Policy:
    """One of `POLICIES`, for a game."""
    if name == "random":
        return lambda view, rng: cast(Action, rng.choice(view.legal_actions()))
    return definition_of(game).bot


def stream(seed: int, *labels: object) -> Random:
    """A generator of its own for one part of a run, whoever runs that part and whenever."""
    return Random("/".join(map(str, (seed, *labels))))


def draw(state: State, rng: Random) -> Action:
    """The outcome of a chance step."""
    actions, odds = zip(*state.chances(), strict=True)
    return cast(Action, rng.choices(actions, [p.numerator / p.denominator for p in odds])[0])


def play(state: S, policies: Sequence[Policy], rng: Random, max_turns: int) -> S:
    """Play on until the game is over or stuck, or until the players have made `max_turns` picks."""
    while (actor := state.actor) is not None and state.legal_actions():
        if not isinstance(actor, int):
            state = state.apply(draw(state, rng))
        elif (max_turns := max_turns - 1) < 0:
            break
        else:
            state = state.apply(policies[actor](state.view(actor), rng))
    return state
