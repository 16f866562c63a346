"""The state machine that every game runs on.

A state carries an agenda: the tasks still to do, in order. A task may add more tasks in front of
the rest. A question is a task that waits for a player, or for chance, to pick one of its options.
One step answers the first question, then does every task up to the next question that has options.
If the rules leave a player with nothing to do and no way on, the step stops at a `Deadlock`.
"""

from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    Self,
    TypeAlias,
    TypeVar,
)

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event, Log, Tell, ignore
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
    """One pick by a player or by chance. `str(action)` is what `State.parse_action` reads."""


@cached
def each(action: Callable[[T], A], pile: tuple[T, ...]) -> tuple[A, ...]:
    """One action for each different thing in a pile."""
    return tuple(action(thing) for thing in dict.fromkeys(pile))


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
    """The id of the rule that asks, and that forbids any other answer."""

    @property
    def actor(self) -> Seat | Chance:
        raise NotImplementedError

    def options(self, state: S) -> tuple[A, ...]:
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

    def tickets(self, state: S) -> tuple[A, ...]:
        """Equally likely outcomes: an option is listed once for each way in which it can come."""
        raise NotImplementedError


class Position:
    """What a state and a view of it have in common."""

    game: ClassVar[str]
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
        return self._legal(self._parse(text))

    def view(self, seat: Seat) -> Position:
        """What the player at `seat` may know."""
        raise NotImplementedError

    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        raise NotImplementedError

    def winners(self) -> tuple[Seat, ...]:
        """The seats with the best score; none until the game is over."""
        if self.agenda:
            return ()
        scores = self.scores()
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def _parse(self, text: str) -> Action:
        raise NotImplementedError

    def _refusal(self, action: object) -> IllegalAction:
        raise NotImplementedError

    @cached_property
    def _options(self) -> tuple[Action, ...]:
        # A step leaves this filled in. It is worked out here for a state built any other way.
        return self._question.options(self) if self.agenda else ()

    def _legal(self, action: Action) -> Action:
        options = self._options
        if isinstance(action, Action) and action in options:
            return options[options.index(action)]
        raise self._refusal(action)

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
    # A rule returns the state that it was given or a new one, and keeps neither. So any state but
    # the caller's is still unseen, and can be finished without another copy.
    if state is given:
        state = evolve(state)
    attributes = state.__dict__
    attributes["agenda"], attributes["_options"] = agenda, options
    return state
