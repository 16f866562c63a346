"""A strategy, or a counter-strategy, as a graph over the plain engine's steps.

The search says what each move is worth. The graph's positions forget nothing, and each edge is one
thing that the seat may see next, so a player can follow it from views alone.
"""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

from mermaid_rules.core.state import Action
from mermaid_rules.verify.best_play.analysis import Analysis
from mermaid_rules.verify.best_play.arena import Position, Step
from mermaid_rules.verify.best_play.forks import Bounds, Fork

T = TypeVar("T")
End: TypeAlias = int | Literal["reached", "missed"] | None
"""A node's number; or how the game has gone for the target; or `None`, beyond `MOST_NODES`."""

MOST_NODES: Final = 2000
"""A graph is built breadth first, and stops at so many nodes."""


class Edge(NamedTuple):
    """Steps that look alike to the seat."""

    steps: Sequence[Step]
    to: End


class Node(NamedTuple):
    """A position, and what may come next. With no edge, the target is out of reach."""

    position: Position
    edges: Sequence[Edge]
    pick: Action | None = None
    """In a strategy: the seat's pick, or a helpful other's."""
    value: Bounds | None = None
    """What that pick is worth."""


class Graph(NamedTuple):
    """A strategy has every step of the others. A counter-strategy has every pick of the seat's."""

    is_counter: bool
    starts: Sequence[tuple[Position | int, End]]
    nodes: Sequence[Node]

    @property
    def is_complete(self) -> bool:
        ends = [to for _, to in self.starts] + [e.to for node in self.nodes for e in node.edges]
        return None not in ends


class _OutOfWork(Exception):
    """The work allowed for a graph is spent."""


def build(analysis: Analysis, is_counter: bool) -> Graph:
    """The graph of a problem that has been solved."""
    analysis.begin_recalling()
    return _Builder(analysis, is_counter).build()


class _Builder:
    def __init__(self, analysis: Analysis, is_counter: bool) -> None:
        self._analysis, self._plain, self._is_counter = analysis, analysis.plain, is_counter
        self._numbers: dict[Hashable, int] = {}
        self._positions: list[Position] = []

    def build(self) -> Graph:
        starts, nodes = list[tuple[Position | int, End]](), list[Node]()
        try:
            firsts = self._analysis.outset.positions
            firsts = [self._reply(firsts, firsts)] if self._is_counter else firsts
            starts = [(first, self._end(first)) for first in firsts]
            for position in self._positions:  # It grows.
                nodes.append(self._counter(position) if self._is_counter else self._node(position))
        except _OutOfWork:
            pass

        def listed(to: End) -> End:
            return None if isinstance(to, int) and to >= len(nodes) else to

        return Graph(
            self._is_counter,
            [(first, listed(to)) for first, to in starts] or [(0, None)],
            [n._replace(edges=[Edge(e.steps, listed(e.to)) for e in n.edges]) for n in nodes],
        )

    def _node(self, position: Position) -> Node:
        plain = self._plain
        pick, value = self._best(position) if plain.is_friendly(position) else (None, None)
        if value and value.high == 0:
            return Node(position, (), None, value)
        classes = plain.classes(plain.steps(position, pick))
        return Node(position, [self._edge(steps) for steps in classes], pick, value)

    def _best(self, position: Position) -> tuple[Action | None, Bounds]:
        options = self._plain.options(position)
        branches = [self._plain.after(position, action) for action in options]
        if not options:
            return None, Bounds(0, 0)
        found = [self._analysis.recalled(branch, anew=False) for branch in branches]
        best, *others = order = sorted(
            range(len(found)), key=lambda n: (-found[n][0].low, found[n][1])
        )
        value = found[best][0]
        for n in order:
            if found[n][0].is_cut and found[n][0].high > value.low:
                above = value.low if n in others else -inf
                bounds, _ = self._analysis.recalled(branches[n], anew=True, above=above)
                if bounds.is_cut and bounds.high > above:
                    raise _OutOfWork
                if bounds.low > above:
                    best, value = n, bounds
        return options[best], value

    def _counter(self, position: Position) -> Node:
        plain, edges = self._plain, []
        for pick in plain.options(position) if plain.is_friendly(position) else [None]:
            classes = plain.classes(plain.steps(position, pick))
            edges.append(self._edge(self._reply(classes, [*map(plain.branch, classes)])))
        return Node(position, edges)

    def _reply(self, options: Sequence[T], branches: Sequence[Any]) -> T:
        """The first option whose branch the seat loses."""
        if len(options) == 1:
            return options[0]
        for anew in (False, True):
            for option, branch in zip(options, branches, strict=True):
                if self._analysis.recalled(branch, anew)[0].high == 0:
                    return option
        raise _OutOfWork

    def _edge(self, steps: Sequence[Step]) -> Edge:
        return Edge(steps, self._end(self._plain.branch(steps)))

    def _end(self, branch: Any) -> End:
        if isinstance(branch, Fork):  # Some of its worlds are settled, and the others play on.
            *paid, last = branch.branches
            branch = min(*paid, last) if isinstance(last, int) else last
        if isinstance(branch, int):
            return "reached" if branch else "missed"
        key = self._plain.key(branch)
        if key not in self._numbers and len(self._positions) < MOST_NODES:
            self._numbers[key] = len(self._positions)
            self._positions.append(branch)
        return self._numbers.get(key)
