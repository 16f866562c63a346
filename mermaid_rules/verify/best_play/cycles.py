"""Sound bounds on the values of positions that lead back to one another.

The values are the least solution of their equations, since endless play earns nothing. Value
iteration from zero stays below that solution. Any values that one more sweep would not raise lie
above it (Park induction), whatever end components there are. So an upper bound is guessed from the
lower one, and raised until it holds: optimistic value iteration. All sums are of whole numbers,
rounded down for the lower bound and up for the upper.

Where every value is 0 or 1 and no fork is a mean, the lower iteration computes the attractor.
"""

from collections.abc import Callable, Sequence
from math import inf, nextafter
from operator import itemgetter, mul
from typing import Any, Final, NamedTuple

from mermaid_rules.verify.best_play.forks import (
    MAX,
    MEAN,
    MIN,
    WORST_DRAWN,
    Bounds,
    Kind,
    Number,
    odds_of,
    ratio,
)

ONE: Final = 2**52
"""Values are counted in so many parts. Any chance is then exactly a `float`."""
_SETTLED: Final = ONE >> 40
"""The lower iteration stops once no value moves by more."""
_MARGIN: Final = ONE >> 34
"""How far above the lower bound the upper one is guessed."""
_NEAR: Final = ONE >> 20


class Equation(NamedTuple):
    """One position's value, in terms of others in its cycle, by number, and of known bounds."""

    kind: Kind
    terms: Sequence[int | Bounds]
    weights: Sequence[Any]


def solve_cycle(
    equations: Sequence[Equation], may_sweep: Callable[[], bool], is_chance: bool
) -> list[tuple[int, Bounds]]:
    """Each equation's number and bounds, in the order in which the lower bounds were reached.

    To play toward the best lower bound, and among equals toward the earliest, attains it.
    `may_sweep` is asked before each sweep. No known bound may be below zero.
    """
    system = _System(equations)
    size, exits = len(equations), system.exits
    low = [0] * size + [_parts(each.low, 0) for each in exits]
    ceilings = [_parts(each.high, 1) for each in exits]
    is_done = system.rise(low, 0, _SETTLED, may_sweep)
    if is_chance:
        system.raise_the_almost_sure(low)
    order = sorted(range(size), key=system.stamps.__getitem__)
    high, top = low[:size] + ceilings, max(ceilings, default=0)
    gap = max([most - least for least, most in zip(low[size:], ceilings, strict=True)], default=0)
    if gap > _NEAR:
        system.rise(high, 1, _SETTLED, may_sweep)
        gap = 0
    high[:size] = [value and min(top, value + gap + _MARGIN) for value in high[:size]]
    if not system.rise(high, 1, 0, may_sweep):
        high, is_done = [top] * size, False
    is_cut = not is_done or any(each.is_cut for each in exits)
    return [(n, _bounds(low[n], high[n], is_cut)) for n in order]


def rounded(low: Number, high: Number, is_cut: bool) -> Bounds:
    """Bounds that are no tighter, as floats: fractions of them would grow without end."""
    return _bounds(_parts(low, 0), _parts(high, 1), is_cut)


def _parts(value: Number, up: int) -> int:
    above, below = value.as_integer_ratio()
    return (above * ONE + up * (below - 1)) // below


def _bounds(low: int, high: int, is_cut: bool) -> Bounds:
    if low == high:
        return Bounds(exact := ratio(low, ONE), exact)
    if low >= 0 and high <= ONE:
        return Bounds(low / ONE, high / ONE, is_cut)
    return Bounds(nextafter(low / ONE, -inf), nextafter(high / ONE, inf), is_cut)


class _System:
    """The equations, over one list of values: their own, and then those of the exits."""

    def __init__(self, equations: Sequence[Equation]) -> None:
        self.exits: list[Bounds] = []
        self.stamps = [0] * len(equations)
        """When each value last rose."""
        self._clock = 0
        self._rows: list[tuple[int, Kind, Callable[[Any], Any], Sequence[Any], int]] = []
        for n, (kind, terms, weights) in enumerate(equations):
            places = []
            for term in terms:
                places.append(term if isinstance(term, int) else len(equations) + len(self.exits))
                if not isinstance(term, int):
                    self.exits.append(term)
            if len(places) == 1:  # An `itemgetter` of one place would give no tuple.
                kind, places = MAX, places * 2
            total = sum(odds_of(kind, weights, places)) if kind not in (MAX, MIN) else 0
            self._rows.append((n, kind, itemgetter(*places), weights, total))

    def rise(self, values: list[int], up: int, slack: int, may_sweep: Callable[[], bool]) -> bool:
        """Sweep until no value rises by more than `slack`. False if it was stopped before."""
        stamps = self.stamps
        while may_sweep():
            is_settled, clock = True, self._clock
            for n, kind, terms, weights, total in self._rows:
                if total:
                    odds = weights if kind is MEAN else odds_of(kind, weights, terms(values))
                    value = (sum(map(mul, odds, terms(values))) + up * (total - 1)) // total
                else:
                    value = max(terms(values)) if kind is MAX else min(terms(values))
                if (gain := value - values[n]) > 0:
                    values[n], stamps[n] = value, clock + n
                    if gain > slack:
                        is_settled = False
            self._clock += len(stamps)
            if is_settled:
                return True
        return False

    def raise_the_almost_sure(self, values: list[int]) -> None:
        """Iteration never quite reaches a chance of 1, so those positions are found by logic."""
        size = len(self._rows)
        kept = [value > ONE - _NEAR for value in values[:size]]
        exits = [value == ONE for value in values[size:]]
        while True:
            within, won, order = kept + exits, [False] * size + exits, list[int]()
            waiting, before = [row for row in self._rows if kept[row[0]]], -1
            while len(order) > before:
                before = len(order)
                for n, kind, terms, _, _ in waiting:
                    if (all if kind in (MIN, WORST_DRAWN) else any)(terms(won)) and (
                        kind is MAX or all(terms(within))
                    ):
                        won[n] = True
                        order.append(n)
                waiting = [row for row in waiting if not won[row[0]]]
            if not waiting:
                break
            kept = won[:size]
        for rank, n in enumerate(order):
            values[n], self.stamps[n] = ONE, self._clock + rank
