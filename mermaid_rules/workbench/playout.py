"""Policies, and one seeded game played by them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, Final, TypeAlias, TypeVar, cast

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import lookup, quoted
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import refuse

S = TypeVar("S", bound=State)

Policy: TypeAlias = Callable[[Any, Random], Action]
"""Picks one of a view's legal actions."""

POLICIES: Final = {
    "bot": Text(
        "a competent player who sees only its own view", "只看得到己方信息、水平尚可的玩家"
    ),
    "random": Text("any legal action, with equal odds", "在合法行动中等概率任选"),
}
_UNTRIED: Final = Text(
    "it sees only its own view, and may play badly", "只看得到己方信息，水平未必好"
)
MOST_SEED: Final = 2**63 - 1
_LUCKY_STREAK: Final = 1000
"""So many chance steps in a row are always allowed."""
_NOT_LEGAL: Final = Text(
    "the bot picked {action}, which is not one of view.legal_actions()",
    "电脑玩家选了 {action}，而它不在 view.legal_actions() 之中",
)


def policy_name(written: object) -> str:
    """The policy that a user calls `written`."""
    return lookup(written, Text("policy", "策略"), list(POLICIES))


def described(game: str, name: str) -> Text:
    """What a policy is. Only a shipped game's bot is known to play well."""
    return _UNTRIED if name == "bot" and not definition_of(game).is_shipped else POLICIES[name]


def policy(game: str, name: str) -> Policy:
    """One of `POLICIES`, for a game."""
    if name == "random":
        return lambda view, rng: cast(Action, rng.choice(view.legal_actions()))
    return partial(_checked_bot, definition_of(game))


def _checked_bot(game: Definition[Any], view: Any, rng: Random) -> Action:
    action = game.bot(view, rng)
    if not game.is_shipped and action not in view.legal_actions():
        refuse(type(game).bot, _NOT_LEGAL.format(action=quoted(str(action))))
    return action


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
            state, streak = state.apply(policies[actor](state.view(actor), rng)), 0
    return state
