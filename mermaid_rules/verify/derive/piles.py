"""Piles: sorted sequences, kept as a `Bag` of counts or as a `Row` of slots."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import cache, partial
from itertools import product
from math import prod
from typing import Any, Final

import attrs

from mermaid_rules.verify.derive import rows, terms
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Num, Symbolic, Truth, and_
from mermaid_rules.verify.derive.values import (
    Bag,
    Entry,
    Items,
    NotDerivable,
    Record,
    Union,
    Value,
    defined_by,
    describe,
    field_names,
    fields_of,
    fixed,
    is_hashable,
    is_sequence_class,
    record,
)

MOST_CASES: Final = 4096
"""The most cases into which a value is ever taken apart."""
_EMPTY: Final = Bag(tuple, {}, 0)
_NO_CARDS: Final = "no cards"


def cases(value: Value) -> Sequence[Entry] | None:
    """Each plain value that this may be, with its condition; `None` if they cannot be listed."""
    if not isinstance(value, Symbolic):
        return ((True, value),)
    if isinstance(value, Cond):
        return (value, True), (value.negation, False)
    if isinstance(value, Int):
        return terms.cases(value)
    if isinstance(value, Union):
        found: list[Entry] = []
        for cond, option in value.options:
            if (inner := cases(option)) is None:
                return None
            found += [(and_(cond, more), plain) for more, plain in inner]
        return found
    if isinstance(value, Record):
        combined = combinations(value.fields.values())
        names = tuple(value.fields)
        return combined and [
            (cond, value.kind(**dict(zip(names, parts, strict=True)))) for cond, parts in combined
        ]
    if isinstance(value, Items) and value.is_fixed and value.kind in (tuple, list):
        combined = combinations(item for _, item in value.entries)
        return combined and [(cond, value.kind(parts)) for cond, parts in combined]
    return None


def combinations(values: Iterable[Value]) -> list[Entry] | None:
    """As `cases`, for several values at once."""
    each: list[Sequence[Entry]] = []
    for value in values:
        if (listed := cases(value)) is None or prod(map(len, [*each, listed])) > MOST_CASES:
            return None
        each.append(listed)
    found = [(terms.all_([c for c, _ in case]), [v for _, v in case]) for case in product(*each)]
    return [case for case in found if case[0] is not False]


def listed(value: Value) -> Sequence[Entry]:
    """As `cases`, where there is no other way to go on."""
    if (found := cases(value)) is None:
        raise NotDerivable(f"a {describe(value)} with too many possible values, as a key or a card")
    return found


def bag_entries(bag: Bag) -> list[Entry]:
    """A bag's cards, in order."""
    return [
        (terms.at_least(bag.counts[card], n + 1), card)
        for card in sorted(bag.counts)
        for n in range(min(terms.most(bag.counts[card]), terms.most(bag.size)))
    ]


def pile_of(graph: Graph, entries: Sequence[Entry]) -> Bag | Row | None:
    """The pile of these cards, or `None` if there are none."""
    entries = [entry for entry in entries if entry[0] is not False]
    cards = [rows.as_card(value) for _, value in entries]
    kinds = {value.kind if isinstance(value, Record) else type(value) for _, value in entries}
    if not entries:
        return None
    if None in cards or len(kinds) > 1:
        return _bag(graph, entries)
    (kind,), pile = kinds, None
    for (cond, _), card in zip(entries, cards, strict=True):
        one = rows.single(graph, cond, kind, card or ())
        pile = one if pile is None else rows.joined(pile, one)
    return pile


def _bag(graph: Graph, entries: Sequence[Entry]) -> Bag:
    size = terms.total([terms.count(cond) for cond, _ in entries])
    if len(entries) > 1 and all(isinstance(value, Int) for _, value in entries):
        low, high, _, _ = terms.hull(terms.span(value) for _, value in entries)
        known = 0, terms.most(size), 0, 0
        later = {n: partial(_copies, entries, n) for n in terms.one_by_one(low, high)}
        bag = Bag(tuple, {n: terms.later_int(graph, later[n], known) for n in later}, size)
        same: Bag = graph.known.setdefault(("bag", *entries), bag)  # Equal bags share their terms.
        return same
    found = [(and_(c, more), card) for c, value in entries for more, card in listed(value)]
    found = [entry for entry in found if entry[0] is not False]
    _check_sorts({_sort(card) for _, card in found})
    counts: dict[Any, Num] = {}
    for there, card in found:
        counts[card] = terms.add(counts.get(card, 0), terms.count(there))
    return Bag(tuple, counts, size)


def _sort(card: Value) -> Hashable:
    """What sort of card this is. Two of one sort are either in order, or cannot be told apart.

    `None` is for a value of which that is not sure.
    """
    kind: type = type(card)
    if kind in (int, str, bool) or (isinstance(card, Enum) and isinstance(card, int | str)):
        return kind
    if isinstance(card, tuple) and is_sequence_class(kind):
        parts = [_sort(part) for part in card]
    elif _is_ordered_record(kind):
        parts = [_sort(part) for part in fields_of(card).values()]
    else:
        return None
    return None if None in parts else (kind, *parts)


@attrs.frozen(order=True)
class _Ordered:
    """Has the `__lt__` that attrs writes."""


@cache
def _is_ordered_record(kind: type) -> bool:
    """Whether a class is a record that attrs orders by all its fields."""
    maker = defined_by(kind, "__attrs_attrs__")
    if not (maker and field_names(kind) and vars(maker).get("__hash__")):
        return False
    less = getattr(vars(maker).get("__lt__"), "__code__", None)
    is_own = defined_by(kind, "__lt__") is maker and less is vars(_Ordered)["__lt__"].__code__
    return is_own and all(field.order and not field.order_key for field in attrs.fields(kind))


