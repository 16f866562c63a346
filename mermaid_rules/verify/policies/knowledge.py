"""Reads expressions in mid-round, from one seat's view and what that seat recalls.

An expression is read as a claim would be if the round ended now. It is never given the true state,
only states that are guessed from the view with a fixed seed, so no secret can sway it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event, closes
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.define.bot import checked_guess
from mermaid_rules.language.evaluate import CONCRETE, Bindings, Memory, advance
from mermaid_rules.language.now import Now, round_number
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.moments import Values

GUESSES: Final = 8
"""How many states stand for a view that hides something. Stored strategies depend on it."""
_UNUSED: Final = Random(0).getstate()
_NO_GUESS: Final = Text(
    "this needs something that the seat cannot see, and {game} has no `guess` to fill it in",
    "这需要该座位看不到的信息，而 {game} 没有用来补全它的 `guess`",
)


class Recall(NamedTuple):
    """What a seat keeps of the past. A part that no expression needs stays empty.

    A count stops where no expression could tell it from a greater one, and so does the round's
    number. So best play against a strategy has finitely many positions, even in an endless game.
    """

    number: int = 0
    """The round, from 1."""
    before: Any = None
    """The view at the round's start."""
    events: tuple[Event, ...] = ()
    """What the seat has seen in this round."""
    names: tuple[tuple[tuple[object, ...], Any], ...] = ()
    """At the last round's end: each name that builds on its earlier value, as `p.reached` does."""
    tallies: tuple[tuple[tuple[int, Bindings], Any], ...] = ()
    """At the last round's end: each `ever` and `count`, by its number."""


class Reader:
    """Keeps all that some terms need of a game's past."""

    def __init__(self, game: str, terms: Sequence[Term]) -> None:
        backend = backend_of(game)
        self.definition, self.vocabulary = backend.definition, backend.vocabulary
        self._tallying = [term for term in terms if any(map(_is_tally, term.walk()))]
        parts = [part for term in terms for part in term.walk()]
        self.tallies = list(dict.fromkeys(filter(_is_tally, parts)))
        known = {"name": self.vocabulary.names, "field": self.vocabulary.fields}
        used = {
            (str(part.label), part.operation == "field"): known[part.operation][str(part.label)]
            for part in parts
            if part.operation in known
        }
        self._building = [key for key, name in used.items() if name.start is not None]
        self._needs: set[str] = {need for name in used.values() for need in name.needs}
        self._caps = caps = _caps(terms)
        names = [part for part in parts if part.operation == "name"]
        numbers = [n for n in names if known["name"][str(n.label)].read is round_number]
        self._last_number = max([caps[each] for each in numbers], default=0)
        if numbers:
            self._needs.add("number")
        if any(part.operation == "fired" for part in parts):
            self._needs.add("events")

    @property
    def recalls(self) -> bool:
        """Whether the terms need more than the view."""
        return bool(self._needs or self._building or self.tallies)

    def begin(self, view: Any) -> Recall:
        """Before a game's first step."""
        return Recall(int("number" in self._needs), view if "before" in self._needs else None)

    def notice(self, recall: Recall, view: Any, events: Sequence[Event]) -> Recall:
        """After a step. Of a value that the guesses disagree on, the least is kept."""
        if "events" in self._needs and events:
            recall = recall._replace(events=(*recall.events, *events))
        if view.is_over or not closes(events, self.definition.closing):
            return recall
        sight = Sight(self, recall, view)
        names, tallies = dict[Any, Any](), dict[Any, Any]()
        for frame in sight.frames() if self._building or self.tallies else ():
            _keep_least(names, self._built(frame))
            for term in self._tallying:
                _keep_least(tallies, self._capped(sight.advance(term, frame)[1]))
        return self.begin(view)._replace(
            number=recall.number + (0 < recall.number < self._last_number),
            names=tuple(names.items()),
            tallies=tuple(tallies.items()),
        )

    def _capped(self, memory: Memory) -> Iterator[tuple[tuple[int, Bindings], Any]]:
        for (tally, bindings), value in memory.items():
            yield (self.tallies.index(tally), bindings), min(value, self._caps[tally])

    def _built(self, frame: Frame) -> Iterator[tuple[tuple[object, ...], Any]]:
        for name, is_personal in self._building:
            if is_personal:
                yield from (((name, at), frame.field(at, name)) for at in range(frame.players))
            else:
                yield (name,), frame.name(name)


