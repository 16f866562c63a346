"""Sampled figures and their confidence intervals."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from statistics import NormalDist, fmean, variance
from typing import Any, Final

from attrs import field, frozen

from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict

CONFIDENCE: Final = 0.95
EXACT: Final = Text("exact", "精确值")
SAMPLED: Final = Text("sampled", "抽样")


@frozen
class Estimate:
    """A sampled value, with its confidence interval. One observation gives an endless interval."""

    value: float
    low: float
    high: float

    def as_json(self) -> dict[str, float | None]:
        ends = {"value": self.value, "low": self.low, "high": self.high}
        return {key: round(n, 6) if math.isfinite(n) else None for key, n in ends.items()}

    def points(self) -> str:
        """As in `4.25 (4.10-4.40)`. An interval with no width tells nothing, and is left out."""
        if not math.isfinite(self.low) or self.low == self.high:
            return f"{self.value:.2f}"
        return f"{self.value:.2f} ({_range(f'{self.low:.2f}', f'{self.high:.2f}')})"

    def percent(self) -> str:
        """As in `16.7% (15.1-18.4)`."""
        return f"{self.value:.1%} ({100 * self.low:.1f}-{100 * self.high:.1f})"


def _range(low: object, high: object) -> str:
    """As in `2-7`; or `-7..-2`, where a hyphen would pass for a minus sign."""
    return f"{low}{'..' if str(low).startswith('-') else '-'}{high}"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else _range(low, high)


def _in_order(counts: Mapping[int, int]) -> FrozenDict[int, int]:
    return FrozenDict(sorted((score, count) for score, count in counts.items() if count))


@frozen
class Scores:
    """How often each score came up. There is at least one."""

    counts: FrozenDict[int, int] = field(converter=_in_order)

    @property
    def size(self) -> int:
        """How many scores there are."""
        return sum(self.counts.values())

    @property
    def best(self) -> int:
        """The highest score seen. A higher one may well be possible."""
        return max(self.counts)

    @property
    def typical(self) -> tuple[int, int]:
        """The 10th and 90th percentiles: at least four scores in five lie in this range."""
        return self.percentile(10), self.percentile(90)

    def span(self) -> str:
        """The typical range, as `2-7`."""
        return _span(*self.typical)

    def bands(self, most: int = 40) -> dict[str, int]:
        """The rows of a histogram: each score, or if there are too many, each range of scores."""
        if len(self.counts) <= most:
            return {str(score): count for score, count in self.counts.items()}
        least = min(self.counts)
        widths = (n * 10**power for power in itertools.count() for n in (2, 5, 10))
        width = next(w for w in widths if self.best // w - least // w < most)
        return {
            _span(low, low + width - 1): self.between(low, low + width - 1)
            for low in range(least // width * width, self.best + 1, width)
        }

    def percentile(self, percent: int) -> int:
        """The least score that so many in a hundred do not exceed."""
        size, running = self.size, itertools.accumulate(self.counts.values())
        return next(
            s for s, n in zip(self.counts, running, strict=True) if 100 * n >= percent * size
        )

    def between(self, low: int, high: float = math.inf) -> int:
        """How many scores lie in a range, both ends included."""
        return sum(count for score, count in self.counts.items() if low <= score <= high)

    def mean(self) -> Estimate:
        """The mean, with an interval that holds if the scores come from different games."""
        n = self.size
        total = sum(score * count for score, count in self.counts.items())
        squares = sum(score * score * count for score, count in self.counts.items())
        return _student(total / n, (n * squares - total * total) / (n * max(n - 1, 1)), n)

    def as_json(self) -> dict[str, Any]:
        counts = {str(score): count for score, count in self.counts.items()}
        return {"counts": counts, "typical": list(self.typical), "best": self.best}


def pooled(parts: Iterable[Scores]) -> Scores:
    """Several sets of scores as one."""
    counts: dict[int, int] = {}
    for part in parts:
        for score, count in part.counts.items():
            counts[score] = counts.get(score, 0) + count
    return Scores(counts)


def mean(values: Sequence[float]) -> Estimate:
    """The mean of independent values, with Student's interval."""
    return _student(fmean(values), variance(values) if len(values) > 1 else 0, len(values))


def share(hits: float, trials: int, comparisons: int = 1) -> Estimate:
    """A share of independent trials, with Wilson's interval.

    A trial may count in part, which only makes the interval safer. With several `comparisons`, the
    interval is widened so that all of them hold together (Bonferroni).
    """
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
    p, pull = hits / trials, z * z / trials
    middle = (p + pull / 2) / (1 + pull)
    reach = z * math.sqrt(max(p * (1 - p), 0) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(p, min(max(middle - reach, 0.0), p), max(min(middle + reach, 1.0), p))


def _student(value: float, spread: float, n: int) -> Estimate:
    reach = _t(min(n - 1, 1000)) * math.sqrt(spread / n) if n > 1 else math.inf
    return Estimate(value, value - reach, value + reach)


@cache
def _t(freedom: int) -> float:
    """Student's two-sided critical value, by bisection on the closed form of its distribution."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        term, series = math.cos(angle) ** (freedom % 2), 0.0
        for power in range(freedom % 2, freedom - 1, 2):
            series += term
            term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
        within = math.sin(angle) * series
        if freedom % 2:
            within = (angle + within) * 2 / math.pi
        low, high = (angle, high) if within < CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)
