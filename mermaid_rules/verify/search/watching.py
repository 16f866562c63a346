"""What one claim must recall of a game's past, and what it makes of each round's end.

Two games that reach the same state with the same `History` look alike to the claim from then on.
A history starts out as short as can be. If the claim then reads something that was left out, the
watcher raises `Forgotten`, and the search starts again with a longer memory. So a search that
comes to its end has never guessed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import Any, Final, NamedTuple

from attrs import frozen

from mermaid_rules.core.events import Event
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.now import has_fired, round_number
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame, Name, Vocabulary
from mermaid_rules.verify.past import Past
from mermaid_rules.verify.search.graph import Graph

_REMEMBERED: Final = 1024
"""How many of its latest results a watcher keeps, lest it work them out again."""
_PAST: Final = -1
"""In place of a state or a label: the round under way began before the graph's start."""


class Goal(NamedTuple):
    """What a search is for: a round's end at which `target` is true."""

    target: Term
    value: Term | None = None
    """If given, the search goes on, for the greatest value that this has at such an end."""


class Recall(NamedTuple):
    """What a history holds, beside what the claim's own text shows that it needs."""

    horizon: int
    """Counts, and the round's number, are not told apart from here up."""
    number: bool = False
    before: bool = False
    events: bool = False

    @staticmethod
    def least(goal: Goal) -> "Recall":
        """Enough to compare a count with any number that is written in the goal."""
        written = (c for term in filter(None, goal) for c in term.constants())
        return Recall(max((abs(c) for c in written if isinstance(c, int)), default=0) + 2)

    def more(self, lacking: str) -> "Recall":
        """This, with what `Forgotten` has named."""
        return self._replace(**{lacking: 8 * self.horizon if lacking == "horizon" else True})  # type: ignore[arg-type]


class Forgotten(BaseException):
    """The claim reads what the history left out. It passes any `except Exception` in a name."""

    def __init__(self, lacking: str) -> None:
        self.lacking = lacking
        """The field of `Recall` that falls short."""


@frozen(cache_hash=True)
class _Range:
    """A number of which only its bounds are known. One or both are infinite."""

    least: float
    most: float

    def __add__(self, other: "_Range | int") -> "_Range":
        other = _range(other)
        return _Range(self.least + other.least, self.most + other.most)

    __radd__ = __add__

    def __neg__(self) -> "_Range":
        return _Range(-self.most, -self.least)


def _range(number: _Range | int) -> _Range:
    return number if isinstance(number, _Range) else _Range(number, number)


def _at_least(a: _Range | int, b: _Range | int) -> bool:
    a, b = _range(a), _range(b)
    if a.least < b.most and a.most >= b.least:
        raise Forgotten("horizon")
    return a.least >= b.most


def _max(a: _Range | int, b: _Range | int) -> _Range | int:
    a, b = _range(a), _range(b)
    least, most = max(a.least, b.least), max(a.most, b.most)
    return int(least) if least == most else _Range(least, most)


_RANGES: Final = CONCRETE._replace(at_least=_at_least, max=_max)


class History(NamedTuple):
    """All that a claim can tell of how a game came to a state."""

    number: int
    """The round, up to the horizon; 0 if it is not kept."""
    memory: tuple[Any, ...]
    """The value of each `ever` and `count` at the last round's end."""
    recalled: tuple[Any, ...]
    """That of each name that builds on its earlier value."""
    before: int | None
    """The state at the round's start, if it is kept."""
    fired: int = 0
    """A bit for each `fired` of the claim that this round has made true."""
    labels: tuple[int, ...] = ()
    """Those of this round's steps, if its events are kept."""


class _Now:
    """A `Now` that gives only what a history holds."""

    __slots__ = ("_graph", "_history", "_past", "_recall", "state")

    def __init__(
        self, graph: Graph, state: int, history: History, recall: Recall, past: Past | None
    ) -> None:
        self._graph, self._history, self._recall, self._past = graph, history, recall, past
        self.state = graph.state(state)

    @property
    def rounds(self) -> _Range | int:
        if not self._recall.number:
            raise Forgotten("number")
        return _capped(self._history.number, self._recall.horizon)

    @property
    def number(self) -> int:
        if isinstance(rounds := self.rounds, _Range):
            raise Forgotten("horizon")
        return rounds

    @property
    def before(self) -> Any:
        if self._history.before is None:
            raise Forgotten("before")
        if self._past and self._history.before == _PAST:
            return self._past.before
        return self._graph.state(self._history.before)

    @property
    def events(self) -> list[Event]:
        if not self._recall.events:
            raise Forgotten("events")
        return [event for label in self._history.labels for event in self._told(label)]

    def _told(self, label: int) -> Sequence[Event]:
        return self._past.events if self._past and label == _PAST else self._graph.events(label)


class _Step(NamedTuple):
    """All that `fired` is shown of a step."""

    events: Sequence[Event]


def _capped(count: _Range | int, horizon: int) -> _Range | int:
    return _Range(horizon, inf) if _range(count).least >= horizon else count


