"""The state machine that every game runs on.

A state carries an agenda: the tasks still to do, in order. A task may add more tasks in front of
the rest. A question is a task that waits for a player, or for chance, to pick one of its options.
One step answers the first question, then does every task up to the next question that has options.
If the rules leave a player with nothing to do and no way on, the step stops at a `Deadlock`.
"""

from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    Self,
    TypeAlias,
    TypeVar,
    cast,
)

from attrs import astuple, fields, frozen, has

from mermaid_rules.core.document import Node
from mermaid_rules.core.events import Event, Log, Tell, ignore
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import snake_case
from mermaid_rules.core.ties import winning
from mermaid_rules.core.values import cached, evolve

Seat: TypeAlias = int
S = TypeVar("S", bound="State")
A = TypeVar("A", bound="Action")
T = TypeVar("T")


class Chance(Enum):
    """The actor who deals cards and rolls dice."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return "CHANCE"


CHANCE: Final = Chance.CHANCE


def letter(seat: Seat) -> str:
    """A seat as people write it: `A` for 0."""
    return chr(ord("A") + seat) if 0 <= seat < 26 else f"#{seat}"


def read_seat(seat: object, players: int) -> Seat:
    """A caller's seat number, checked. Any integer type will do, NumPy's included."""
    return Node(seat, path=("seat",)).integer(0, players - 1)


@frozen
class Action:
    """One pick by a player or by chance. `str(action)` is what `State.parse_action` reads.

    By default that is the name of its class and then its fields, as in `bid 3`.
    """

    def __str__(self) -> str:
        verb, names = _spelling(type(self))
        return " ".join([verb, *[spelled(getattr(self, name)) for name in names]])


@cached
def _spelling(kind: Any) -> tuple[str, tuple[str, ...]]:
    """An action's verb, and the names of its fields."""
    return snake_case(kind.__name__).replace("_", " "), tuple(f.name for f in fields(kind))


def spelled(value: object) -> str:
    """A field's value as a player would write it."""
    if type(value) in (int, str):
        return str(value)
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "none"}[value]
    if isinstance(value, frozenset):
        return f"({' '.join(sorted(map(spelled, value)))})"
    if has(type(value)) and type(value).__str__ is object.__str__:
        value = astuple(cast(Any, value), recurse=False)
    if isinstance(value, tuple) and type(value).__str__ is object.__str__:
        return f"({' '.join(map(spelled, value))})"
    return str(value)


def each(action: Callable[[T], A], pile: tuple[T, ...]) -> tuple[A, ...]:
    """One action for each different thing in a pile."""
    return _each(action, *pile)


@lru_cache(maxsize=8192, typed=True)  # Things of different classes can be equal, as 1 and True are.
def _each(action: Callable[[Any], Any], *pile: Any) -> tuple[Any, ...]:
    return tuple(map(action, dict.fromkeys(pile)))


Agenda: TypeAlias = tuple["Task[Any]", ...]
DONE: Final[Agenda] = ()


@frozen
class Task(Generic[S]):
    """Something that the rules do next."""

    def run(self, state: S, tell: Tell) -> tuple[S, Agenda]:
        """The state after this task, and the tasks that follow from it."""
        return state, DONE


@frozen
class Question(Task[S], Generic[S, A]):
    """A pick. It is a step if it has any options; if it has none, `run` says what happens."""

    under: ClassVar[str]
    """The id of the rule that asks, and that forbids any other answer. By default the class's
    name, as in `roll_die`."""
    secret: ClassVar[bool] = False
    """Whether the answer is known only to the question's `seat`; or to nobody, if it has none."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__ != __name__ and not hasattr(cls, "under"):
            cls.under = snake_case(cls.__name__)

    @property
    def actor(self) -> Seat | Chance:
        """Who answers."""
        raise NotImplementedError

    def options(self, state: S) -> tuple[A, ...]:
        """The legal answers, each once."""
        raise NotImplementedError

    def answer(self, state: S, action: A, tell: Tell) -> tuple[S, Agenda]:
        """The state after one of the options, and the tasks that follow from it."""
        raise NotImplementedError


@frozen
class Choice(Question[S, A]):
    """A question for the player at `seat`."""

    seat: Seat

    @property
    def actor(self) -> Seat:
        return self.seat


@frozen
class Deadlock(Choice[S, Action]):
    """The player at `seat` must act and cannot. The game is not over, and never will be."""

    def options(self, state: S) -> tuple[Action, ...]:
        return ()


@frozen
class Lottery(Question[S, A]):
    """A question for chance."""

    @property
    def actor(self) -> Chance:
        return CHANCE

    def options(self, state: S) -> tuple[A, ...]:
        """The outcomes, each once. Give these if they are equally likely, and else `tickets`."""
        return tuple(dict.fromkeys(self.tickets(state)))

    def tickets(self, state: S) -> tuple[A, ...]:
        """Equally likely outcomes: an option is listed once for each way in which it can come."""
        return self.options(state)


class GameName:
    """The `game` of a position: that of its edition, which may be derived from the class's own."""

    def __init__(self, usual: str = "") -> None:
        self._usual = usual

    def __get__(self, position: Any, owner: object = None) -> str:
        return self._usual if position is None else cast(str, position.edition.numbers.spec.game)


