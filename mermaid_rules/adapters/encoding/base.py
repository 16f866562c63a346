"""What the adapters need to know of a game, beyond its engine."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from mermaid_rules.core.state import Action, Chance, Position, Seat, State
from mermaid_rules.core.values import cached

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=Position)

Key: TypeAlias = tuple[Hashable, ...]
"""One entry of an observation: its plane's name, then a label on each of the plane's axes."""
Fact: TypeAlias = tuple[Key, int]
"""An amount to add to an entry."""
Step: TypeAlias = tuple[Seat | Chance, Action]


def total(facts: Iterable[Fact]) -> dict[Key, int]:
    """The entries that these facts add up to, where they are above 0."""
    entries: dict[Key, int] = {}
    for key, amount in facts:
        if amount:
            entries[key] = entries.get(key, 0) + amount
    return {key: amount for key, amount in entries.items() if amount > 0}


class Plane:
    """A named part of an observation: an array with labelled axes, and entries from 0 to `most`."""

    def __init__(self, *axes: Sequence[Hashable], most: int = 1) -> None:
        self.axes = axes
        self.shape = tuple(map(len, axes)) or (1,)
        self.most = max(most, 1)


class Secret(NamedTuple):
    """A step that only `knower` has seen."""

    knower: Seat
    action: Action


class Encoding(ABC, Generic[S, V]):
    """The games that begin at `start`, whose states are `S` and whose views are `V`."""

    title: ClassVar[str]
    variants: ClassVar[tuple[str, ...]] = ()
    has_characters: ClassVar[bool] = False
    default_turns: ClassVar[int | None] = None
    """Where a game with no fixed length is cut off, unless the user says otherwise."""
    secret_planes: ClassVar[tuple[str, ...]] = ()
    """The planes in which each seat has a row that can hold a secret."""
    own_planes: ClassVar[tuple[str, ...]] = ()
    """The planes that hold the observer's secrets alone, and so have no row for each seat."""
    face_down: ClassVar[tuple[type[Action], ...]] = ()
    """The kinds of action that a player takes unseen, and that are shown later."""

    players: int
    actions: tuple[Action, ...]
    """All that a player could ever pick. An action's id is its place here."""
    outcomes: tuple[Action, ...]
    """All that chance could ever pick, with ids of their own."""
    planes: Mapping[str, Plane]
    most_decisions: int
    most_chances: int
    most_points: int

    def __init__(self, start: S, max_turns: int | None) -> None:
        self.start = start
        self.max_turns = max_turns

    @staticmethod
    @abstractmethod
    def seating(state: S) -> int | tuple[str, ...]:
        """Who plays, as `new_game` takes it."""

    @abstractmethod
    def open_facts(self, view: V) -> Iterator[Fact]:
        """What a spectator sees. Every seat's view of a state gives the same."""

    @abstractmethod
    def secret_facts(self, view: V) -> Iterator[Fact]:
        """What only this seat sees. A negative amount takes back an open fact's placeholder.

        Facts are made from a view, so they cannot hold what the seat may not know.
        """

    @abstractmethod
    def secret_steps(self, origin: S) -> list[Step]:
        """Steps that would have made the secrets of a state. A history from it opens with them."""

    @abstractmethod
    def with_secrets(self, origin: S, steps: Sequence[Action]) -> S:
        """The state as it would be if its `secret_steps` were these."""

    @abstractmethod
    def secrets(self, origin: S, state: S, history: Sequence[Action]) -> dict[int, Secret]:
        """The steps of a history from `origin` that are still hidden, each as `state` has it.

        `state` is where the history leads, or a sample from a view of that. A state forgets the
        order of one seat's secrets of one kind, so they may come in any order.
        """

    def ends_turn(self, action: Action, after: S) -> bool:
        """Whether a step, which led to the state `after`, counts toward `max_turns`."""
        return False

    @cached_property
    def ids(self) -> dict[Action, int]:
        """The id of each action, and of each chance outcome."""
        return {a: id for picks in (self.actions, self.outcomes) for id, a in enumerate(picks)}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.start, self.max_turns)


@cached
def _rebuild(kind: type[Encoding[S, V]], start: S, max_turns: int | None) -> Encoding[S, V]:
    return kind(start, max_turns)
