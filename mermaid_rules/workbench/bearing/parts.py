"""The parts of a nested, immutable value: which differ between two, and a copy with one changed."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import attrs

from mermaid_rules.core.values import cached

Path: TypeAlias = tuple[Any, ...]
"""The keys that lead to a part: fields' names, indices, and a mapping's keys as 1-tuples."""


def children(value: Any) -> dict[Any, Any]:
    """A value's immediate parts, by key. Numbers, words and sets have none."""
    if isinstance(value, tuple):
        return dict(enumerate(value))
    if isinstance(value, dict):
        return {(key,): item for key, item in value.items()}
    return {name: getattr(value, name) for name in _fields(type(value))}


@cached
def _fields(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in attrs.fields(kind)) if attrs.has(kind) else ()


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The smallest parts in which two values differ, each with what it was."""
    before, after = children(old), children(new)
    if before and type(old) is type(new) and before.keys() == after.keys():
        for key, part in before.items():
            if part is not after[key]:
                yield from differences(part, after[key], (*path, key))
    elif old != new:
        yield path, old


def with_part(value: Any, path: Path, part: Any) -> Any:
    """A copy with one part changed. It keeps nothing that the value has worked out and cached."""
    if not path:
        return part
    parts = children(value)
    parts[path[0]] = with_part(parts[path[0]], path[1:], part)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), parts.values())
    if isinstance(value, dict):
        return type(value)({key: item for (key,), item in parts.items()})
    changed = object.__new__(type(value))
    for name, item in parts.items():
        object.__setattr__(changed, name, item)
    return changed
