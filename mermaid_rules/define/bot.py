"""The default bot: it tries each option in a few short random playouts, and takes the best."""

from collections.abc import Callable
from random import Random
from typing import Any, Final

from mermaid_rules.core.state import Action, Lottery, Seat, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import refuse
from mermaid_rules.define.state import SECRECY, View, own_fields

PLAYOUTS: Final = 32
"""For one decision, shared among its options; but each gets at least one."""
DEPTH: Final = 12
"""The steps after which a playout is judged by the scores as they stand."""
_WIN: Final = 1000
_NO_GUESS: Final = Text(
    "`guess` must return None, or a state with the view's options: `view.table`, with its secrets "
    "filled in",
    "`guess` 须返回 None，或一个选项与视图相同的状态，即补全了秘密的 `view.table`",
)


def plain_guess(view: View[Any]) -> State | None:
    """The view's table, if nothing on it is masked just now."""
    for each in () if view.is_over else own_fields(type(view.table)):
        secrecy, value = each.metadata.get(SECRECY), getattr(view.table, each.name)
        if secrecy == "hidden" or (secrecy and any(at != view.seat for at in range(len(value)))):
            return None
    table: State = view.table
    return table


def options_of(view: Any) -> tuple[Action, ...]:
    """What a bot picks from."""
    options: tuple[Action, ...] = view.legal_actions()
    if not options:
        raise ValueError("it is not this seat's turn")
    return options


def checked_guess(
    view: Any, guess: Callable[[Any, Random], State | None], rng: Random
) -> State | None:
    """What a game's `guess` gives. A state in which the view's options are not legal is refused."""
    if (state := guess(view, rng)) is None:
        return None
    if not (isinstance(state, State) and set(view.legal_actions()) <= set(state.legal_actions())):
        refuse(guess, _NO_GUESS)
    return state


def choose(view: Any, guess: Callable[[Any, Random], State | None], rng: Random) -> Action:
    """One of the view's legal actions; any one, if no state can be guessed from the view."""
    options = options_of(view)
    worths = dict.fromkeys(options, 0)
    for _ in range(max(1, PLAYOUTS // len(options)) if len(options) > 1 else 0):
        if (state := checked_guess(view, guess, rng)) is None:
            break
        seed = rng.random()  # Each option meets the same luck, so that few playouts tell more.
        for action in options:
            worths[action] += _playout(state.apply(action), view.seat, Random(seed))
    best = max(worths.values())
    return rng.choice([action for action in options if worths[action] == best])


def _playout(state: State, seat: Seat, rng: Random) -> int:
    """A seat's lead after some random play. A game that ends counts as won or lost instead."""
    for _ in range(DEPTH):
        if not (options := state.legal_actions()):
            break
        question = state.agenda[0]
        picks = question.tickets(state) if isinstance(question, Lottery) else options
        state = state.apply(rng.choice(picks))
    scores = list(state.scores())
    lead = scores.pop(seat) - max(scores, default=0)
    if not (state.is_over and scores and (winners := state.winners())):
        return lead
    return (seat in winners) * 2 * _WIN // len(winners) - _WIN
