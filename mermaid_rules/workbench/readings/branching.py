"""Runs the engine under every reading, once for each case that it can tell apart.

A run that never looks at a ruling goes the same way under all of its options. So one run settles
every reading that agrees with it on the rulings that it did look at.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import evolve

from mermaid_rules.core.edition import Edition, Rulings
from mermaid_rules.workbench.readings.space import Reading, Readings, Space, too_many

T = TypeVar("T")
E = TypeVar("E", bound=Edition[Any, Any])


class _Watched:
    """Stands in for an edition's rulings, and notes which of them are read.

    Its hash is its own, so no cache answers for it. Anything but a plain read, such as a
    comparison or a method of the author's class, counts as reading every ruling.
    """

    def __init__(self, usual: Rulings, reading: Reading) -> None:
        self._usual, self._reading = usual, reading
        self._seen: dict[str, str] = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or "_reading" not in vars(self):
            raise AttributeError(name)
        if name in self._reading:
            return self._seen.setdefault(name, self._reading[name])
        return getattr(self._whole(), name)

    def __eq__(self, other: object) -> bool:
        return self is other or self._whole() == other

    __hash__ = object.__hash__

    def _whole(self) -> Rulings:
        self._seen.update(self._reading)
        return evolve(self._usual, **self._reading)


def watching(
    space: Space, reading: Reading, edition: E, run: Callable[[E], T]
) -> tuple[T, Readings]:
    """What `run` gives under one reading of an edition, with all the readings that must give it."""
    watched = _Watched(edition.rulings, reading)
    result = run(evolve(edition, rulings=watched))
    return result, space.only(watched._seen)


def branches(
    space: Space, readings: Readings, edition: E, run: Callable[[E], T], most: float = math.inf
) -> Iterator[tuple[T, Readings]]:
    """What `run` gives under each of these readings of an edition, with the set that gives it.

    Raises `TooManyReadings` if that would take more than `most` runs.
    """
    while readings:
        if (most := most - 1) < 0:
            raise too_many(space.size)
        result, alike = watching(space, space.first(readings), edition, run)
        yield result, readings & alike
        readings &= ~alike
