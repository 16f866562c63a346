"""Breaks any game's view into facts, such as "my hand holds a second gather".

It knows no game. It sorts a view's fields by the shapes that they take in some random games. A
wrong guess about a field only weakens the bot.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import Any, Final, NamedTuple

import attrs

from mermaid_rules.core.state import Action, spelled
from mermaid_rules.core.values import cached

_NOT_FACTS: Final = ("edition", "agenda", "actions", "seat")
_MARKS: Final = (1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 256, 512, 1024)
"""A number is told by those of these that it passes, so that near numbers are alike."""
_LONGEST_PILE: Final = 8
"""A shared pile that is mostly longer than this is a deck, which says too little for its cost."""
_MOST_ITEMS: Final = 32
_USUAL: Final = 0.6
"""A fact that holds in more than this share of views goes without saying, which speeds learning."""
_REMEMBERED: Final = 1 << 14


class Facts(NamedTuple):
    """What a seat takes in at one of its picks."""

    view: tuple[str, ...]
    own: int
    """So many of those, from the first, are about the seat's own things."""
    options: tuple[tuple[str, ...], ...]


class _Pointer(NamedTuple):
    """A value that serves as an index into a field, as a square's coordinates do into a board."""

    name: str
    slot: str
    """Where the value is: a field of an action, or a part of the seat's own things."""
    field: str
    first: int
    """Whether it counts from 0 or from 1."""

    def follow(self, table: Any, index: Any) -> Any:
        """What it points at, or `None`."""
        thing = getattr(table, self.field)
        if type(thing) is not tuple:
            return thing.get(index) if isinstance(thing, Mapping) else None
        for at in index if isinstance(index, tuple) else (index,):
            if type(at) is not int or type(thing) is not tuple:
                return None
            thing = thing[at - self.first] if 0 <= at - self.first < len(thing) else None
        return thing


class Reader:
    """Reads the views of one edition of a game, for one player count."""

    def __init__(self, views: Sequence[Any], by_seat: frozenset[str]) -> None:
        """`views` are samples, each of the seat whose turn it is."""
        tables = [_table(view) for view in views]
        names = [name for table in tables[:1] for name in _names(type(table))]
        fields = {n: [getattr(table, n) for table in tables] for n in names if n not in _NOT_FACTS}
        by_seat |= {name for name, values in fields.items() if _is_private(values, views)}
        self._by_seat = [name for name in fields if name in by_seat]
        self._numbers_by_seat = [n for n in self._by_seat if _item_kinds(fields[n]) == {int}]
        self._piles_by_seat = [n for n in self._by_seat if tuple in _item_kinds(fields[n])]
        self._shared = [n for n, values in fields.items() if n not in by_seat and _is_brief(values)]

        uses: dict[tuple[type | None, str], list[tuple[Any, Any]]] = defaultdict(list)
        for view, table in zip(views, tables, strict=True):
            for slot, part in self._own(table, view.seat).items():
                if isinstance(part, tuple):  # A seat's lone numbers are mostly amounts.
                    uses[None, slot].append((table, part))
            for action in view.legal_actions():
                for name in _names(type(action)):
                    uses[type(action), name].append((table, getattr(action, name)))
        self._pointers: dict[type | None, list[_Pointer]] = {}
        """By the class of action that holds them; under `None`, those among a seat's own parts."""
        for (holder, slot), used in uses.items():
            found = (_pointer(holder, slot, name, used) for name in fields)
            self._pointers.setdefault(holder, []).extend(filter(None, found))

        self._usual: set[str] = set()
        self._facts = lru_cache(_REMEMBERED, typed=True)(self._unusual)
        counts = Counter(fact for view in views for fact in set(self.read(view).view))
        self._usual = {fact for fact, count in counts.items() if count > _USUAL * len(views)}
        self._facts.cache_clear()

    def read(self, view: Any) -> Facts:
        """The facts of a view, and those of each of its options."""
        table, seat, pointers, told = _table(view), view.seat, self._pointers, self._facts
        own = self._own(table, seat)
        facts = list(chain.from_iterable(map(told, own, own.values())))
        for each in pointers.get(None, ()):
            facts += told(each.name, each.follow(table, own.get(each.slot)))
        count = len(facts)
        facts += told("asked", view.agenda[0])
        for name in self._shared:
            facts += told(name, getattr(table, name))
        for name in self._numbers_by_seat:
            for at, entry in enumerate(getattr(table, name) or ()):
                facts += told("rival " + name, entry) if at != seat else ()
        options = []
        for action in view.legal_actions():
            option = told("pick", action)
            for each in pointers.get(type(action), ()):
                option += told(each.name, each.follow(table, getattr(action, each.slot)))
            for name in self._piles_by_seat:
                option += _matches(name, own.get(name), action)
            options.append(option)
        return Facts(tuple(facts), count, tuple(options))

    def _unusual(self, slot: str, value: Any) -> tuple[str, ...]:
        return tuple(fact for fact in _told(slot, value) if fact not in self._usual)

    def _own(self, table: Any, seat: int) -> dict[str, Any]:
        """A seat's entry in each field that has one for every seat; or that entry's parts."""
        own = {}
        for name in self._by_seat:
            entries = getattr(table, name) or ()
            entry = entries[seat] if seat < len(entries) else None
            if slots := _slots(name, type(entry)):
                own.update({slot: getattr(entry, part) for slot, part in slots})
            else:
                own[name] = entry
        return own