class Position:
    """What a state and a view of it have in common."""

    game = GameName()
    """The game's name, as `new_game` takes it."""

    if TYPE_CHECKING:

        @property
        def agenda(self) -> Agenda: ...

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self.agenda

    @property
    def is_stuck(self) -> bool:
        """Whether the rules have run into a deadlock: the game is not over, but nobody can act."""
        return bool(self.agenda) and isinstance(self.agenda[0], Deadlock)

    @property
    def actor(self) -> Seat | Chance | None:
        """Who picks next: a seat, `CHANCE`, or `None` when the game is over."""
        return self._question.actor if self.agenda else None

    @property
    def _question(self) -> Question[Any, Any]:
        return self.agenda[0]  # type: ignore[return-value]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return definition_of(self.game).draw(self, "en")

    def _repr_svg_(self) -> str:
        return definition_of(self.game).svg(self, "en")


class State(Position):
    """A moment in a game. It never changes, and holds neither its history nor its future."""

    def legal_actions(self) -> tuple[Action, ...]:
        """What the actor may pick, chance included; nothing when the game is over or stuck."""
        return self._options

    def chances(self) -> tuple[tuple[Action, Fraction], ...]:
        """Each outcome of a chance step with its exact odds; nothing at any other step."""
        if not self.agenda or not isinstance(self._question, Lottery):
            return ()
        tickets = self._question.tickets(self)
        return tuple((a, Fraction(tickets.count(a), len(tickets))) for a in self._options)

    def apply(self, action: Action) -> Self:
        """The state after `action`. Raises `IllegalAction` unless it is one of `legal_actions`."""
        return self._advance(action, ignore)

    def step(self, action: Action) -> tuple[Self, tuple[Event, ...]]:
        """As `apply`, with the events that tell what happened."""
        log = Log()
        return self._advance(action, log), tuple(log)

    def parse_action(self, text: str) -> Action:
        """The legal action that `text` names.

        Raises `BadInput` if it names no action, and `IllegalAction` if it names an illegal one.
        """
        return self._legal(definition_of(self.game).parse_action(self, text))

    def view(self, seat: Seat) -> Position:
        """What the player at `seat` may know."""
        raise NotImplementedError

    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        raise NotImplementedError

    def winners(self) -> tuple[Seat, ...]:
        """The seats with the best score, after any tie-break; none until the game is over."""
        if self.agenda:
            return ()
        return tuple(seat for seat, wins in enumerate(winning(self, self.scores(), ignore)) if wins)

    @cached_property
    def _options(self) -> tuple[Action, ...]:
        # A step leaves this filled in. It is worked out here for a state built any other way.
        return self._question.options(self) if self.agenda else ()

    def _legal(self, action: Action) -> Action:
        options = self._options
        if isinstance(action, Action) and action in options:
            return options[options.index(action)]
        raise definition_of(self.game).refusal(self, action)

    def _advance(self, action: Action, tell: Tell) -> Self:
        agenda: tuple[Any, ...] = self.agenda
        for option in self._options:  # Identity first: it is far cheaper than equality.
            if option is action:
                break
        else:
            action = self._legal(action)
        state, tasks = agenda[0].answer(self, action, tell)
        return _work_through(state, tasks + agenda[1:], tell, self)


def proceed(state: S, agenda: Agenda, tell: Tell) -> S:
    """Work through `agenda` up to the first question that has options, a deadlock, or its end."""
    return _work_through(state, agenda, tell, state)


def _work_through(state: S, agenda: Agenda, tell: Tell, given: S) -> S:
    options: tuple[Action, ...] = ()
    while agenda:
        task = agenda[0]
        if isinstance(task, Question) and (
            (options := task.options(state)) or isinstance(task, Deadlock)
        ):
            break
        state, tasks = task.run(state, tell)
        agenda = tasks + agenda[1:]
    # No rule keeps a state, so any but the caller's is still unseen, and needs no other copy.
    if state is given:
        state = evolve(state)
    attributes = state.__dict__
    attributes["agenda"], attributes["_options"] = agenda, options
    return state


def picks_own_winners(kind: type[State]) -> bool:
    """Whether a game overrides `winners`, so that neither scores nor a tie-break need decide."""
    return kind.winners is not State.winners
