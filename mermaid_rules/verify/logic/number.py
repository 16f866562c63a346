"""Whole numbers in a circuit, in order encoding: one bit for each "at least this much"."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Run, all_of, any_of


class Number:
    """One of the rising `values`. `bits[i]` says that it is at least `values[i]`.

    Arithmetic is exact: a result has every value that it could take, so nothing overflows.
    """

    __slots__ = ("bits", "values")

    def __init__(self, steps: Iterable[tuple[int, Bit]]) -> None:
        """From rising values, each with its bit. The first bit must be `TRUE`."""
        self.values: list[int] = []
        self.bits: list[Bit] = []
        for value, bit in steps:
            if bit is FALSE:
                break
            if bit is TRUE:
                self.values, self.bits = [value], [bit]
            elif bit is self.bits[-1]:
                self.values[-1] = value
            else:
                self.values.append(value)
                self.bits.append(bit)

    @staticmethod
    def of(value: "Number | Bit | int") -> "Number":
        """An integer, or a bit as 0 or 1."""
        if isinstance(value, Number):
            return value
        return Number([(0, TRUE), (1, value)] if isinstance(value, Bit) else [(value, TRUE)])

    def at_least(self, value: int) -> Bit:
        index = bisect_left(self.values, value)
        return self.bits[index] if index < len(self.bits) else FALSE

    def reaches(self, other: "Number") -> Bit:
        """Whether this number is at least the other."""
        return all_of([~bit | self.at_least(value) for value, bit in other._steps()])

    def __add__(self, addend: "Number | Bit | int") -> "Number":
        other = Number.of(addend)
        ways: dict[int, list[Bit]] = {}
        for a, a_bit in self._steps():
            for b, b_bit in other._steps():
                ways.setdefault(a + b, []).append(a_bit & b_bit)
        steps, above = [], FALSE
        # Between evenly spaced values, any greater total already implies a way to this one.
        even = self._evenly_spaced() and other._evenly_spaced()
        for total in sorted(ways, reverse=True):
            above = any_of(ways[total] if even else [*ways[total], above])
            steps.append((total, above))
        return Number(reversed(steps))

    def __neg__(self) -> "Number":
        exceeds = [*self.bits[1:], FALSE]
        return Number((-v, ~bit) for v, bit in zip(self.values[::-1], exceeds[::-1], strict=True))

    def unless(self, bit: Bit, instead: "Number | int") -> "Number":
        """This number, or the other if the bit is true."""
        other = Number.of(instead)
        if bit is FALSE or bit is TRUE:
            return other if bit is TRUE else self
        values = self._with(other)
        return Number((v, bit.choose(other.at_least(v), self.at_least(v))) for v in values)

    def max(self, other: "Number") -> "Number":
        return Number((v, self.at_least(v) | other.at_least(v)) for v in self._with(other))

    def read(self, run: Run) -> int:
        """The value in one run."""
        return max(value for value, bit in self._steps() if run[bit])

    def _steps(self) -> Iterable[tuple[int, Bit]]:
        return zip(self.values, self.bits, strict=True)

    def _with(self, other: "Number") -> list[int]:
        return sorted({*self.values, *other.values})

    def _evenly_spaced(self) -> bool:
        return all(b - a == 1 for a, b in pairwise(self.values))