def _check_sorts(sorts: set[Hashable]) -> None:
    if None in sorts:
        raise NotDerivable("a pile of anything but integers, names, or ordered records of them")
    if len(sorts) > 1:
        raise NotDerivable("a pile with cards of several types")


def _copies(entries: Sequence[Entry], card: int) -> Num:
    return terms.total(terms.count(and_(c, terms.equals(value, card))) for c, value in entries)


def as_pile(graph: Graph, value: Value) -> Bag | Row | None:
    """The pile of a sequence's items, or `None` if it has none."""
    if isinstance(value, Bag):
        return value
    if isinstance(value, Row):
        return rows.changed(value, value.size, is_pile=True) if value.room else None
    if isinstance(value, Union):
        return select([(cond, as_pile(graph, option)) for cond, option in value.options])
    if isinstance(value, Items):
        return pile_of(graph, value.entries)
    if value and rows.as_card(value[0]) is None:
        _check_sorts({*map(_sort, value)})
        return Bag(tuple, Counter(value), len(value))
    return pile_of(graph, [(True, card) for card in value])


def is_sorted(value: Value) -> bool:
    """Whether a tuple or list is surely the pile of its items."""
    if isinstance(value, Bag | Row):
        return isinstance(value, Bag) or value.is_pile
    if isinstance(value, Items):
        cards = [card for _, card in value.entries]
        return len(cards) < 2 and all(rows.as_card(card) or _is_uniform(card) for card in cards)
    return not value or (_are_of_one_sort(value) and list(value) == sorted(value))


def _is_uniform(card: Value) -> bool:
    return {type(plain) for _, plain in cases(card) or ()} in ({int}, {str})


def _are_of_one_sort(cards: Iterable[Value]) -> bool:
    sorts = {*map(_sort, cards)}
    return len(sorts) == 1 and None not in sorts


def joined(one: Bag | Row | None, other: Bag | Row | None) -> Bag | Row | None:
    """A pile with the cards of both."""
    if one is None or other is None:
        return other if one is None else one
    _check_sorts({sort_of(one), sort_of(other)} - {_NO_CARDS})
    if isinstance(one, Row):
        return rows.joined(one, other) if isinstance(other, Row) else one
    if isinstance(other, Row):
        return other
    counts = dict(one.counts)
    for card, copies in other.counts.items():
        counts[card] = terms.add(counts.get(card, 0), copies)
    return Bag(tuple, counts, terms.add(one.size, other.size))


def select(options: Sequence[tuple[Truth, Bag | Row | None]]) -> Bag | Row | None:
    """The pile whose condition holds."""
    piles = [pile for _, pile in options if pile is not None]
    if not piles:
        return None
    _check_sorts({sort_of(pile) for pile in piles} - {_NO_CARDS})
    if any(isinstance(pile, Row) for pile in piles):
        return rows.select([(c, p if isinstance(p, Row) else None) for c, p in options])
    bags = [(cond, pile if isinstance(pile, Bag) else _EMPTY) for cond, pile in options]
    counts = {
        card: terms.select([(cond, bag.counts.get(card, 0)) for cond, bag in bags])
        for card in {card: None for _, bag in bags for card in bag.counts}
    }
    return Bag(tuple, counts, terms.select([(cond, bag.size) for cond, bag in bags]))


def sort_of(pile: Bag | Row) -> Hashable:
    """What sort of cards a pile has."""
    return pile.card if isinstance(pile, Row) else next(map(_sort, pile.counts), _NO_CARDS)


def as_kind(kind: type, pile: Bag | Row | None) -> Value:
    """A pile as a tuple or a list: a plain one, if it is the same in every game."""
    if pile is None or not terms.most(pile.size):
        return kind()
    if isinstance(pile, Row):
        return rows.changed(pile, pile.size, pile.is_pile, kind)
    if any(isinstance(copies, Int) for copies in pile.counts.values()):
        return Bag(kind, pile.counts, pile.size)
    return kind([card for _, card in bag_entries(pile)])


def with_rows(graph: Graph, plain: Value) -> Value:
    """A plain value, in which each pile of cards is a `Row`, as it would be had rules built it.

    Plain piles that differ by branch are joined side by side, and would grow with every round.
    """
    if type(plain) is tuple and plain and all(map(rows.as_card, plain)) and is_sorted(plain):
        return as_kind(tuple, as_pile(graph, plain))
    if type(plain) is tuple:
        return fixed(tuple, [with_rows(graph, item) for item in plain])
    kind: type = type(plain)
    if field_names(kind):
        fields = {name: with_rows(graph, part) for name, part in fields_of(plain).items()}
        if any(isinstance(part, Symbolic) for part in fields.values()):
            return record(kind, fields)
    return plain


def card_cases(value: Value) -> Sequence[Entry] | None:
    """As `cases`, of a value that can be looked for in a bag."""
    found = cases(value)
    return found if found is not None and all(is_hashable(plain) for _, plain in found) else None


def copies(bag: Bag, card: Value) -> Num:
    """How many of a card a bag has."""
    return terms.select([(cond, bag.counts.get(plain, 0)) for cond, plain in listed(card)])


def without(bag: Bag, card: Value) -> Bag:
    """A bag with one copy of a card taken out."""
    counts = dict(bag.counts)
    for cond, plain in listed(card):
        if plain in counts:
            counts[plain] = terms.fewer(counts[plain], cond)
    return Bag(bag.kind, counts, terms.fewer(bag.size, True))
