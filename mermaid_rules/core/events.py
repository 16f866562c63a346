"""How a step tells what happened."""

from collections.abc import Callable, Iterable
from typing import ParamSpec, Protocol, Self

from attrs import frozen

P = ParamSpec("P")


@frozen
class Event:
    """Something that happened, under the rule `rule`, to the player at `seat` if to any."""

    rule: str
    seat: int | None

    def redacted(self, seat: int) -> Self:
        """This event as `seat` may know it."""
        return self


class Tell(Protocol):
    """Takes an event's class and arguments, so that no event is built unless someone listens."""

    def __call__(self, event: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None: ...


def ignore(event: Callable[..., Event], /, *args: object, **kwargs: object) -> None:
    """The `Tell` of a caller who wants no events."""


class Log(list[Event]):
    """The `Tell` that keeps the events, in order."""

    def __call__(self, event: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.append(event(*args, **kwargs))


def closes(events: Iterable[Event], closing: tuple[type[Event], ...]) -> bool:
    """Whether a step with these events ends a round."""
    for event in events:  # noqa: SIM110 (Every step of a sample asks, and a generator is slower.)
        if isinstance(event, closing):
            return True
    return False
