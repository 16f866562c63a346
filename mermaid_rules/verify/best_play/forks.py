"""What a game looks like to the search: forks whose branches end in numbers."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from math import lcm, prod
from typing import Any, Final, NamedTuple, TypeAlias

Number: TypeAlias = int | Fraction | float
"""A value. A `float` is one end of an interval, and counts as the fraction that it equals."""


class Kind(Enum):
    """How a fork's value follows from those of its branches."""

    MAX = "max"
    MIN = "min"
    MEAN = "mean"
    BEST_DRAWN = "best drawn"
    """Chance draws one branch from each of several groups, and the greatest counts."""
    WORST_DRAWN = "worst drawn"


MAX: Final = Kind.MAX
MIN: Final = Kind.MIN
MEAN: Final = Kind.MEAN
BEST_DRAWN: Final = Kind.BEST_DRAWN
WORST_DRAWN: Final = Kind.WORST_DRAWN


class Fork(NamedTuple):
    """One of several branches comes next. Each is a number, a position, or another fork."""

    kind: Kind
    branches: Iterable[Any]
    """They may be worked out one by one, and so be good for one reading only."""
    weights: Sequence[Any] = ()
    """For a mean: each branch's odds, out of their sum. For draws: its group and its odds."""


class Bounds(NamedTuple):
    """The least and the most that a value can be."""

    low: Number
    high: Number
    is_cut: bool = False
    """Whether they are apart because part of the game went unsearched, and not only by rounding."""


def mean(values: Sequence[Number], weights: Sequence[int]) -> int | Fraction:
    """A weighted mean, exactly."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*[below for _, below in ratios])
    total = sum([n * a * (common // b) for n, (a, b) in zip(weights, ratios, strict=True)])
    return ratio(total, common * sum(weights))


def odds_of(kind: Kind, weights: Sequence[Any], values: Sequence[Number]) -> Sequence[int]:
    """The odds with which each branch of a mean, or of draws, is the one that counts."""
    if kind is MEAN:
        return weights
    left, odds = dict[int, int](), [0] * len(values)
    for group, n in weights:
        left[group] = left.get(group, 0) + n
    # A branch counts if it is drawn, and no group gives one that comes earlier in this order.
    for at in sorted(range(len(values)), key=values.__getitem__, reverse=kind is BEST_DRAWN):
        group, n = weights[at]
        odds[at] = prod(left.values()) // left[group] * n
        left[group] -= n
        if not left[group]:
            break
    return odds


def ratio(above: int, below: int) -> int | Fraction:
    """A quotient. A whole one is an `int`, which is far quicker to compare."""
    return Fraction(above, below) if above % below else above // below


def whole_weights(odds: Sequence[int | Fraction]) -> list[int]:
    """Whole numbers in the same proportions."""
    common = lcm(*[each.denominator for each in odds])
    return [each.numerator * (common // each.denominator) for each in odds]
