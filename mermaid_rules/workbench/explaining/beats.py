"""Cuts a legal game wherever one thing has happened, and the next has not.

One step of the engine does every task up to the next question: a trek, then the flood, then the
rip current. Here those tasks are run again one by one, for the tables that lie between them.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mermaid_rules.core.events import Event, Log
from mermaid_rules.core.state import Action, Deadlock, Question, State
from mermaid_rules.core.values import evolve
from mermaid_rules.core.wording import MALFORMED
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import is_authored
from mermaid_rules.define.picture import Interlude
from mermaid_rules.formats.records import Replay
from mermaid_rules.workbench.explaining.teller import teller_of
from mermaid_rules.workbench.scenes import Played, steps_by_scene


class Table(NamedTuple):
    """A state, and all that has happened in its round so far. Round 1 has the set-up too."""

    state: State
    so_far: tuple[Event, ...]


class Beat(NamedTuple):
    """What one task tells, and the tables on either side of it."""

    scene: int
    action: int
    """Which of its scene's actions it follows from."""
    events: tuple[Event, ...]
    before: Table
    after: Table
    """The silent tasks that follow are done too."""


def beats_of(definition: Definition[Any], replay: Replay[Any]) -> list[Beat]:
    """All that is told after the set-up. A scene's last beat ends with the scene."""
    setup, *rounds = steps_by_scene(definition, replay)
    table = Table(replay.scenes[0].state, tuple(e for _, _, events in setup for e in events))
    beats = []
    for number, (scene, steps) in enumerate(zip(replay.scenes[1:], rounds, strict=False), 1):
        beats += _scene(definition, number, table, steps, scene.events)
        table = Table(scene.state, ())
    return beats


def _scene(
    definition: Definition[Any],
    number: int,
    table: Table,
    steps: Sequence[Played],
    noted: Sequence[object],
) -> list[Beat]:
    """A minor event is told only if the record has `noted` it: a referee supplies the others."""
    is_minor = teller_of(definition).is_minor
    beats: list[Beat] = []
    for index, step in enumerate(steps):
        for state, events in _pieces(definition, table.state, *step):
            before, table = table, Table(state, table.so_far + events)
            known = (e for e in events if not is_minor(e) or e in noted)
            told = tuple(filter(definition.is_told, known))
            if beats and beats[-1].action == index and all(map(is_minor, told)):
                beats[-1] = beats[-1]._replace(events=beats[-1].events + told, after=table)
            elif told:
                beats.append(Beat(number, index, told, before, table))
    return [*beats[:-1], beats[-1]._replace(after=table)] if beats else []


def _pieces(
    definition: Definition[Any], start: State, action: Action, end: State, told: tuple[Event, ...]
) -> list[tuple[State, tuple[Event, ...]]]:
    """Each task of a step, with the state that it left; or else the step as a whole.

    An author's own picture is promised only the states that a game stops in.
    """
    if is_authored(definition.svg) or is_authored(definition.draw):
        return [(end, told)]
    (state, _), *later = _tasks(start, action)
    later_events = sum(len(events) for _, events in later)
    pieces = [(state, told[: len(told) - later_events]), *later]  # With any `Played`.
    try:
        for state, _ in pieces:
            state.scores()
    except (*MALFORMED, LookupError):  # A table that is half dealt may have no scores yet.
        return [(end, told)]
    return [*pieces[:-1], (end, pieces[-1][1])]


def _tasks(state: State, action: Action) -> Iterator[tuple[State, tuple[Event, ...]]]:
    agenda: tuple[Any, ...] = state.agenda
    state, tasks = agenda[0].answer(state, action, log := Log())
    while True:
        yield evolve(state, agenda=(Interlude(),), _options=()), tuple(log)
        if not (agenda := tasks + agenda[1:]):
            return
        task = agenda[0]
        if isinstance(task, Deadlock) or (isinstance(task, Question) and task.options(state)):
            return
        state, tasks = task.run(state, log := Log())
