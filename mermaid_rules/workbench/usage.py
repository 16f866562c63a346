"""What a simulation finds besides scores: a game's length, its rules' use, and its missions."""

from fractions import Fraction
from typing import Any

from attrs import frozen

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.sampling.estimates import Estimate, Scores
from mermaid_rules.verify.sampling.intervals import Span, clopper_pearson, gaffke


@frozen
class Length:
    """How many rounds the finished games had."""

    unit: str
    """What a round is called."""
    rounds: Scores

    def mean(self, comparisons: int = 1) -> Estimate:
        return gaffke(self.rounds.counts, Span(least=1), comparisons)

    def as_json(self) -> dict[str, Any]:
        seen = self.rounds.as_json()
        return {
            "unit": self.unit,
            "mean": self.mean().as_json(),
            "typical": seen["typical"],
            "counts": seen["counts"],
        }


@frozen
class RuleUse:
    """How often a rule took effect, in the sense of the claim language's `fired`."""

    rule: str
    rounds: Scores
    """For each finished game, in how many of its rounds."""

    @property
    def games(self) -> int:
        """The games in which it took effect at all."""
        return self.rounds.between(1)

    def share(self) -> Estimate:
        return clopper_pearson(self.games, self.rounds.size)

    def mean(self) -> Estimate:
        """The rounds of a game in which it takes effect."""
        return gaffke(self.rounds.counts, Span(least=0))

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "games": self.games,
            "share": self.share().as_json(),
            "rounds": self.mean().as_json(),
        }


@frozen
class Mission:
    """How the holder of one mission did, in the finished games in which it was dealt."""

    name: str
    scores: FrozenDict[Fraction, int]
    wins: Fraction
    """A win shared by k players counts 1/k."""

    @property
    def games(self) -> int:
        return sum(self.scores.values())

    def mean(self, comparisons: int) -> Estimate:
        return gaffke(self.scores, comparisons=comparisons)

    def win_share(self, comparisons: int) -> Estimate:
        return clopper_pearson(float(self.wins), self.games, comparisons)

    def as_json(self, comparisons: int) -> dict[str, Any]:
        return {
            "name": self.name,
            "games": self.games,
            "mean": self.mean(comparisons).as_json(),
            "win_share": self.win_share(comparisons).as_json(),
        }
