"""Expectiminimax with a transposition table, for games that may have cycles.

It goes depth first, and leaves a fork as soon as one branch settles it. Between the positions that
it keeps, it prunes by alpha and beta, so the table holds only whole values. Positions that lead
back to one another are found as in Tarjan's algorithm, and solved together by `cycles`. A position
beyond a limit counts as anything from 0 to 1, so a search that stops early still gives bounds.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import inf
from typing import Any, Final, Protocol

from mermaid_rules.verify.best_play.cycles import Equation, rounded, solve_cycle
from mermaid_rules.verify.best_play.forks import MAX, MIN, Bounds, Fork, Kind, Number, mean, odds_of
from mermaid_rules.verify.best_play.limits import Allowance, Lack

_ENTRY: Final = 140
"""The bytes counted for a position's value and its place in the table, beside its key."""
_FRACTION: Final = 80
"""The further bytes counted for a fraction."""
_OPEN: Final = 2500
"""The bytes counted for a position until its value is known."""
_SWEPT: Final = 64
"""So many equations take as long to sweep as the engine takes to play a step."""
_FREE_SWEEPS: Final = 20
"""A cycle gets so many sweeps even when the budget is spent."""
_LOST, _WON, _ANY = Bounds(0, 0), Bounds(1, 1), Bounds(0, 1, is_cut=True)


class Unbounded(Exception):
    """A score has no bounds: the search came to a limit, or to a cycle with scores below zero."""

    def __init__(self, lack: Lack | None) -> None:
        self.lack = lack


class Positions(Protocol):
    """A game, as the search needs it."""

    is_chance: bool
    """Whether every value lies from 0 to 1."""

    def key(self, position: Any) -> Hashable | None:
        """Equal only for positions of equal value; `None` for one that is not worth keeping."""

    def size(self, key: Any) -> int:
        """The bytes that it takes to keep a key."""

    def expand(self, position: Any) -> Fork | Number | None:
        """What follows a position; or its value; or `None` if that is beyond a limit."""


class _Node:
    """A fork whose value is being worked out."""

    __slots__ = (
        "alpha", "beta", "bounds", "branches", "depth", "fork", "height", "index", "key", "link",
        "terms",
    )  # fmt: skip

    def __init__(self, fork: Fork, key: Hashable, depth: float, index: int, height: int) -> None:
        self.fork, self.key, self.depth, self.height = fork, key, depth, height
        self.branches: Iterator[Any] = iter(fork.branches)
        self.index = self.link = index
        self.terms: list[Any] = []
        """For each branch so far, its `Bounds`; or its node, if that waits for a cycle."""
        self.bounds: Bounds | None = None
        self.alpha: Number = -inf
        self.beta: Number = inf
        """Its value matters to the forks above it only as far as it lies between these."""

    def is_left_after(self, found: Bounds) -> bool:
        """Note a branch of a choice. True if the forks above would not let play come to it."""
        if self.fork.kind is MAX:
            self.alpha = max(self.alpha, found.low)
        else:
            self.beta = min(self.beta, found.high)
        return self.alpha >= self.beta


