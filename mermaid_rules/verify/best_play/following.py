"""Checks a strategy: the plain engine plays every game in which the seat follows it by sight."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from mermaid_rules.core.state import CHANCE
from mermaid_rules.verify.best_play.analysis import Analysis
from mermaid_rules.verify.best_play.arena import Step, World, worlds_of
from mermaid_rules.verify.best_play.forks import MEAN, MIN, Bounds, Fork, Number
from mermaid_rules.verify.best_play.search import Search
from mermaid_rules.verify.best_play.strategy import End, Graph, Node


class _Place(NamedTuple):
    """The game as it truly stands, and the node at which the seat believes itself."""

    world: World
    node: int


class _Following:
    """A game in which the seat has no choice left, and so nothing is hidden from whoever has."""

    is_chance = True

    def __init__(self, analysis: Analysis, graph: Graph) -> None:
        self._plain, self._graph = analysis.plain, graph
        self._has_odds = isinstance(self._plain.opposition, tuple)

    def root(self) -> Fork:
        forks: list[Any] = []
        for first, to in self._graph.starts:
            if isinstance(first, int):
                forks.append(first)
                continue
            worlds, weights = zip(*worlds_of(first), strict=True)
            places = [self._place(world, to) for world in worlds]
            forks.append(Fork(MEAN, places, weights) if self._has_odds else Fork(MIN, places))
        return Fork(MIN, forks)

    def key(self, position: _Place) -> Hashable:
        return self._plain.identity(position.world), position.node

    def size(self, key: Any) -> int:
        return self._plain.size(key[0])

    def expand(self, position: _Place) -> Fork | Number:
        plain, world, node = self._plain, position.world, self._graph.nodes[position.node]
        if plain.is_friendly(world):
            if node.pick not in world.state.legal_actions():
                return 0
            return Fork(MIN, [self._after(node, step) for step in plain.steps(world, node.pick)])
        steps = plain.steps(world)
        places = [self._after(node, step) for step in steps]
        if self._has_odds or (world.state.actor is CHANCE and plain.opposition != "sure"):
            return Fork(MEAN, places, [int(step.weight) for step in steps])
        return Fork(MIN, places)

    def _after(self, node: Node, step: Step) -> _Place | int:
        """The seat takes the edge that fits its redacted events and its view."""
        seen = self._plain.classes([step, *[edge.steps[0] for edge in node.edges]])[0]
        to = next((edge.to for edge in node.edges if seen[-1] is edge.steps[0]), None)
        return self._place(step.result, to)

    def _place(self, world: World, to: End) -> _Place | int:
        if isinstance(world.history, int):
            return world.history
        return _Place(world, to) if isinstance(to, int) else 0


def followed(analysis: Analysis, graph: Graph) -> Bounds:
    """What a strategy secures. A game that leaves the graph counts as lost."""
    following, spare = _Following(analysis, graph), analysis.spare
    spare.steps = max(spare.whole, 50 * len(graph.nodes))
    return Search(following, spare).bounds(following.root())
