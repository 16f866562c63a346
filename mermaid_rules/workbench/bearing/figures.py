"""Which of an edition's numbers a value is worked out from: each is changed a little, to see."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import evolve

from mermaid_rules.core.edition import Edition
from mermaid_rules.workbench.bearing.parts import children, with_part


def keys_behind(
    edition: Edition[Any, Any], keys: frozenset[str], read: Callable[[Edition[Any, Any]], object]
) -> set[str]:
    """Those of the keys that can change what is read from an edition."""
    usual, found = read(edition), set[str]()
    for key, other in _neighbours(edition, keys):
        with suppress(Exception):  # No game need be possible with such a number.
            if key not in found and read(other) != usual:
                found.add(key)
    return found


@lru_cache(maxsize=4)
def _neighbours(
    edition: Edition[Any, Any], keys: frozenset[str]
) -> list[tuple[str, Edition[Any, Any]]]:
    found = []
    for key in sorted(keys):
        for other in _near(getattr(edition.numbers, key, None)):
            with suppress(Exception):
                found.append(
                    (key, evolve(edition, numbers=evolve(edition.numbers, **{key: other})))
                )
    return found


def _near(value: Any) -> Iterator[Any]:
    """The value with one number in it raised or lowered, or with one list shortened."""
    if type(value) is int:
        yield from (value + 1, value - 1)
    parts = children(value)
    if type(value) is tuple and value:
        yield value[:-1]
        if all(type(item) is int for item in value):
            parts = {0: value[0], len(value) - 1: value[-1]}
    for key, part in parts.items():
        yield from (with_part(value, (key,), other) for other in _near(part))