class Search:
    """The values of a game's positions. What one question finds serves the next."""

    def __init__(self, positions: Positions, allowance: Allowance) -> None:
        self._positions, self._allowance = positions, allowance
        self._table: dict[Hashable, Any] = {}
        """For each key, its node while that is open; and then its number, which is its rank."""
        self._low: list[Number] = []
        self._high: list[Number] = []
        self._cut: dict[Hashable, tuple[float, Bounds]] = {}
        """The positions that were not searched to the end, each with the depth that it had."""
        self._held = self._held_by_cut = 0

    def rank(self, branch: Any) -> int:
        """Of several moves with the best lower bound, that with the least rank makes progress."""
        if isinstance(branch, Fork):
            return max(map(self.rank, branch.branches))
        key = self._positions.key(branch) if isinstance(branch, tuple) else None
        return -1 if key is None else self._table.get(key, len(self._low))

    def forget(self, everything: bool = False) -> None:
        """Give back the memory of the positions that were not searched to the end, or of all."""
        self._cut.clear()
        self._allowance.room += self._held_by_cut
        self._held_by_cut = 0
        if everything:
            self._allowance.room += self._held
            self._table, self._low, self._high, self._held = {}, [], [], 0

    def bounds(
        self, branch: Any, depth: float = inf, hasty: Kind | None = None, above: Number = -inf
    ) -> Bounds:
        """The value of a number, a position or a fork.

        No line is followed through more than `depth` positions that have a key and are not solved.
        A fork of the `hasty` kind is left at its first branch that may settle it, which is much
        quicker, and costs nothing of one bound: the lower for `MIN`, and the upper for `MAX`.
        If the value is not `above` so much, the bounds may say no more than that.
        """
        allowance, waiting = self._allowance, list[_Node]()
        path, opened = [_Node(Fork(MAX, (branch,)), None, depth, 0, 0)], 0
        found: Any = None
        is_chance, path[0].alpha = self._positions.is_chance, above
        while True:
            node = path[-1]
            if found is not None:
                node.terms.append(found)
                kind = node.fork.kind
                if (kind is MAX or kind is MIN) and type(found) is Bounds:
                    is_settled = is_chance and _settles(found, kind, kind is hasty)
                    if is_settled or node.is_left_after(found):
                        node.terms, node.branches = [found], iter(())
            if (branch := next(node.branches, None)) is None:
                found = self._finish(path.pop(), waiting)
                if not path:
                    return found  # type: ignore[no-any-return]
                path[-1].link = min(path[-1].link, node.link)
                continue
            found, key = (branch, None) if type(branch) is Fork else self._meet(branch, node)
            if type(found) is Fork:
                opened += 1
                depth = node.depth - (key is not None)
                path.append(_Node(found, key, depth, opened, len(waiting)))
                allowance.room -= _OPEN
                if key is not None:
                    self._table[key] = path[-1]
                elif node.fork.kind is MAX or node.fork.kind is MIN:
                    path[-1].alpha, path[-1].beta = node.alpha, node.beta
                found = None

    def _meet(self, branch: Any, parent: _Node) -> tuple[Bounds | _Node | Fork, Hashable]:
        """What is known of a number or a position; or else its fork, and its key."""
        if not isinstance(branch, tuple):
            return _exactly(branch), None
        if (key := self._positions.key(branch)) is not None:
            if type(seen := self._table.get(key)) is int:
                low, high = self._low[seen], self._high[seen]
                return _exactly(low) if low is high else Bounds(low, high), None
            if seen is not None:
                parent.link = min(parent.link, seen.index)
                return seen, None
            if self._cut and (cut := self._cut.get(key)) and cut[0] >= parent.depth - 1:
                return cut[1], None
        is_beyond = (parent.depth <= 0 and key is not None) or self._allowance.lack
        found = None if is_beyond else self._positions.expand(branch)
        if found is None and not self._positions.is_chance:
            raise Unbounded(self._allowance.lack)
        if found is None:
            return _ANY, None
        return (found, key) if isinstance(found, Fork) else (_exactly(found), None)

    def _finish(self, node: _Node, waiting: list[_Node]) -> Bounds | _Node:
        """Close a node whose branches are done, with any cycle of which it was the first."""
        if _Node in map(type, node.terms):
            waiting.append(node)
        else:
            self._close(node, _combined(node.fork, node.terms))
        if node.link == node.index and len(waiting) > node.height:
            self._solve(waiting[node.height :])
            del waiting[node.height :]
        return node.bounds or node

    def _solve(self, nodes: list[_Node]) -> None:
        places = {node: n for n, node in enumerate(nodes)}
        equations = [
            Equation(
                node.fork.kind,
                [(t.bounds or places[t]) if type(t) is _Node else t for t in node.terms],
                node.fork.weights,
            )
            for node in nodes
        ]
        allowance, is_chance, sweeps = self._allowance, self._positions.is_chance, 0
        exits = (term for each in equations for term in each.terms if isinstance(term, Bounds))
        if not is_chance and any(each.low < 0 for each in exits):
            raise Unbounded(None)

        def may_sweep() -> bool:
            nonlocal sweeps
            sweeps += 1
            allowance.steps -= len(nodes) // _SWEPT + 1
            return sweeps <= _FREE_SWEEPS or allowance.steps > allowance.reserve

        for n, bounds in solve_cycle(equations, may_sweep, is_chance):
            self._close(nodes[n], bounds)

    def _close(self, node: _Node, bounds: Bounds) -> None:
        low, high, is_cut = bounds
        if low is high or low == high:
            bounds, high, is_cut = _exactly(low), low, False
        node.bounds, node.terms, key = bounds, [], node.key
        if node.index:
            self._allowance.room += _OPEN
        if key is None:
            return
        size = _ENTRY + self._positions.size(key) + _FRACTION * (type(low) is Fraction)
        if is_cut:
            del self._table[key]
            size *= key not in self._cut
            self._cut[key] = node.depth, bounds
            self._held_by_cut += size
        else:
            self._table[key] = len(self._low)
            self._low.append(low)
            self._high.append(high)
            self._held += size
        self._allowance.room -= size


def _settles(found: Bounds, kind: Kind, is_hasty: bool) -> bool:
    if is_hasty and found.is_cut:
        return found.high == 1 if kind is MAX else found.low == 0
    return found is (_WON if kind is MAX else _LOST)


def _exactly(value: Number) -> Bounds:
    if type(value) is float or (type(value) is Fraction and value.denominator == 1):
        value = mean([value], [1])
    if type(value) is int and 0 <= value <= 1:
        return _WON if value else _LOST
    return Bounds(value, value)


def _combined(fork: Fork, terms: list[Bounds]) -> Bounds:
    if len(terms) == 1:
        return terms[0]
    lows, highs, cuts = zip(*terms, strict=True)
    if fork.kind is MAX or fork.kind is MIN:
        best = max if fork.kind is MAX else min
        low = best(lows)
        return Bounds(low, low if lows == highs else best(highs), any(cuts))
    low = mean(lows, odds_of(fork.kind, fork.weights, lows))
    if lows == highs:
        return Bounds(low, low)
    high = mean(highs, odds_of(fork.kind, fork.weights, highs))
    is_rounded = float in map(type, lows + highs)
    return rounded(low, high, any(cuts)) if is_rounded else Bounds(low, high, any(cuts))
