"""Sets of readings. A set is an integer with one bit for each reading, so `&` and `|` are fast."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import permutations
from math import prod
from operator import and_, or_
from typing import Final, TypeAlias

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict

Readings: TypeAlias = int
Reading: TypeAlias = Mapping[str, str]
Condition: TypeAlias = FrozenDict[str, tuple[str, ...]]
"""The readings in which each of these rulings has one of these options."""

MOST_READINGS: Final = 2**22
_TOO_MANY: Final = Text(
    "{n} readings are too many to go through; fix some rulings with --ruling NAME=OPTION",
    "{n} 种读法太多，无法逐一处理；请用 --ruling 名称=选项 固定一些裁定",
)


def too_many(readings: int) -> "TooManyReadings":
    """The error for a question about so many readings."""
    return TooManyReadings(_TOO_MANY.format(n=f"{readings:,}"))


class TooManyReadings(BadInput):
    """A question that would have to be answered for too many readings, one at a time."""


class Space:
    """Every way to choose one of the `options` of each ruling."""

    def __init__(self, options: Condition) -> None:
        self.options = options
        self.size = prod(map(len, options.values()))
        if self.size > MOST_READINGS:
            raise too_many(self.size)
        self.all: Readings = (1 << self.size) - 1
        self.fixed = FrozenDict({name: only[0] for name, only in options.items() if len(only) == 1})
        self._strides: dict[str, int] = {}
        stride = 1
        for name, choices in options.items():
            self._strides[name], stride = stride, stride * len(choices)

    @cached_property
    def having(self) -> dict[tuple[str, str], Readings]:
        """The readings with each option of each ruling."""
        sets: dict[tuple[str, str], Readings] = {}
        for name, choices in self.options.items():
            stride = self._strides[name]
            period = "0" * stride * (len(choices) - 1) + "1" * stride
            first = int(period * (self.size // len(period)), 2)
            sets |= {(name, option): first << n * stride for n, option in enumerate(choices)}
        return sets

    def where(self, condition: Mapping[str, Sequence[str]]) -> Readings:
        """The readings that meet a condition."""
        each = (
            reduce(or_, (self.having.get((name, option), 0) for option in options), 0)
            for name, options in condition.items()
        )
        return reduce(and_, each, self.all)

    def only(self, reading: Reading) -> Readings:
        """The readings that have these options: one, if every ruling is given."""
        return self.where({name: [option] for name, option in reading.items()})

    def first(self, readings: Readings) -> dict[str, str]:
        """The first member of a set, in the order of the rulings' options."""
        return self._reading((readings & -readings).bit_length() - 1)

    def last(self, readings: Readings) -> dict[str, str]:
        """The last member of a set, in the same order."""
        return self._reading(readings.bit_length() - 1)

    def shells(self, readings: Readings, base: Reading) -> list[Readings]:
        """Group a set's readings by how many rulings differ from `base`: 0, 1 and so on."""
        rings = [readings]
        for name in self.options:
            same = self.having[name, base[name]]
            steps = zip([*rings, 0], [0, *rings], strict=True)
            rings = [(ring & same) | (inner & ~same) for ring, inner in steps]
        return rings

    def nearest(self, readings: Readings, base: Reading) -> FrozenDict[str, str]:
        """A smallest set of changes that takes `base` into a set that is not empty."""
        reading = self.first(next(filter(None, self.shells(readings, base))))
        return FrozenDict(
            {name: option for name, option in reading.items() if option != base[name]}
        )

    def turning(self, parts: Sequence[Readings]) -> tuple[str, ...]:
        """The rulings that matter: changing one alone can move a reading to another of `parts`."""
        whole = reduce(or_, parts, 0)
        return tuple(
            name
            for name in self.options
            if any(moved & whole & ~part for part in parts for moved in self._moves(part, name))
        )

    def conditions(self, readings: Readings) -> tuple[Condition, ...]:
        """Describe a set briefly, as alternatives such as `rest_card=spent and shared_rest=off`.

        No alternative can be widened or left out.
        """
        found: list[Condition] = []
        left = readings
        while left:
            found.append(self._loosened(self.first(left), readings))
            left &= ~self.where(found[-1])
        sets = {condition: self.where(condition) for condition in found}
        for condition in found:
            if reduce(or_, (s for c, s in sets.items() if c != condition), 0) == readings:
                del sets[condition]
        return tuple(sorted(sets, key=len))

    def _loosened(self, reading: Reading, within: Readings) -> Condition:
        outside, box, condition = self.all & ~within, self.only(reading), {}
        for name, choices in self.options.items():
            own, stride = choices.index(reading[name]), self._strides[name]
            start = box >> own * stride
            sides = {option: start << n * stride for n, option in enumerate(choices)}
            allowed = tuple(option for option, side in sides.items() if not side & outside)
            box = reduce(or_, (sides[option] for option in allowed))
            if allowed != choices:
                condition[name] = allowed
        return FrozenDict(condition)

    def _moves(self, readings: Readings, name: str) -> Iterator[Readings]:
        stride = self._strides[name]
        for (old, option), (new, _) in permutations(enumerate(self.options[name]), 2):
            yield (readings & self.having[name, option]) >> old * stride << new * stride

    def _reading(self, index: int) -> dict[str, str]:
        return {
            name: choices[index // self._strides[name] % len(choices)]
            for name, choices in self.options.items()
        }


def space_of(spec: Spec, fixed: Reading | None = None) -> Space:
    """The readings of a game's book that have the `fixed` options."""
    fixed = fixed or {}
    options = {
        r.id: (fixed[r.id],) if r.id in fixed else (*r.options,) for r in spec.rulings.values()
    }
    return _space(FrozenDict(options))


_space = lru_cache(maxsize=16)(Space)


def meets(reading: Reading, conditions: Sequence[Condition]) -> bool:
    """Whether a reading meets one of the conditions."""
    return any(all(reading[name] in options for name, options in c.items()) for c in conditions)
