"""The exact odds of a policy's picks, found by following every way in which its draws can go."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any, Final, NoReturn

from mermaid_rules.core.state import Action
from mermaid_rules.verify.policies.policy import Policy

MOST_WAYS: Final = 2000
"""The draws for one pick may go in so many ways."""


class Unlistable(BaseException):
    """A policy's draws cannot be listed. It passes any `except Exception` in the policy."""

    policy: Policy


class _Branching(Random):
    """Stands in for `Random`. It gives the outcomes in `path`, and then each draw's first."""

    def __init__(self) -> None:
        super().__init__(0)
        self.path: list[list[int]] = []
        """For each draw, its outcome and how many it has."""
        self.made, self.odds = 0, Fraction(1)

    def turn(self) -> bool:
        """Move on to the next way in which the draws can go, if there is one."""
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.made, self.odds = 0, Fraction(1)
        return bool(self.path)

    def _outcome(self, count: int) -> int:
        if count > MOST_WAYS or self.made > MOST_WAYS:
            raise Unlistable
        if self.made == len(self.path):
            self.path.append([0, count])
        self.made += 1
        return self.path[self.made - 1][0]

    def _randbelow(self, n: int) -> int:
        """`choice`, `randrange`, `randint`, `sample` and `shuffle` all draw through this."""
        outcome = self._outcome(n)
        self.odds /= n
        return outcome

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(2**k)

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if cum_weights is not None:
            sums = [Fraction(each) for each in (0, *cum_weights)]
            weights = [b - a for a, b in pairwise(sums)]
        shares = [1] * len(population) if weights is None else weights
        odds = [(item, Fraction(n)) for item, n in zip(population, shares, strict=True) if n]
        return [self._weighted(odds) for _ in range(k)]

    def _weighted(self, odds: Sequence[tuple[Any, Fraction]]) -> Any:
        item, share = odds[self._outcome(len(odds))]
        self.odds *= share / sum(each for _, each in odds)
        return item

    def random(self) -> NoReturn:
        raise Unlistable

    def getstate(self) -> NoReturn:
        raise Unlistable


def ways(policy: Policy, view: Any, memory: Hashable) -> Iterator[tuple[Action, Fraction]]:
    """The policy's pick for each way in which its draws can go, with the odds of that way."""
    rng = _Branching()
    try:
        for _ in range(MOST_WAYS):
            yield policy.choose(view, rng, memory), rng.odds
            if not rng.turn():
                return
        raise Unlistable
    except Unlistable as error:
        error.policy = policy
        raise