class Sight:
    """The values of a reader's terms at one moment, in each state that stands for the view."""

    def __init__(self, reader: Reader, recall: Recall, view: Any) -> None:
        self._reader, self._recall, self._view = reader, recall, view
        self._seat: Seat = view.seat
        self._tallies = {(reader.tallies[at], bound): n for (at, bound), n in recall.tallies}
        self._earlier = Values.recalled(reader.vocabulary, dict(recall.names))
        self._frames: dict[Action | None, list[Frame]] = {}

    def values(self, term: Term, option: Action | None = None) -> Iterator[Any]:
        """A term's value in each of those states; or, with an option, one step on from each."""
        return (self.advance(term, frame)[0] for frame in self.frames(option))

    def frames(self, option: Action | None = None) -> list[Frame]:
        """The vocabulary's values, as for `values`."""
        if option not in self._frames:
            states, befores = self._guesses
            self._frames[option] = [
                self._frame(state, befores[at % len(befores)], option)
                for at, state in enumerate(states or [self._view.table])
            ]
        return self._frames[option]

    def advance(self, term: Term, frame: Frame) -> tuple[Any, Any]:
        """A term's value in one frame, and its `ever` and `count` there."""
        try:
            return advance(term, frame, self._tallies, CONCRETE, ((BARE, self._seat),))
        except BadInput:
            self._blame_secrets()
            raise

    @cached_property
    def _guesses(self) -> tuple[list[State], list[Any]]:
        definition, before = self._reader.definition, self._recall.before
        befores = [None] if before is None else guesses(definition, before) or [before.table]
        return guesses(definition, self._view), befores

    def _frame(self, state: State, before: Any, option: Action | None) -> Frame:
        recall, events = self._recall, self._recall.events
        try:
            players = len(state.scores())
            if option is not None:
                state, told = state.step(option)
                events += tuple([event.redacted(self._seat) for event in told])
        except Exception:
            self._blame_secrets()
            raise
        now = Now(recall.number, before, state, events)
        earlier = self._earlier if recall.names else None
        return Values(self._reader.vocabulary, now, players, earlier).frame

    def _blame_secrets(self) -> None:
        """With no guess, the view's own table is read, and a secret on it is `None`."""
        if not self._guesses[0]:
            raise BadInput(_NO_GUESS.format(game=self._reader.definition.name)) from None


def guesses(definition: Definition[Any], view: Any) -> list[State]:
    """States that have this view: one if nothing need be guessed, and none if nothing can be."""
    rng = Random(0)
    if (first := checked_guess(view, definition.guess, rng)) is None:
        return []
    more = () if rng.getstate() == _UNUSED else range(GUESSES - 1)
    return [first, *[checked_guess(view, definition.guess, rng) or first for _ in more]]


def _is_tally(term: Term) -> bool:
    return term.operation in ("ever", "count")


def _caps(terms: Sequence[Term]) -> dict[Term, float]:
    """For each part that is only compared with written numbers, one beyond them. Else infinity."""
    caps = dict.fromkeys(terms, inf)
    for whole in (part for term in terms for part in term.walk()):
        written = [int(p.label) for p in whole.parts if _is_limit(p, whole)]
        for part in whole.parts:
            caps[part] = max(caps.get(part, 0), written[0] + 1 if written else inf)
    return caps


def _is_limit(part: Term, whole: Term) -> bool:
    return whole.operation == "at_least" and part.operation == "constant"


def _keep_least(kept: dict[Any, Any], found: Iterable[tuple[Any, Any]]) -> None:
    for key, value in found:
        kept[key] = min(kept.get(key, value), value)
