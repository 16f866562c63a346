"""What a name is read from."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, State

S = TypeVar("S", bound=State)


class Now(NamedTuple, Generic[S]):
    """The end of a round. Set-up counts as part of round 1."""

    number: int
    """The round, from 1."""
    before: S
    """The state at its start."""
    state: S
    events: Sequence[Event]
    """All that happened in it."""


def round_number(now: Now[Any]) -> int:
    """The name for the round's number reads it with this, so that induction can tell it apart."""
    return now.number


def has_fired(now: Now[Any], rule: str, seat: Seat | None) -> bool:
    """Whether a rule took effect in this round: on that player, or with no seat at all."""
    return any([True for e in now.events if e.rule == rule and seat in (None, e.seat)])  # noqa: C419