class Watcher:
    """Follows a goal along the steps of a graph."""

    def __init__(
        self,
        graph: Graph,
        vocabulary: Vocabulary,
        players: int,
        goal: Goal,
        recall: Recall,
        past: Past | None = None,
    ) -> None:
        self._past = past
        self._graph, self._players, self._goal, self._recall = graph, players, goal, recall
        self._has_fired: Callable[..., bool] = vocabulary.fired or has_fired
        self._names: dict[tuple[Any, ...], Name] = {}
        """What the goal reads: by `(name,)`, or for a player's field by `(name, seat)`."""
        self._bits: dict[tuple[str, int | None], int] = {}
        for term in _within(filter(None, goal)):
            label, seats = str(term.label), range(players)
            if term.operation == "name":
                self._names[label,] = vocabulary.names[label]
            elif term.operation == "field":
                self._names |= {(label, seat): vocabulary.fields[label] for seat in seats}
            elif term.operation == "fired":
                for seat in seats if term.parts else (None,):
                    self._bits.setdefault((label, seat), 1 << len(self._bits))
        self._recalling = [key for key, name in self._names.items() if name.start is not None]
        self._memory_keys: Sequence[Any] = ()
        self._fired = lru_cache(_REMEMBERED)(self._fired_by)
        self._evaluated = lru_cache(_REMEMBERED)(self._evaluate)

    def start(self, state: int) -> History:
        """The history of a game that has not begun, or else that of the past."""
        recalled = tuple(self._names[key].start for key in self._recalling)
        history = History(int(self._recall.number), (), recalled, self._kept(state))
        return self._resumed(history, self._past) if self._past else history

    def _resumed(self, history: History, past: Past) -> History:
        horizon = self._recall.horizon
        if past.values:
            memory = {
                k: v for term in filter(None, self._goal) for k, v in past.memory(term).items()
            }
            self._memory_keys, frame = tuple(memory), past.values.frame
            recalled = [
                frame.field(seat[0], name) if seat else frame.name(name)
                for name, *seat in self._recalling
            ]
            history = history._replace(
                number=history.number and min(past.rounds + 1, horizon),
                memory=tuple(_capped(kept, horizon) for kept in memory.values()),
                recalled=tuple(recalled),
            )
        if past.is_midway:
            history = history._replace(
                before=self._kept(_PAST),
                fired=self._fired_in(past.events),
                labels=(_PAST,) if self._recall.events else (),
            )
        return history

    def step(self, history: History, label: int) -> History:
        """The history one step on."""
        if self._bits and (fired := history.fired | self._fired(label)) != history.fired:
            history = history._replace(fired=fired)
        if self._recall.events:
            history = history._replace(labels=(*history.labels, label))
        return history

    def end_round(self, history: History, state: int) -> tuple[int | None, History]:
        """The goal's value, or `None` if its target is false; and the next round's history."""
        now = _Now(self._graph, state, history, self._recall, self._past)
        recalling = self._recalling
        earlier = dict(zip(recalling, history.recalled, strict=True)) if recalling else {}
        values = {key: _read(name, now, key, earlier) for key, name in self._names.items()}
        value, memory = self._evaluated(tuple(values.values()), history.fired, history.memory)
        number = history.number and min(history.number + 1, self._recall.horizon)
        recalled = tuple([values[key] for key in recalling]) if recalling else ()
        return value, History(number, memory, recalled, self._kept(state))

    def _kept(self, state: int) -> int | None:
        return state if self._recall.before else None

    def _fired_by(self, label: int) -> int:
        return self._fired_in(self._graph.events(label))

    def _fired_in(self, events: Sequence[Event]) -> int:
        step = _Step(events)
        return sum(bit for asked, bit in self._bits.items() if self._has_fired(step, *asked))

    def _evaluate(
        self, values: tuple[Any, ...], fired: int, kept: tuple[Any, ...]
    ) -> tuple[int | None, tuple[Any, ...]]:
        named = dict(zip(self._names, values, strict=True))
        frame = Frame(
            lambda name: named[name,],
            lambda seat, name: named[name, seat],
            lambda rule, seat: bool(fired & self._bits[rule, seat]),
            self._players,
        )
        before = dict(zip(self._memory_keys, kept, strict=False))  # Round 1 has nothing kept.
        hit, memory = advance(self._goal.target, frame, before, _RANGES)
        value = 0
        if self._goal.value:
            value, more = advance(self._goal.value, frame, before, _RANGES)
            memory = {**memory, **more}
        if hit and isinstance(value, _Range):
            raise Forgotten("horizon")
        self._memory_keys = self._memory_keys or tuple(memory)
        horizon = self._recall.horizon
        return value if hit else None, tuple(_capped(memory[k], horizon) for k in self._memory_keys)


def _read(name: Name, now: _Now, key: tuple[Any, ...], earlier: dict[Any, Any]) -> Any:
    if name.read is round_number:
        return now.rounds
    assert name.read
    return name.read(now, *key[1:], earlier[key]) if key in earlier else name.read(now, *key[1:])


def _within(terms: Iterable[Term]) -> list[Term]:
    """These terms and all their parts, each once."""
    found = list(terms)
    seen = set(found)
    for term in found:
        fresh = [part for part in dict.fromkeys(term.parts) if part not in seen]
        seen.update(fresh)
        found += fresh
    return found
