"""Replays a game one task at a time, and notes what each task changes.

A step of the engine is too coarse to blame: one can hold a trek, a flood and a drift.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import frozen

from mermaid_rules.core.events import Event, Log
from mermaid_rules.core.state import Action, Agenda, Question, Seat, Task
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.values import evolve
from mermaid_rules.game import Game
from mermaid_rules.language.now import Now
from mermaid_rules.language.vocabulary import Name
from mermaid_rules.verify.moments import ends_round
from mermaid_rules.workbench.bearing.parts import Path, differences

_NO_VALUE: Final = object()
_Reader: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]
"""A name's function, and its arguments after the first."""


class Reading(NamedTuple):
    """A name of the claim language, such as `flooded`; or `p.column`, for one seat."""

    name: str
    seat: Seat | None


@frozen(eq=False)
class Deed:
    """One task, as it was done in one game."""

    task: Task[Any]
    action: Action | None
    """The answer, if the task is a question that had options."""
    now: Now[Any]
    """The round up to this task."""
    after: Now[Any]
    earlier: Mapping[Reading, Any]
    """The names' values at the end of the round before."""
    events: tuple[Event, ...]
    rules: tuple[str, ...]
    """Those that it told of; or if none, that of its question or its tag."""
    parent: "Deed | None"
    """The task of the same round that put this one on the agenda."""
    changes: Mapping[Reading, Any]
    """The new value of each name that it changed."""
    writes: tuple[tuple[Path, Any], ...]
    """Each part of the state that it changed, with what that was before."""

    @property
    def tag(self) -> tuple[str, ...]:
        """The one rule, if any, with which its code is tagged, whether or not it told of it."""
        return _only_tag(getattr(type(self.task), "run" if self.action is None else "answer"))

    @property
    def is_last(self) -> bool:
        """Whether the game is over after it."""
        return bool(self.after.state.is_over)


class Trace(NamedTuple):
    players: int
    deeds: list[Deed]


def trace(game: Game[Any], names: Mapping[str, Name], closing: tuple[type[Event], ...]) -> Trace:
    """`names` are those to watch, with `p.` before a player's."""
    players, deeds = len(game.start.scores()), list[Deed]()
    readings = [
        Reading(name, seat)
        for name in names
        for seat in (range(players) if name.startswith("p.") else [None])
    ]
    now, earlier = Now(1, game.start, game.start, ()), dict[Reading, Any]()
    readers = [_reader(names, each, earlier) for each in readings]
    known = _values(readers, now)
    parents: list[Deed | None] = [None] * len(game.start.agenda)
    for action, reached, events in game.steps():
        for task, answer, state, told, added in _tasks(now.state, action, events):
            after = now._replace(state=state, events=(*now.events, *told))
            writes = tuple(differences(evolve(now.state, agenda=state.agenda), state))
            is_idle = not (writes or told or state.is_over or state.is_stuck)
            fresh = known if is_idle else _values(readers, after)
            pairs = () if fresh == known else zip(readings, known, fresh, strict=True)
            changes = {each: new for each, old, new in pairs if new != old}
            rules = tuple(dict.fromkeys(e.rule for e in told)) or _silent_rules(task, answer)
            deed = Deed(task, answer, now, after, earlier, told, rules, parents[0], changes, writes)
            deeds.append(deed)
            now, known, parents = after, fresh, [deed] * added + parents[1:]
        if ends_round(reached, events, closing):
            now = Now(now.number + 1, reached, reached, ())
            earlier = dict(zip(readings, known, strict=True))
            readers = [_reader(names, each, earlier) for each in readings]
            known, parents = _values(readers, now), [None] * len(parents)
    return Trace(players, deeds)


def value(
    names: Mapping[str, Name], reading: Reading, now: Now[Any], earlier: Mapping[Reading, Any]
) -> Any:
    """A name's value in the middle of a round, where it may have none, as `tide` before a flip."""
    return _values([_reader(names, reading, earlier)], now)[0]


def _reader(names: Mapping[str, Name], reading: Reading, earlier: Mapping[Reading, Any]) -> _Reader:
    entry = names[reading.name]
    assert entry.read
    read, seat = entry.read, () if reading.seat is None else (reading.seat,)
    past = () if entry.start is None else (earlier.get(reading, entry.start),)
    if entry.needs == ("before",):  # It lags a round behind, and so would change with no task.
        return (lambda now, *rest: read(now._replace(before=now.state), *rest)), seat + past
    return read, seat + past


def _values(readers: Sequence[_Reader], now: Now[Any]) -> list[Any]:
    found = []
    for read, arguments in readers:
        try:
            found.append(read(now, *arguments))
        except Exception:
            found.append(_NO_VALUE)
    return found


def do(task: Any, action: Action | None, state: Any) -> tuple[Any, Agenda, Log]:
    """The state after one task, the tasks that it adds, and its events."""
    log = Log()
    after, added = task.run(state, log) if action is None else task.answer(state, action, log)
    return evolve(after, agenda=added + state.agenda[1:]), added, log


def _tasks(
    state: Any, action: Action, events: Sequence[Event]
) -> Iterator[tuple[Task[Any], Action | None, Any, tuple[Event, ...], int]]:
    """The tasks of a step that told `events`. An author's game tells of the move itself first."""
    done: list[tuple[Task[Any], Action | None, Any, Log, int]] = []
    while not done or not (state.is_over or state.is_stuck or _waits(state)):
        task, answer = state.agenda[0], None if done else action
        state, added, log = do(task, answer, state)
        done.append((task, answer, state, log, len(added)))
    move = events[: len(events) - sum(len(each[3]) for each in done)]
    for task, answer, state, log, count in done:
        yield task, answer, state, (*(() if answer is None else move), *log), count


def _waits(state: Any) -> bool:
    return isinstance(state.agenda[0], Question) and bool(state.agenda[0].options(state))


def _silent_rules(task: Task[Any], action: Action | None) -> tuple[str, ...]:
    if isinstance(task, Question):
        return () if action is None else (task.under,)
    return _only_tag(type(task).run)


@cache
def _only_tag(function: object) -> tuple[str, ...]:
    """A function with several tags does not show which of them was at work."""
    tags = {rule for rule, tagged in TAGGED if tagged is function}
    return tuple(tags) if len(tags) == 1 else ()
