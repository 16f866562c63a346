"""What a check is given, and how it says that something is wrong."""

from random import Random
from typing import Any, NamedTuple

from attrs import frozen

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action
from mermaid_rules.define import Definition


class Step(NamedTuple):
    """An action, with the states around it and its events."""

    before: Any
    action: Action
    after: Any
    events: tuple[Event, ...]


@frozen
class Visit:
    """A game as far as it has been played."""

    game: Definition[Any]
    start: Any
    steps: list[Step]
    known: dict[Action, None]
    """Every action that has been legal so far, in any game."""
    rng: Random

    @property
    def state(self) -> Any:
        """The state after the last step."""
        return self.steps[-1].after if self.steps else self.start

    @property
    def actions(self) -> list[Action]:
        return [step.action for step in self.steps]

    @property
    def events(self) -> list[Event]:
        """The last step's events, also as each seat is told them."""
        told = self.steps[-1].events if self.steps else ()
        return list(dict.fromkeys([*told, *(e.redacted(s) for s in self.seats for e in told)]))

    @property
    def seats(self) -> range:
        return range(len(self.start.scores()))

    def some(self, items: Any, most: int) -> list[Any]:
        """All of a few items, or a random sample of many."""
        return list(items) if len(items) <= most else self.rng.sample(list(items), most)


class Wrong(Exception):
    """A check failed. `at` is the code to look at, and `then` any moves beyond the visit's."""

    def __init__(self, cause: str, at: object = None, then: tuple[Action, ...] = ()) -> None:
        super().__init__(cause)
        self.at, self.then = at, then


def question_of(state: Any) -> type | None:
    """The class of the question that a state waits on; `None` if the game is over."""
    return type(state.agenda[0]) if state.agenda else None


def difference(one: Any, other: Any, path: str = "") -> str:
    """The first field in which two values differ, with both of its values."""
    if type(one) is type(other) and hasattr(one, "__attrs_attrs__"):
        for field in one.__attrs_attrs__:
            ours, theirs = getattr(one, field.name), getattr(other, field.name)
            if ours != theirs:
                return difference(ours, theirs, field.name)
    return f"{path or 'it'} is {one!r:.200} in one and {other!r:.200} in the other"
