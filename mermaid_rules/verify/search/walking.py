"""The search itself: every state with every history, in the order of the rounds."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Final, Literal, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import State
from mermaid_rules.define.mistakes import raise_after
from mermaid_rules.game import Game
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.runtime.lending import Lender
from mermaid_rules.verify.past import Past
from mermaid_rules.verify.search.graph import CutOff, Graph
from mermaid_rules.verify.search.watching import Forgotten, Goal, History, Recall, Watcher

_MARK: Final = 140
"""The bytes counted for each mark that a state has been reached with some history."""
_HISTORY: Final = 450
"""The bytes counted for a history, beside `_ITEM` for each thing that it lists."""
_ITEM: Final = 40
_REVISITS: Final = 4
"""A step that the engine has played is far cheaper to follow again: so many count as one."""
_WITHIN, _ENDING, _STARTING = range(3)
"""How a state is reached: within a round, as its end, or as the start of the next."""
_NONE: Final = -1
"""In place of a node or a step, at a game's start."""


class Space(NamedTuple):
    """The games to search, and the bytes that a search of them may hold."""

    key: Hashable
    """Equal for spaces that have the same games."""
    starts: Callable[[], Iterable[State]]
    closing: tuple[type[Event], ...]
    vocabulary: Vocabulary
    players: int
    memory: int
    past: Past | None = None
    """If given, the games are those that continue it, and its own rounds are left to the caller."""


class Findings(NamedTuple):
    """What a search has seen."""

    game: Game[Any] | None
    """A game that reaches the goal, with the greatest value found, in the fewest rounds."""
    value: int | None
    states: int
    """How many different states it reached."""
    rounds: int
    """Every game has been followed for so many rounds."""
    stop: Literal["found", "complete", "memory", "budget"]
    """Why it ended. Only a search that is `complete` has seen every game."""


class _Session(NamedTuple):
    """A graph, with the latest passes for a greatest value: one answers every probe."""

    graph: Graph
    passes: dict[tuple[Goal, int], Findings]


_SESSIONS: Final = Lender[_Session](spare=1)


def explore(space: Space, goal: Goal, steps: int) -> Findings:
    """Search for a goal, playing about so many steps at most.

    Half of the memory is for the graph, which is kept for the next goal in the same space.
    """

    def begin() -> _Session:
        _SESSIONS.clear()  # Or the last graph would be held beside this one.
        opening = space.past.game if space.past else None
        starts = [opening.state] if opening else space.starts()
        return _Session(Graph(starts, space.closing, space.memory // 2, opening), {})

    try:
        with _SESSIONS.lend((space.key, space.memory), begin) as (graph, passes):
            if (found := passes.get((goal, steps))) is None:
                found = _walk(graph, space, goal, steps)
                if goal.value:
                    for stale in [key for key in passes if key[0] != goal]:
                        del passes[stale]
                    passes[goal, steps] = found
            return found
    except CutOff as cut:
        return Findings(None, None, 0, 0, cut.limit)


def _walk(graph: Graph, space: Space, goal: Goal, steps: int) -> Findings:
    recall = Recall.least(goal)
    while True:
        watcher = Watcher(graph, space.vocabulary, space.players, goal, recall, space.past)
        try:
            return _Walk(graph, watcher, space.memory // 2, steps).run(goal.value is None)
        except Forgotten as error:
            recall = recall.more(error.lacking)


class _Walk:
    """One pass. A node is a state with a history, and remembers the step that first led to it."""

    def __init__(self, graph: Graph, watcher: Watcher, memory: int, steps: int) -> None:
        self._graph, self._watcher, self._room, self._most = graph, watcher, memory, steps
        self._revisits = steps * _REVISITS
        self._marks: set[int] = set()
        self._reached = bytearray()
        self._histories: list[History] = []
        self._numbers: dict[History, int] = {}
        self._state, self._history = array("i"), array("i")
        self._parent, self._step = array("i"), array("i")
        self._best: tuple[int, int, int] | None = None
        """The greatest value so far, and the node and the step that reach it."""

    def run(self, first_only: bool) -> Findings:
        rounds, stop = 0, "complete"
        try:
            waiting = array("i")
            for state in self._graph.starts:
                history = self._watcher.start(state)
                self._enter(waiting, _STARTING, state, history, _NONE, _NONE)
                if not self._graph.state(state).legal_actions():  # Its one round has no steps.
                    self._end_round(history, state, waiting[-1], _NONE)
            while waiting:
                waiting = self._round(waiting, first_only)
                if first_only and self._best:
                    stop = "found"
                    break
                rounds += 1
        except CutOff as cut:
            stop = cut.limit
        value, game = None, None
        if self._best:
            value, game = self._best[0], self._graph.game(*self._path(*self._best[1:]))
        return Findings(game, value, self._reached.count(1), rounds, stop)  # type: ignore[arg-type]

    def _round(self, nodes: "array[int]", first_only: bool) -> "array[int]":
        """Play one round on from these nodes. Gives the new nodes at which the next one starts."""
        graph, watcher, onward = self._graph, self._watcher, array("i")
        for node in nodes:  # It grows, by the nodes within the round.
            history = self._histories[self._history[node]]
            steps = graph.steps(self._state[node], self._most)
            self._revisits -= len(steps)
            if self._revisits < 0:
                raise CutOff("budget")
            for step in steps:
                state, label = graph.targets[step], graph.labels[step]
                after = watcher.step(history, label)
                if not label & 1:
                    self._enter(nodes, _WITHIN, state, after, node, step)
                elif self._mark(_ENDING, state, after) is not None:
                    after = self._end_round(after, state, node, step)
                    if first_only and self._best:
                        return onward
                    self._enter(onward, _STARTING, state, after, node, step)
        return onward

    def _end_round(self, history: History, state: int, node: int, step: int) -> History:
        try:
            value, history = self._watcher.end_round(history, state)
        except Exception as error:
            raise_after(error, self._graph.actions(*self._path(node, step)))
        if value is not None and (self._best is None or value > self._best[0]):
            self._best = value, node, step
        return history

    def _enter(
        self, queue: "array[int]", how: int, state: int, history: History, parent: int, step: int
    ) -> None:
        if (number := self._mark(how, state, history)) is not None:
            queue.append(len(self._state))
            self._state.append(state)
            self._history.append(number)
            self._parent.append(parent)
            self._step.append(step)

    def _mark(self, how: int, state: int, history: History) -> int | None:
        """The history's number, or `None` if the state has been reached in this way before."""
        if (number := self._numbers.get(history)) is None:
            number = self._numbers[history] = len(self._histories)
            self._histories.append(history)
            items = len(history.memory) + len(history.recalled) + len(history.labels)
            self._room -= _HISTORY + _ITEM * items
        if (mark := (number << 33) + 3 * state + how) in self._marks:
            return None
        self._room -= _MARK
        if self._room < 0:
            raise CutOff("memory")
        self._marks.add(mark)
        if state >= len(self._reached):
            self._reached += bytes(state + 1 - len(self._reached))
        self._reached[state] = 1
        return number

    def _path(self, node: int, last: int) -> tuple[int, list[int]]:
        """The start, and the steps from it, that lead to a node and then take one more."""
        steps = [] if last == _NONE else [last]
        while self._parent[node] != _NONE:
            steps.append(self._step[node])
            node = self._parent[node]
        return self._state[node], steps[::-1]
