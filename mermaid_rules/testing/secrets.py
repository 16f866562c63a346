"""Checks that a view shows a seat no more than the events that it was told."""

from collections.abc import Sequence
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, letter
from mermaid_rules.testing.failures import Failure
from mermaid_rules.testing.visits import Visit, Wrong, difference, question_of

_OPTIONS: Final = 4
"""How many of a question's options are compared with one another."""
_FOLLOWED: Final = 20
"""For how many more steps two games that a seat cannot tell apart are played side by side."""


def secrets(visit: Visit) -> None:
    """Games that a seat is told alike look alike to it, and `guess` fits what it sees."""
    state = visit.state
    played = [
        (action, *_step(visit, state, action))
        for action in visit.some(state.legal_actions(), _OPTIONS)
    ]
    for seat in visit.seats:
        _guess(visit, state.view(seat))
        first: dict[tuple[Event, ...], tuple[Action, Any]] = {}
        for action, after, events in played if seat != state.actor else ():
            rival, twin = first.setdefault(_told(events, seat), (action, after))
            if rival is not action:
                _follow(visit, seat, (action, rival), after, twin)


def _step(visit: Visit, state: Any, *moves: Action) -> Any:
    """Play the last of some moves beyond the visit's. An error in it is not one of secrecy."""
    try:
        return state.step(moves[-1])
    except Exception as error:
        raise Failure("play", error, visit, moves) from None


def _told(events: Sequence[Event], seat: int) -> tuple[Event, ...]:
    return tuple(event.redacted(seat) for event in events)


def _follow(visit: Visit, seat: int, picks: tuple[Action, Action], one: Any, other: Any) -> None:
    """Play the same moves after each of two picks, for as long as a seat is told the same."""
    moves = [picks[0]]
    while not (one.is_over or other.is_over):
        if (ours := one.view(seat)) != (theirs := other.view(seat)):
            later = f", and then {', '.join(f'`{move}`' for move in moves[1:])}" * (len(moves) > 1)
            raise Wrong(
                f"{letter(seat)} is told the same after `{picks[0]}` as after `{picks[1]}`{later}; "
                f"but its views differ: {difference(ours, theirs)}. Keep a secret in a hidden() or "
                "private() field; or tell an event, if the seat is meant to learn it",
                question_of(visit.state),
                tuple(moves),
            )
        if len(moves) > _FOLLOWED or not one.legal_actions():
            return
        moves.append(move := visit.game.steer(one, visit.rng))
        if move not in other.legal_actions():
            return
        (one, events), (other, others) = (
            _step(visit, one, *moves),
            _step(visit, other, picks[1], *moves[1:]),
        )
        if _told(events, seat) != _told(others, seat):
            return


def _guess(visit: Visit, view: Any) -> None:
    guess = visit.game.guess
    if (state := guess(view, visit.rng)) is not None and (seen := state.view(view.seat)) != view:
        cause = f"`guess` gave a state that {letter(view.seat)} can tell from the real one"
        raise Wrong(f"{cause}: {difference(seen, view)}", guess)