def _told(slot: str, value: Any) -> Iterator[str]:
    if type(value) is int:
        yield f"{slot} = {value}"
        sign = "-" * (value < 0)
        yield from (f"{slot} past {sign}{mark}" for mark in _MARKS if abs(value) > mark)
    elif attrs.has(type(value)) or _names(type(value)):
        if attrs.has(type(value)):
            yield (slot := f"{slot} {type(value).__name__}")
        for name in _names(type(value)):
            yield from _told(f"{slot}.{name}", getattr(value, name))
    elif isinstance(value, Mapping):
        for key in sorted(value, key=spelled)[:_MOST_ITEMS]:
            yield from _told(f"{slot}[{spelled(key)}]", value[key])
    elif isinstance(value, tuple | frozenset):
        yield f"{slot} holds {len(value)}"
        for item, copies in Counter(sorted(map(spelled, value))[:_MOST_ITEMS]).items():
            yield from (f"{slot} holds {copy + 1} of {item}" for copy in range(copies))
    else:
        yield f"{slot} = {spelled(value)}"


@lru_cache(_REMEMBERED)
def _matches(name: str, pile: Any, action: Action) -> tuple[str, ...]:
    """Whether each field of an action names something in one of the seat's own piles."""
    return tuple(
        f"pick {slot} is {'in' if getattr(action, slot) in pile else 'not in'} own {name}"
        for slot in (_names(type(action)) if type(pile) is tuple else ())
    )


@cached
def _names(kind: type) -> tuple[str, ...]:
    """The fields of a record, but for those marked as mere `bookkeeping`; none for all else."""
    if attrs.has(kind):
        return tuple(each.name for each in attrs.fields(kind) if "bookkeeping" not in each.metadata)
    return getattr(kind, "_fields", ())


@cached
def _slots(field: str, kind: type) -> tuple[tuple[str, str], ...]:
    return tuple((f"{field}.{name}", name) for name in _names(kind) if attrs.has(kind))


def _table(view: Any) -> Any:
    return getattr(view, "table", view)


def _item_kinds(values: Sequence[Any]) -> set[type]:
    return {type(item) for value in values if type(value) is tuple for item in value}


def _is_private(values: Sequence[Any], views: Sequence[Any]) -> bool:
    """Whether a field has an entry for each seat, and shows a seat only its own."""
    return all(
        type(value) is tuple
        and [at for at, it in enumerate(value) if it is not None] == [view.seat]
        for value, view in zip(values, views, strict=True)
    )


def _is_brief(values: Sequence[Any]) -> bool:
    """Whether a shared field is worth reading whole: it changes, and is no deck."""
    lengths = [len(value) if type(value) is tuple else 0 for value in values]
    is_grid = tuple in _item_kinds(values)
    return len(set(values)) > 1 and not is_grid and fmean(lengths) <= _LONGEST_PILE


def _pointer(
    holder: type | None, slot: str, field: str, used: Sequence[tuple[Any, Any]]
) -> _Pointer | None:
    """How some values point into a field, if they seem to. Each comes with its table."""
    containers = [getattr(table, field) for table, _ in used]
    if len({len(index) for _, index in used if isinstance(index, tuple)}) > 1:
        return None  # The values are piles, not coordinates.
    if len({len(each) for each in containers if type(each) is tuple}) > 1:
        return None  # The field is a pile.
    name = f"{field} at {'the pick' if holder else 'own'} {slot}"
    from_0, from_1 = _Pointer(name, slot, field, 0), _Pointer(name, slot, field, 1)
    overshoots = any(from_0.follow(*u) is None and from_1.follow(*u) is not None for u in used)
    pointer = from_1 if overshoots else from_0
    hits = [(use[1], thing) for use in used if (thing := pointer.follow(*use)) is not None]
    is_row = any(issubclass(kind, tuple) for kind in _item_kinds([thing for _, thing in hits]))
    tells_more = len(set(hits)) > len({index for index, _ in hits})
    return pointer if tells_more and not is_row and 3 * len(hits) > len(used) else None
