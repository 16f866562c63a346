"""A small neural network that gives a worth to a set of facts. Its weights are whole numbers.

Each fact has a vector of weights. The vectors of a set are added up, the lanes below zero are
dropped, and the worth is the sum of the lower half of the lanes less that of the upper half.

A whole vector is one Python integer, with a lane in each 30 bits. So one `+` adds two vectors,
with no array library, and with nothing that rounds differently on another machine.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from math import fsum, sqrt
from random import Random
from typing import Final, NamedTuple

from mermaid_rules.verify.policies.search.facts import Facts

_LANES: Final = 64
_BITS: Final = 30
_SIGN: Final = _BITS - 1
_HALF: Final = _BITS * _LANES // 2
_LOWER: Final = (1 << _HALF) - 1
_FULL_LANE: Final = (1 << _BITS) - 1
_ONES: Final = sum(1 << _BITS * lane for lane in range(_LANES))
_OFFSET: Final = _ONES << _SIGN
"""Added to a vector, it stops the lanes borrowing, and sets the top bit of those not below zero."""
_UNIT: Final = 1 << 22
"""A worth of 1. A lane holds 128 of these either way."""
_VIEW_BITS: Final = 18
_OPTION_BITS: Final = 20
"""The size of the first, random weights. An option's are larger, to give it lanes of its own."""
_MOST_ERROR: Final = 3.0
_HEAD_START: Final = 16
"""A fact learns as if it had already been met so often."""


class Lesson(NamedTuple):
    """An option that was taken, made ready to learn from any number of times."""

    facts: Facts
    taken: int
    shares: list[tuple[str, float]]
    """How much of an error each fact answers for. A rare fact takes more (as in AdaGrad)."""


class Network:
    """At first every set is worth `hope`. A fact that was never met counts for nothing."""

    def __init__(self, hope: float) -> None:
        self._hope = hope
        self._weights: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def worths(self, facts: Facts) -> list[float]:
        """The worth of each option."""
        return [worth for worth, _ in self._outputs(facts)]

    def experience(self, option: Sequence[str]) -> int:
        """How many lessons have had the rarest of some facts."""
        return min(map(self._counts.__getitem__, option))

    def meet(self, facts: Facts, taken: int) -> Lesson:
        """Count the facts of a pick, and give weights to any that are new."""
        weights, counts, met = self._weights, self._counts, [*facts.view, *facts.options[taken]]
        for fact in met:
            if fact not in weights:
                weights[fact] = _first(fact, _VIEW_BITS if fact in facts.view else _OPTION_BITS)
        counts.update(met)
        shares = [1 / sqrt(counts[fact] + _HEAD_START) for fact in met]
        total = fsum(shares)
        return Lesson(facts, taken, [(f, s / total) for f, s in zip(met, shares, strict=True)])

    def learn(self, lesson: Lesson, target: float, rate: float) -> list[float]:
        """Move the taken option's worth about `rate` of the way. Gives the worths from before."""
        weights, outputs = self._weights, self._outputs(lesson.facts)
        worth, lit = outputs[lesson.taken]
        error = max(-_MOST_ERROR, min(target - worth, _MOST_ERROR))
        step, signs = error * rate * _UNIT / (lit.bit_count() + 1), 2 * (lit & _LOWER) - lit
        for fact, share in lesson.shares:
            weights[fact] += signs * int(step * share)
        return [worth for worth, _ in outputs]

    def _outputs(self, facts: Facts) -> list[tuple[float, int]]:
        """Each option's worth; and a vector with a 1 in each of its lanes that is not dropped."""
        get, zeros, outputs = self._weights.get, repeat(0), []
        base = sum(map(get, facts.view, zeros), _OFFSET)
        for option in facts.options:
            vector = sum(map(get, option, zeros), base)
            lit = (vector >> _SIGN) & _ONES
            kept = vector & ((lit << _SIGN) - lit)
            # The remainder adds up the lanes, as casting out nines adds up digits.
            total = ((kept & _LOWER) - (kept >> _HALF) + (1 << _SIGN)) % _FULL_LANE - (1 << _SIGN)
            outputs.append((self._hope + total / _UNIT, lit))
        return outputs


def _first(fact: str, bits: int) -> int:
    """Random weights. Their two halves are alike, and so cancel."""
    ones = _ONES & _LOWER
    half = (Random(fact).getrandbits(_HALF) & ones * ((1 << bits) - 1)) - (ones << (bits - 1))
    return half + (half << _HALF)
