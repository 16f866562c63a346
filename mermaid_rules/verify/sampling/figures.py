"""A sampled claim's figure and interval, and what they say of a stated figure."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from attrs import frozen

from mermaid_rules.verify.claims import Claim, Support
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.sampling.intervals import Span, clopper_pearson, gaffke
from mermaid_rules.verify.sampling.reading import Ending, Outcome
from mermaid_rules.verify.sampling.samples import Sample
from mermaid_rules.verify.sampling.spans import span_of

_WIDEST_SHARE: Final = 0.1
_WIDEST_MEAN: Final = 0.2
"""The widest interval that supports `equals`: for a mean, as a part of the figure, or of 1."""


@frozen
class Figure:
    """What a sample found of a claim."""

    claim: Claim
    sample: Sample
    outcomes: Mapping[Outcome, int]

    @property
    def values(self) -> Counter[Fraction]:
        """The value of each game that counts."""
        found = Counter[Fraction]()
        for (_, value), games in self.outcomes.items():
            if value is not None:
                found[value] += games
        return found

    @property
    def counted(self) -> int:
        return self.values.total()

    @property
    def hits(self) -> int:
        """For a `frequency`: the games in which it held."""
        return self.values[Fraction(1)]

    def ended(self, ending: Ending) -> int:
        return sum(games for outcome, games in self.outcomes.items() if outcome.ending == ending)

    @property
    def open(self) -> int:
        """The games that were cut off before they had answered."""
        return self.ended("cut off") - self.outcomes.get(Outcome("cut off", Fraction(1)), 0)

    @property
    def span(self) -> Span:
        """For an `average`: the limits that its expression is known to keep."""
        return span_of(self.claim.term, len(self.sample.policies))

    @property
    def estimate(self) -> Estimate | None:
        """`None` if no game counts. A share's interval lets each `open` game go either way."""
        if not self.counted:
            return None
        if self.claim.kind == "average":
            return gaffke(self.values, self.span)
        trials = self.counted + self.outcomes.get(Outcome("cut off", None), 0)
        worst, best = (clopper_pearson(self.hits + more, trials) for more in (0, self.open))
        return Estimate(self.hits / self.counted, worst.low, best.high)

    @property
    def is_partial(self) -> bool:
        """Whether the interval is about the games that end in time, and not about all."""
        return self.claim.kind == "average" and self.open > 0

    @property
    def support(self) -> Support | None:
        """What the interval says of the stated figures, if there are any.

        `at_least` and `at_most` are supported if every value in the interval meets them. No sample
        can show that for `equals`, which is supported if it lies within a narrow interval.
        """
        stated = self.claim.bounds
        if not stated:
            return None
        if (found := self.estimate) is None or self.is_partial:
            return "undecided"
        least, most = stated.get("at_least", -math.inf), stated.get("at_most", math.inf)
        exact = stated.get("equals")
        fitting = [] if exact is None else [exact]
        if max(found.low, least, *fitting) > min(found.high, most, *fitting):
            return "contradicted"
        is_met = least <= found.low and found.high <= most
        if exact is not None:
            is_share = self.claim.kind == "frequency"
            widest = _WIDEST_SHARE if is_share else _WIDEST_MEAN * max(abs(float(exact)), 1)
            is_met &= found.high - found.low <= widest
        return "supported" if is_met else "undecided"
