"""The state that an author's game starts from, with its default view and its default event."""

from collections.abc import Iterator
from typing import Any, Final, Generic, Self, TypeAlias, TypeVar

import attrs
from attrs import field, frozen

from mermaid_rules.core import state as core
from mermaid_rules.core.edition import Edition, Rulings
from mermaid_rules.core.events import Event, Tell
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.state import Action, Agenda, Question, Seat, Task
from mermaid_rules.define.stepping import outcome, work_through

R = TypeVar("R", bound=Rulings)
N = TypeVar("N", bound=Numbers)
S = TypeVar("S", bound=core.State)

Outcome: TypeAlias = tuple[S, tuple[Task[Any], ...]]
"""What a rule gives: the next state, and the tasks that come before any that are waiting."""

SECRECY: Final = "secrecy"
"""The key, in a field's metadata, that is `"hidden"` or `"private"`."""
BUILT_IN: Final = ("edition", "agenda")
"""The fields that every state has."""


def hidden(default: object = attrs.NOTHING) -> Any:
    """A field of the state that no player sees until the game is over."""
    return field(default=default, metadata={SECRECY: "hidden"})


def private(default: object = attrs.NOTHING) -> Any:
    """A tuple with an entry for each seat, from A, which only that seat sees until the end."""
    return field(default=default, metadata={SECRECY: "private"})


@frozen
class Played(Event):
    """A question was answered. Every step tells this first, under the question's rule.

    `seat` is the question's, if it has one: so a roll can be a player's, though chance makes it.
    """

    action: Action | None
    """The answer; `None` for a seat that may not know it."""
    is_secret: bool = False

    def redacted(self, seat: int) -> Self:
        return attrs.evolve(self, action=None) if self.is_secret and seat != self.seat else self


def tell_move(question: Question[Any, Any], action: Action, tell: Tell) -> None:
    """Tell that a question was answered. The derivation runs this too."""
    tell(Played, question.under, getattr(question, "seat", None), action, question.secret)


@frozen(slots=False)
class State(core.State, Generic[R, N]):
    """Derive your state from this, as `@frozen(slots=False)`, and give it `scores`.

    Its fields hold values that never change, such as numbers, text and tuples. Change one with
    `attrs.evolve`. The best score wins, unless you override `winners`.
    """

    edition: Edition[R, N]
    """The `rulings` and `numbers` by which this game is played."""
    agenda: Agenda = field(default=(), kw_only=True)
    """The tasks that are waiting. The engine keeps it, and rules do not read it."""

    def view(self, seat: Seat) -> "View[Self]":
        """What the player at `seat` may know."""
        seat = core.read_seat(seat, len(self.scores()))
        return View(seat, masked(self, seat), self.legal_actions() if self.actor == seat else ())

    def _advance(self, action: Action, tell: Tell) -> Self:
        action, question = self._legal(action), self._question
        tell_move(question, action, tell)
        state, tasks = outcome(question.answer, self, action, tell, kind=type(self))
        return work_through(state, tasks + self.agenda[1:], tell)


@frozen(slots=False)
class View(core.Position, Generic[S]):
    """A state as one seat knows it."""

    seat: Seat
    table: S
    """The state, with `None` for each thing that the seat cannot see."""
    actions: tuple[Action, ...]

    @property
    def edition(self) -> Edition[Any, Any]:
        """The rulings and numbers by which the game is played."""
        return self.table.edition  # type: ignore[attr-defined, no-any-return]

    @property
    def agenda(self) -> Agenda:
        """:meta private:"""
        return self.table.agenda

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may pick; nothing unless it is the actor."""
        return self.actions


def own_fields(kind: Any) -> Iterator["attrs.Attribute[Any]"]:
    """The fields that an author gave a class of states."""
    return (each for each in attrs.fields(kind) if each.name not in BUILT_IN)


def masked(state: S, seat: Seat | None) -> S:
    """A state without what a seat may not see; or with no seat, without what anyone may not."""
    changes: dict[str, object] = {}
    for each in () if state.is_over else own_fields(type(state)):
        if each.metadata.get(SECRECY) == "hidden":
            changes[each.name] = None
        elif each.metadata.get(SECRECY) == "private":
            entries = enumerate(getattr(state, each.name))
            changes[each.name] = tuple(entry if at == seat else None for at, entry in entries)
    if not changes:
        return state
    # Made from the fields alone: what the state has worked out and kept could give a secret away.
    copy = object.__new__(type(state))
    kind: Any = type(state)
    vars(copy).update(
        {each.name: getattr(state, each.name) for each in attrs.fields(kind)} | changes
    )
    return copy


def keeps_secrets(kind: type) -> bool:
    """Whether a class of states has a field that is `hidden` or `private`."""
    return any(SECRECY in each.metadata for each in own_fields(kind))
