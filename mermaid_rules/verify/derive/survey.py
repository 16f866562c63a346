"""Notes, for each kind of task, all that the unrolled game can look like when that task is next."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.state import Task
from mermaid_rules.verify.derive import piles
from mermaid_rules.verify.derive.agenda import Due, Round
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling, no_collection
from mermaid_rules.verify.derive.values import Value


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
        self.stages: dict[Hashable, Stage] = {}
        self.told: list[list[Value]] = []
        """For each task, the events that it may tell."""
        self._listed: dict[int, tuple[Value, list[Task[Any]]]] = {}
        choices = Choices(m, engine, players, edition, list(edition.numbers.spec.rulings))
        self.start, waiting = choices.start(m)
        game = Unrolling(m, engine, self.start, waiting)
        with no_collection():
            while game.goes_on is not False:
                game.play(partial(_Noted, self))
        self.positions = [step.state for each in game.rounds for step in each.steps]
        """The states in which a question is answered."""
        self.actions = [action for each in game.decisions() for action in each.actions]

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

    def _do(self, due: Due, state: Value) -> list[Value]:
        self._survey.note(due, state, self._waiting)
        events = self.machine.events
        told = len(events)
        try:
            return super()._do(due, state)
        finally:
            self._survey.told.append([event for _, event in events[told:]])
