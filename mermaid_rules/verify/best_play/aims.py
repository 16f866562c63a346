"""What a seat plays for: a claim's target, or its final score."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, ClassVar, Final, cast

from attrs import evolve

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, State
from mermaid_rules.language.now import has_fired
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term, constant
from mermaid_rules.language.vocabulary import Name
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.best_play.shortcuts import Reads
from mermaid_rules.verify.moments import ends_round
from mermaid_rules.verify.search.interning import Interner
from mermaid_rules.verify.search.watching import Goal, Recall, Watcher

_AT_THE_END: Final = (("name", "over"), ("field", "wins"))
"""What is false until the game has ended."""


class Aim:
    """The seat's final score. A history is what an aim recalls: here, nothing."""

    is_chance: ClassVar[bool] = False
    """Whether it pays only 1 or 0."""
    looks_back = False
    """As in `Reads`."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def begin(self, state: State) -> Hashable:
        """As `after`, before a game's first step."""
        return self.after((), state, ())

    def after(self, history: Any, state: State, events: Sequence[Event]) -> Hashable:
        """The history after a step; or, as an `int`, what the game pays if that is now settled."""
        return () if state.legal_actions() else int(state.scores()[self.seat])


class Target(Aim):
    """That a term is true at some round's end. It may raise `Forgotten`, as a `Watcher` does."""

    is_chance = True

    def __init__(
        self,
        backend: Backend,
        players: int,
        term: Term,
        reads: Reads,
        recall: Recall,
        is_told: Callable[[Event], bool],
    ) -> None:
        super().__init__(reads.seat)
        self.looks_back = reads.looks_back
        self._closing, self._is_told = backend.closing, is_told
        self._listens = bool(reads.rules) or recall.events
        self._told = Interner(lenient=True)
        # What is not read must stay out of the histories, or it would keep equal positions apart.
        whole, asked = backend.vocabulary, set(_fired(term, players))
        fields = {name: _only(whole.fields[name], seats) for name, seats in reads.fields.items()}
        fired = whole.fired or has_fired
        vocabulary = evolve(
            whole, fields=fields, fired=lambda now, *which: which in asked and fired(now, *which)
        )
        # A watcher asks its graph for states and events by number. Here a state stands for itself.
        self._watcher: Any = Watcher(cast(Any, self), vocabulary, players, Goal(term), recall)

    def state(self, state: State) -> State:
        return state

    def events(self, label: int) -> tuple[Event, ...]:
        return self._told.values[label]  # type: ignore[no-any-return]

    def begin(self, state: State) -> Hashable:
        history: Hashable = self._watcher.start(state)
        return history if state.legal_actions() else self.after(history, state, ())

    def after(self, history: Any, state: State, events: Sequence[Event]) -> Hashable:
        history = self.hear(history, events) if self._listens else history
        if not ends_round(state, events, self._closing):
            return cast(Hashable, history)
        after = self.end_round(history, state)
        return after if after == 1 or state.legal_actions() else 0

    def told(self, events: Sequence[Event]) -> tuple[Event, ...]:
        """Those of the events that may matter to the term."""
        return tuple(filter(self._is_told, events)) if self._listens else ()

    def hear(self, history: Any, events: Sequence[Event]) -> Hashable:
        """The history after these events, within a round."""
        told = self.told(events)
        after = self._watcher.step(history, self._told.number(told)) if told else history
        return cast(Hashable, after)

    def end_round(self, history: Any, state: State) -> Hashable:
        """1 if a round that ends in this state reaches the target; or else the next history."""
        value, after = self._watcher.end_round(history, state)
        return cast(Hashable, after) if value is None else 1


def seated(term: Term, seat: Seat) -> Term:
    """The term with this seat in place of the bare `p`."""
    made: dict[Term, Term] = {}

    def copy(part: Term) -> Term:
        if part not in made and part.mentions(BARE):
            parts = tuple(map(copy, part.parts))
            made[part] = Term(part.operation, parts, part.label) if parts else constant(seat)
        return made.get(part, part)

    return copy(term)


def reads_of(term: Term | None, seat: Seat, players: int) -> Reads:
    """What a `seated` term reads; or with none, the seat's final score."""
    if term is None:
        return Reads(seat, frozenset(), {"score": frozenset([seat])}, frozenset(), False)
    fields: dict[str, frozenset[Seat]] = {}
    for part in _parts(term):
        if part.operation == "field":
            name = str(part.label)
            fields[name] = fields.get(name, frozenset()).union(_seats(part.parts[0], players))
    rules = frozenset(rule for rule, _ in _fired(term, players))
    recalls = any(part.operation in ("ever", "count") for part in _parts(term))
    is_final = any((part.operation, part.label) in _AT_THE_END for part in term.conjuncts())
    return Reads(seat, frozenset(term.names()), fields, rules, recalls or not is_final)


def _parts(term: Term) -> Iterator[Term]:
    yield term
    for part in term.parts:
        yield from _parts(part)


def _seats(player: Term, players: int) -> Sequence[Seat]:
    return [int(player.label)] if player.operation == "constant" else range(players)


def _fired(term: Term, players: int) -> Iterator[tuple[str, Seat | None]]:
    for part in _parts(term):
        if part.operation == "fired":
            seats = _seats(part.parts[0], players) if part.parts else [None]
            yield from ((str(part.label), seat) for seat in seats)


def _only(name: Name, seats: frozenset[Seat]) -> Name:
    """A player's field that is read for these seats, and is a constant for the others."""
    read, blank = cast(Callable[..., Any], name.read), name.start or 0
    return evolve(
        name, read=lambda now, seat, *past: read(now, seat, *past) if seat in seats else blank
    )
