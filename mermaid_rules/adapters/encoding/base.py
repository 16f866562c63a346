"""What the adapters need to know of a game, beyond its engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Final, Generic, NamedTuple, Self, TypeAlias, TypeVar

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action, Chance, Position, Seat, State
from mermaid_rules.core.text import COLON, Text
from mermaid_rules.core.ties import tie_break_of
from mermaid_rules.core.values import cached
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import place_of

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=Position)

Key: TypeAlias = tuple[Hashable, ...]
"""One entry of an observation: its plane's name, then a label on each of the plane's axes."""
Fact: TypeAlias = tuple[Key, int]
"""An amount to add to an entry."""
Step: TypeAlias = tuple[Seat | Chance, Action]

MOST_TURNS: Final = 10_000
EXACT: Final = 2**24
"""Every whole number up to this has a `float32` of its own."""

_NO_ID: Final = Text(
    "the action `{action}` has no id, since no sampled game came near it. List the values of its "
    'fields in their annotations, as in Annotated[int, range(100)] or Literal["red", "blue"]',
    "动作 `{action}` 没有编号，因为抽样对局中未出现过相近的动作。请在各字段的类型注解中列出其取值，"
    '如 Annotated[int, range(100)] 或 Literal["red", "blue"]',
)


def total(facts: Iterable[Fact]) -> dict[Key, int]:
    """The entries that these facts add up to, where they are not 0."""
    entries: dict[Key, int] = {}
    for key, amount in facts:
        if amount:
            entries[key] = entries.get(key, 0) + amount
    return {key: amount for key, amount in entries.items() if amount}


class Plane:
    """A named part of an observation: an array with labelled axes, and entries within bounds."""

    def __init__(self, *axes: Sequence[Hashable], least: int = 0, most: int = 1) -> None:
        self.axes = axes
        self.shape = tuple(map(len, axes)) or (1,)
        self.least, self.most = least, max(most, 1)


class Secret(NamedTuple):
    """A step that only `knower` has seen."""

    knower: Seat
    action: Action


class BaseEncoding(Generic[S]):
    """The ids and the bounds of the games that begin at `start`."""

    default_turns: ClassVar[int | None] = None
    """The usual `max_turns`: `None` if the game always ends, and 0 if it is to be worked out."""

    actions: tuple[Action, ...]
    """All that a player could ever pick. An action's id is its place here."""
    outcomes: tuple[Action, ...]
    """All that chance could ever pick, with ids of their own."""
    most_decisions: int
    most_chances: int
    least_points: int = 0
    most_points: int

    def __init__(self, start: S, max_turns: int | None) -> None:
        self.start = start
        self.max_turns = max_turns
        self.players = len(start.scores())
        self.maker: Callable[..., Any] = _rebuild
        """What makes it again from its class and its arguments."""

    @staticmethod
    def usual_players(game: Definition[Any]) -> int:
        """How many play, unless the user says otherwise."""
        return min(game.counts(game.standard()), key=lambda count: abs(count - 3))

    @staticmethod
    def has_chance(game: Definition[Any]) -> bool:
        """Whether chance may ever pick."""
        return True

    @staticmethod
    def has_secrets(game: Definition[Any]) -> bool:
        """Whether anything may ever be kept from a seat."""
        return True

    @staticmethod
    def seating(state: S) -> int | tuple[str, ...]:
        """Who plays, as `new_game` takes it."""
        return len(state.scores())

    def secret_steps(self, origin: S) -> list[Step]:
        """Steps that would have made the secrets of a state. A history from it opens with them."""
        return []

    def ends_turn(self, action: Action, after: S) -> bool:
        """Whether a step, which led to the state `after`, counts toward `max_turns`."""
        return False

    def payoffs(self, state: S) -> list[float]:
        """What each seat is paid if play stops here: its score, and any `tie_bonus`."""
        scores = tuple(state.scores())
        won = state.winners() if self.tie_bonus else ()
        bonus = self.tie_bonus if len(won) < scores.count(max(scores)) else 0
        return [float(score + bonus * (seat in won)) for seat, score in enumerate(scores)]

    @cached_property
    def tie_bonus(self) -> float:
        """Less than a point, so that the winners are paid most and no other order changes."""
        start: Any = self.start
        return 0.5 if tie_break_of(start.edition.numbers) else 0

    @cached_property
    def payoff_range(self) -> tuple[float, float]:
        """The least and the most that a seat can be paid."""
        return self.least_points, self.most_points + self.tie_bonus

    def id_of(self, action: Action, is_chance: bool) -> int:
        """The id of an action, or of a chance outcome. Raises `BadInput` if it has none."""
        try:
            return self._ids[is_chance][action]
        except KeyError:
            cause = _NO_ID.format(action=action)
            raise BadInput(COLON.join([place_of(type(action)), cause])) from None

    @cached_property
    def _ids(self) -> list[dict[Action, int]]:
        return [{a: id for id, a in enumerate(picks)} for picks in (self.actions, self.outcomes)]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self.maker, (type(self), self.start, self.max_turns)


class Encoding(BaseEncoding[S], ABC, Generic[S, V]):
    """An encoding that is written for one game, whose states are `S` and whose views are `V`."""

    secret_planes: ClassVar[tuple[str, ...]] = ()
    """The planes in which each seat has a row that can hold a secret."""
    own_planes: ClassVar[tuple[str, ...]] = ()
    """The planes that hold the observer's secrets alone, and so have no row for each seat."""
    face_down: ClassVar[tuple[type[Action], ...]] = ()
    """The kinds of action that a player takes unseen, and that are shown later."""

    planes: Mapping[str, Plane]

    @abstractmethod
    def open_facts(self, view: V) -> Iterator[Fact]:
        """What a spectator sees. Every seat's view of a state gives the same."""

    @abstractmethod
    def secret_facts(self, view: V) -> Iterator[Fact]:
        """What only this seat sees. A negative amount takes back an open fact's placeholder.

        Facts are made from a view, so they cannot hold what the seat may not know.
        """

    @abstractmethod
    def with_secrets(self, origin: S, steps: Sequence[Action]) -> S:
        """The state as it would be if its `secret_steps` were these."""

    @abstractmethod
    def secrets(self, origin: S, state: S, history: Iterable[Step]) -> dict[int, Secret]:
        """The steps of a history from `origin` that are still hidden, each as `state` has it.

        `state` is where the history leads, or a sample from a view of that. A state forgets the
        order of one seat's secrets of one kind, so they may come in any order.
        """


@cached
def _rebuild(kind: type[BaseEncoding[S]], start: S, max_turns: int | None) -> BaseEncoding[S]:
    return kind(start, max_turns)
