"""Immutable values, and the tricks that make them fast. The rules stay free of such tricks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn, TypeVar, cast

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

_allocate = object.__new__
_assign = object.__setattr__


def evolve(value: T, /, **changes: object) -> T:
    """`attrs.evolve` for a `frozen(slots=False)` class, without the cost of calling `__init__`."""
    copy = _allocate(value.__class__)
    _assign(copy, "__dict__", value.__dict__ | changes)
    return copy


def evolve_item(value: T, name: str, index: int, changes: dict[str, object]) -> T:
    """As `evolve`, with the changes made to one item of the tuple in the field `name`."""
    attributes = value.__dict__.copy()
    items = list(attributes[name])
    item = _allocate(items[index].__class__)
    _assign(item, "__dict__", items[index].__dict__ | changes)
    items[index] = item
    attributes[name] = tuple(items)
    copy = _allocate(value.__class__)
    _assign(copy, "__dict__", attributes)
    return copy


def cached(function: F) -> F:
    """Remember a pure function's results. The cache is bounded, since users' input can grow it.

    Equal arguments count as the same, as `True` and 1 do: give each parameter one exact type.
    """
    return cast(F, lru_cache(maxsize=8192)(function))


def native(value: object) -> Any:
    """NumPy's scalars and arrays, and any other kind of integer, as Python's own."""
    kind: Any = type(value)
    if kind in (str, int, bool, dict, list):
        return value
    if hasattr(kind, "tolist"):
        return kind.tolist(value)
    return kind.__index__(value) if hasattr(kind, "__index__") else value


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The same items, with another at `index`."""
    copy = [*items]
    copy[index] = item
    return tuple(copy)


def put_within(
    rows: tuple[tuple[T, ...], ...], index: int, inner: int, item: T
) -> tuple[tuple[T, ...], ...]:
    """The same rows, with another item at `rows[index][inner]`."""
    copy, row = [*rows], [*rows[index]]
    row[inner] = item
    copy[index] = tuple(row)
    return tuple(copy)


def plus(pile: tuple[T, ...], *cards: T) -> tuple[T, ...]:
    """A pile with more cards. Piles are kept sorted, so that equal piles are equal tuples."""
    copy: list[Any] = [*pile, *cards]
    copy.sort()
    return tuple(copy)


def minus(pile: tuple[T, ...], card: T) -> tuple[T, ...]:
    """A pile with one copy of `card` taken out."""
    copy = [*pile]
    copy.remove(card)
    return tuple(copy)


class FrozenDict(dict[K, V]):
    """A mapping that cannot change, and so can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this table cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def pile(self: "FrozenDict[K, int]") -> tuple[K, ...]:
        """A table of counts, as the sorted pile of that many of each key."""
        return plus((), *(key for key, count in self.items() for _ in range(count)))
