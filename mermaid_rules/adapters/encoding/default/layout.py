"""Gives each value of a domain its own pattern in a flat tensor."""

from math import prod
from typing import Any, Final, NamedTuple, NoReturn

from mermaid_rules.adapters.encoding.base import EXACT
from mermaid_rules.adapters.encoding.default.domain import (
    Domain,
    field_names,
    is_number,
    items_of,
    written,
)
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text

_SPARE: Final = 8
"""The least room that is left over in a tuple whose length varies."""

_OUTSIDE: Final = Text(
    "{game}: the tensor has no place for {value} in {field}; {advice}",
    "{game}：张量的 {field} 中没有 {value} 的位置；{advice}",
)
_LIST_IT: Final = Text(
    'list all that the field can hold in its annotation, as in Literal["red", "blue"] | None',
    '请在该字段的类型注解中列出它所有可能的值，如 Literal["red", "blue"] | None',
)
_BOUND_IT: Final = Text(
    "give the field's range, as in Annotated[int, range(2**40)]",
    "请给出该字段的范围，如 Annotated[int, range(2**40)]",
)
_SIZE_IT: Final = Text(
    "give the lengths that the field can have, as in Annotated[tuple[int, ...], range({n})]",
    "请给出该字段可能的长度，如 Annotated[tuple[int, ...], range({n})]",
)


class Part(NamedTuple):
    """A plane: where it begins in the tensor, its shape, and the bounds of its entries."""

    start: int
    shape: tuple[int, ...]
    least: int
    most: int


class Layout:
    """The planes for some named values.

    A field `f` has the plane `f` if it holds numbers, `f:is` if it holds labels or records of
    several classes, and `f:len` if it holds tuples. Their items are the field `f[]`, whose planes
    have one more axis. A record's field `g` is `f.g`.
    """

    def __init__(self, game: str, domains: dict[str, Domain]) -> None:
        self.game, self.size = game, 0
        self.parts: dict[str, Part] = {}
        self._slots = {name: _Slot(self, name, domain, ()) for name, domain in domains.items()}

    def add(self, name: str, shape: tuple[int, ...], least: int = 0, most: int = 1) -> Part:
        """Make room for a plane, after the others."""
        self.parts[name] = part = Part(self.size, shape or (1,), least, most)
        self.size += prod(shape)
        return part

    def entries(self, values: dict[str, Any]) -> dict[int, float]:
        """The entries that these values set, by offset. Raises `BadInput` if one does not fit."""
        entries: dict[int, float] = {}
        for name, value in values.items():
            self._slots[name].write(value, 0, entries)
        return entries


class _Slot:
    """The planes of one field. `axes` are the lengths of the tuples that enclose it."""

    def __init__(self, layout: Layout, name: str, domain: Domain, axes: tuple[int, ...]) -> None:
        self._game, self._name = layout.game, name
        self._number = self._length = self._label = None
        self._digits = 0
        """For numbers too large to be exact, such as sets of bits: their digits in base `EXACT`."""
        if domain.is_numeric:
            least, most = domain.bounds or (-EXACT, EXACT)
            largest = max(map(abs, domain.bounds or domain.numbers), default=0)
            if largest > (EXACT if domain.bounds else EXACT // 16):
                self._digits = int(largest).bit_length() // 24 + 2
                self._number = layout.add(name, (*axes, self._digits), -EXACT, EXACT)
            else:
                self._number = layout.add(name, axes, least, max(most, 1))
        # A record's class needs no entry if it is all that the field can hold.
        self._only = [*domain.classes] if _is_one_record(domain) else []
        labels = [] if self._only else [*domain.labels, *domain.classes]
        self._labels = {label: n for n, label in enumerate(labels)}
        if labels:
            self._label = layout.add(f"{name}:is", (*axes, len(labels)))
        self._fields = {
            key: _Slot(layout, f"{name}.{key}", each, axes) for key, each in domain.fields.items()
        }
        if domain.item:
            self._length = layout.add(f"{name}:len", axes, 0, room := _room(domain))
            self._item = _Slot(layout, f"{name}[]", domain.item, (*axes, room))

    def write(self, value: Any, at: int, entries: dict[int, float]) -> None:
        kind = type(value)
        if is_number(kind):
            self._count(value, at, entries)
        elif (names := field_names(kind)) is not None:
            if kind not in self._only:
                self._mark(kind, value, at, entries)
            for name in names:
                self._fields[name].write(getattr(value, name), at, entries)
        elif (items := items_of(value)) is not None:
            if not (self._length and len(items) <= self._length.most):
                many = Text("{n} items", "{n} 项").format(n=len(items))
                self._refuse(many, _SIZE_IT.format(n=2 * len(items) + 1))
            entries[self._length.start + at] = len(items)
            for place, item in enumerate(items, at * self._length.most):
                self._item.write(item, place, entries)
        else:
            self._mark(value, value, at, entries)

    def _count(self, value: Any, at: int, entries: dict[int, float]) -> None:
        if self._number and self._digits and abs(value) < EXACT**self._digits:
            rest, start = abs(value), self._number.start + at * self._digits
            for place in range(start, start + self._digits):
                rest, digit = divmod(rest, EXACT)
                entries[place] = float(digit if value > 0 else -digit)
        elif self._number and self._number.least <= value <= self._number.most:
            entries[self._number.start + at] = float(value)
        else:
            self._refuse(value, _BOUND_IT)

    def _mark(self, label: object, value: object, at: int, entries: dict[int, float]) -> None:
        if not (self._label and label in self._labels):
            self._refuse(value, _LIST_IT)
        entries[self._label.start + at * len(self._labels) + self._labels[label]] = 1

    def _refuse(self, value: object, advice: Text) -> NoReturn:
        shown = value if isinstance(value, Text) else written(value)
        words = {"game": self._game, "value": shown, "field": self._name, "advice": advice}
        raise BadInput(_OUTSIDE.format(**words))


def _is_one_record(domain: Domain) -> bool:
    return len(domain.classes) == 1 and not (domain.labels or domain.is_numeric or domain.item)


def _room(domain: Domain) -> int:
    """The places for a tuple's items: with a margin, unless its length is declared or fixed."""
    longest = max(domain.declared_lengths | domain.lengths, default=0)
    is_fixed = domain.declared_lengths or (longest and len(domain.lengths) == 1)
    return max(1, longest) if is_fixed else longest + max(longest, _SPARE)
