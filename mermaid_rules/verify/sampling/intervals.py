"""Confidence intervals that stay honest for rare events, and for numbers that seldom vary."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count, pairwise
from typing import Final, NamedTuple, TypeAlias

from mermaid_rules.verify.sampling.estimates import CONFIDENCE, Estimate

Counts: TypeAlias = Mapping[int, int] | Mapping[Fraction, int]
"""In how many games each value came up."""

_FEW: Final = 10
"""A number seldom varies if fewer games than this differ from its commonest value."""
_LEAP: Final = 10
"""Such a number may yet leap at least so far."""
_CLOSE: Final = 1e-13


class Span(NamedTuple):
    """The least and the most that a number can be. Either end may be infinite."""

    least: float = -math.inf
    most: float = math.inf


ANY: Final = Span()


def clopper_pearson(hits: float, trials: int, comparisons: int = 1) -> Estimate:
    """A share of independent trials. The interval has its full coverage, whatever the true share.

    A trial may count in part, which only makes the interval safer. With several `comparisons` it
    is widened, so that all of them hold together (Bonferroni).
    """
    tail, misses = _tail(comparisons), trials - hits
    low = _beta_quantile(tail, hits, misses + 1) if hits else 0.0
    high = 1 - _beta_quantile(tail, misses, hits + 1) if misses else 1.0
    return _outward(hits / trials, low, high)


def gaffke(counts: Counts, span: Span = ANY, comparisons: int = 1) -> Estimate:
    """The mean of independent values that lie within `span`; or where it is open, `assumed`.

    Each of Gaffke's limits is a quantile of a randomly weighted mean of the values and one more,
    at that end of the span. A beta distribution with the same mean and variance stands in for the
    weighted mean's. For values of 0 and 1 that is exact, and gives Clopper and Pearson's interval.
    """
    least, most = assumed(counts, span)
    value = float(sum(x * n for x, n in counts.items()) / sum(counts.values()))
    values, tail = sorted((float(x), n) for x, n in counts.items()), _tail(comparisons)
    low = _lower_limit(values, least, tail)
    high = -_lower_limit([(-x, n) for x, n in values], -most, tail)
    return _outward(value, min(low, value), max(high, value))


def assumed(counts: Counts, span: Span = ANY) -> Span:
    """`span`, with an open end put beyond the values seen, by the widest gap between them.

    No sample can limit a mean without some such assumption. If the number `seldom_varies`, its
    gaps tell little, so the end is further off: by the number's own size, and at least by 10.
    """
    seen = sorted(map(float, counts))
    leap = max([1.0, *(above - below for below, above in pairwise(seen))])
    if seldom_varies(counts):
        leap = max(leap, _LEAP, -seen[0], seen[-1])
    return Span(
        span.least if math.isfinite(span.least) else math.floor(seen[0] - leap),
        span.most if math.isfinite(span.most) else math.ceil(seen[-1] + leap),
    )


def seldom_varies(counts: Counts) -> bool:
    """Whether too few games differ from the commonest value to show how far the number can go."""
    return sum(counts.values()) - max(counts.values()) < _FEW


def difference(one: Estimate, other: Estimate) -> Estimate:
    """`one` less `other`, from independent samples, at the confidence that their intervals share.

    This is Newcombe's square-and-add method, which keeps each interval's skew.
    """
    value = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(value, value - below, value + above)


def _outward(value: float, low: float, high: float) -> Estimate:
    """Ends to nine places, so that the last bits of a platform's logarithms do not show."""
    return Estimate(value, math.floor(low * 10**9) / 10**9, math.ceil(high * 10**9) / 10**9)


def _tail(comparisons: int) -> float:
    return (1 - CONFIDENCE) / (2 * comparisons)


def _lower_limit(values: list[tuple[float, int]], least: float, tail: float) -> float:
    width = max(x for x, _ in values) - least
    if width <= 0:
        return least
    scaled = [(0.0, 1), *(((x - least) / width, n) for x, n in values)]
    size = sum(n for _, n in scaled)
    mean = math.fsum(x * n for x, n in scaled) / size
    variance = math.fsum((x - mean) ** 2 * n for x, n in scaled) / size / (size + 1)
    weight = mean * (1 - mean) / variance - 1
    return least + width * _beta_quantile(tail, mean * weight, (1 - mean) * weight)


@lru_cache(maxsize=4096)
def _beta_quantile(tail: float, a: float, b: float) -> float:
    """A lower quantile of the beta distribution: by Newton's method, or else by bisection."""
    low, high, x = 0.0, 1.0, a / (a + b)
    for _ in range(100):
        excess = _beta_cdf(x, a, b) - tail
        low, high = (x, high) if excess < 0 else (low, x)
        density = _beta_front(x, a, b) / (x * (1 - x))
        step = excess / density if density else math.inf
        if high - low < _CLOSE or abs(step) < _CLOSE * min(x, 1 - x):
            break
        x = x - step if low < x - step < high else (low + high) / 2
    return x


def _beta_front(x: float, a: float, b: float) -> float:
    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(scale + a * math.log(x) + b * math.log1p(-x))


def _beta_cdf(x: float, a: float, b: float) -> float:
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(1 - x, b, a)
    return _incomplete_beta(x, a, b)


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """By its continued fraction and Lentz's method, which are quick if `x` is below the mean."""
    c, d = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    fraction = d
    for m in count(1):
        for top in (m * (b - m) / (a + 2 * m - 1), -(a + m) * (a + b + m) / (a + 2 * m + 1)):
            term = top * x / (a + 2 * m)
            c, d = 1 + term / c, 1 / (1 + term * d)
            fraction *= c * d
        if abs(c * d - 1) < 1e-13:
            break
    return _beta_front(x, a, b) / a * fraction
