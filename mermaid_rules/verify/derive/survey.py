"""Notes, for each kind of task, all that the unrolled game can look like when that task is next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.state import Task
from mermaid_rules.verify.derive import calls, piles
from mermaid_rules.verify.derive.agenda import Due, Round
from mermaid_rules.verify.derive.games import MOST_ROUNDS
from mermaid_rules.verify.derive.loosening import loosened
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling, no_collection
from mermaid_rules.verify.derive.values import Value
from mermaid_rules.verify.logic.circuit import TooLarge


class Stage:
    """The moments at which a task of one class, for one seat, heads the agenda."""

    def __init__(self) -> None:
        self.tasks: dict[Task[Any], None] = {}
        self.states: list[Value] = []
        self.behind: Counter[Task[Any]] = Counter()
        """The most copies of each task that can be waiting behind the first."""

    def __str__(self) -> str:
        return type(next(iter(self.tasks))).__name__


class Survey:
    """Every game for a player count, under every reading. Each moment of each is in some stage."""

    def __init__(self, engine: Engine, players: int, edition: Edition[Any, Any]) -> None:
        self.machine = m = Machine(watches=False)
        self.stages: dict[tuple[type, object], Stage] = {}
        self._told: list[list[Value]] = []
        self._heard: dict[tuple[type, ...], list[Value]] = {}
        self._listed: dict[int, tuple[Value, list[Task[Any]]]] = {}
        choices = Choices(m, engine, players, edition, list(edition.numbers.spec.rulings))
        self.start, waiting = choices.start(m)
        self._game = Unrolling(m, engine, self.start, waiting)
        with no_collection():
            while self._game.goes_on is not False:
                if len(self._game.rounds) == MOST_ROUNDS:  # A derived game need not end.
                    raise TooLarge
                self._game.play(partial(_Noted, self))
        if not self.stages:
            raise RuntimeError("no task of the game was noted, so nothing may be proved of it")

    @cached_property
    def position(self) -> Value:
        """Any state in which a question is answered."""
        return self._any_of([step.state for each in self._game.rounds for step in each.steps])

    @cached_property
    def action(self) -> Value:
        """Any answer."""
        return self._any_of([action for each in self._game.decisions() for action in each.actions])

    def heard(self, kinds: tuple[type, ...]) -> list[Value]:
        """Any event of these classes, as many times as one task can tell such an event."""
        if kinds not in self._heard:
            told = [[e for e in t if calls.is_instance(e, kinds) is not False] for t in self._told]
            every = [event for events in told for event in events]
            self._heard[kinds] = [self._any_of(every)] * max(map(len, told)) if every else []
        return self._heard[kinds]

    def _any_of(self, values: Sequence[Value]) -> Value:
        return loosened(self.machine.graph, values, self.machine.graph)

    def note(self, due: Due, state: Value, waiting: Iterable[Due]) -> None:
        others = [other.task for other in waiting if not due.path.excludes(other.path)]
        behind = Counter(task for other in others for task in self._tasks(other))
        for task in self._tasks(due.task):
            stage = self.stages.setdefault((type(task), getattr(task, "seat", None)), Stage())
            stage.tasks[task] = None
            if not stage.states or stage.states[-1] is not state:
                stage.states.append(state)
            stage.behind |= behind

    def _tasks(self, task: Value) -> list[Task[Any]]:
        if id(task) not in self._listed:
            self._listed[id(task)] = task, [plain for _, plain in piles.listed(task)]
        return self._listed[id(task)][1]


class _Noted(Round):
    def __init__(self, survey: Survey, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._survey = survey

    def do(self, due: Due, state: Value) -> list[Value]:
        self._survey.note(due, state, self._waiting)
        events = self.machine.events
        told = len(events)
        try:
            return super().do(due, state)
        finally:
            self._survey._told.append([event for _, event in events[told:]])
