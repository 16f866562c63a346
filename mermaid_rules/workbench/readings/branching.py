"""Runs the engine under every reading, once for each case that it can tell apart.

A run that never looks at a ruling goes the same way under all of its options. So one run settles
every reading that agrees with it on the rulings that it did look at.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import evolve

from mermaid_rules.core.edition import Edition
from mermaid_rules.workbench.readings.space import Reading, Readings, Space

T = TypeVar("T")
E = TypeVar("E", bound=Edition[Any, Any])


class _Watched:
    """Stands in for an edition's rulings. It equals only itself, so no cache can answer for it."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.seen: dict[str, str] = {}

    def __getattr__(self, name: str) -> str:
        if name.startswith("_") or name not in self._reading:
            raise AttributeError(name)
        return self.seen.setdefault(name, self._reading[name])

    def as_dict(self) -> dict[str, str]:
        self.seen.update(self._reading)
        return dict(self._reading)


def branches(
    space: Space, readings: Readings, edition: E, run: Callable[[E], T]
) -> Iterator[tuple[T, Readings]]:
    """What `run` gives under each of these readings of an edition, with the set that gives it."""
    while readings:
        watched = _Watched(space.first(readings))
        result = run(evolve(edition, rulings=watched))
        alike = readings & space.only(watched.seen)
        yield result, alike
        readings ^= alike
