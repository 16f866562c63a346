"""What Python does with tuples, lists, iterators and dicts whose contents differ by game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from mermaid_rules.verify.derive import merging, piles, rows, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Int, Num, Symbolic, Truth, and_, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Dict,
    Entry,
    Items,
    Knows,
    NotDerivable,
    Raised,
    Record,
    Union,
    Value,
    describe,
    dictionary,
    fewest,
    is_hashable,
    is_sequence_class,
    kind_of,
    no_shorter,
    options_of,
    sequence,
)

_UNKNOWN = {
    Knows.COUNTS: "the order of what is made from a set or a pile of records (sort it first)",
    Knows.MEMBERS: "the number or order of what `each` makes from a pile of records",
}


def items(m: Machine, value: Value, need: Knows = Knows.ORDER) -> Items:
    """What iterating over a value gives. The caller says how much it must know of that."""
    found = _items(m, value, need)
    if found.knows < need:
        raise NotDerivable(_UNKNOWN[found.knows])
    return found


def most_known(m: Machine, value: Value) -> Items:
    """As `items`, with as much as can be known. A pile is put in order only if that is read."""
    has_row = any(isinstance(option, Row) for _, option in options_of(value))
    return _items(m, value, Knows.ORDER if has_row else Knows.MEMBERS)


def _items(m: Machine, value: Value, need: Knows) -> Items:
    if isinstance(value, Items):
        if value.kind is Iterator:
            if value.spent:
                raise NotDerivable("an iterator that is used twice")
            value.spent = True
        return value
    # A pile that has been made a list, as by `sorted`, is one whose order is wanted.
    if isinstance(value, Row) and value.is_pile and value.kind is tuple and need < Knows.ORDER:
        return Items(value.kind, value.entries(), Knows.COUNTS if value.room > 1 else Knows.ORDER)
    if isinstance(value, Bag | Row):
        return Items(value.kind, merging.entries(value))
    if isinstance(value, Dict):
        return Items(list, [(cond, key) for cond, key, _ in value.entries])
    if isinstance(value, Record) and issubclass(value.kind, tuple):
        return Items(tuple, [(True, field) for field in value.fields.values()])
    if isinstance(value, Union):
        each = [(cond, m.under(cond, _items, m, option, need)) for cond, option in value.options]
        if not (each := [option for option in each if option[1] is not NOTHING]):
            raise Raised
        return _items(m, merging.side_by_side(list, each), need)
    if isinstance(value, Int | Cond):
        m.fail()
    if isinstance(value, Symbolic):
        raise NotDerivable(f"a loop over a {describe(value)}")
    if isinstance(value, Iterator):
        raise NotDerivable("an iterator that was made elsewhere")
    is_unordered = isinstance(value, set | frozenset) and len(value) > 1
    if is_unordered and need is Knows.ORDER:
        raise NotDerivable("the order of a set (sort it first)")
    entries = [(True, item) for item in m.native(list, value)]
    return Items(list, entries, Knows.COUNTS if is_unordered else Knows.ORDER)


def is_sequence(value: Value) -> bool:
    """Whether a value is a tuple or list that behaves as a plain one does."""
    return is_sequence_class(kind_of(value))


def size(m: Machine, value: Value) -> Num:
    """What `len` gives."""
    if isinstance(value, Bag | Row):
        return value.size
    if not isinstance(value, Symbolic):
        return int(m.native(len, value))
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: size(m, option))
    if kind_of(value) is Iterator:
        m.fail()
    return _sum([terms.count(cond) for cond, _ in items(m, value, Knows.COUNTS).entries])


def _sum(parts: Sequence[Num]) -> Num:
    half = len(parts) // 2
    return terms.add(_sum(parts[:half]), _sum(parts[half:])) if half > 4 else terms.total(parts)


def numbered(entries: Sequence[Entry]) -> list[tuple[Truth, Num, Value]]:
    """Each entry, with the index that it has if it is there."""
    found, index = list[tuple[Truth, Num, Value]](), terms.total(())
    previous: tuple[Int, int] | None = None
    for cond, value in entries:
        # Where each entry is there only if the one before it is, an index is a constant.
        test = terms.threshold(cond) if isinstance(cond, Cond) and cond.op != "not" else None
        follows = test and previous and test == (previous[0], previous[1] + 1)
        found.append((cond, terms.add(found[-1][1], 1) if follows else index, value))
        index, previous = terms.add(index, terms.count(cond)), test
    return found


def as_index(m: Machine, index: Value) -> Num:
    """An integer, where Python asks for one."""
    if isinstance(index, Cond | bool):
        return terms.count(index)
    if isinstance(index, Union):
        return m.spread(index.options, lambda option: as_index(m, option))
    if isinstance(index, Symbolic | slice) and not isinstance(index, Int):
        raise NotDerivable(f"a {describe(index)} as an integer")
    return index if isinstance(index, Int) else m.native(range, index).stop


def positions(m: Machine, value: Value, index: Value) -> list[tuple[Truth, Truth, Value]]:
    """Each entry of a sequence, with whether it is the one at an index."""
    found, index = items(m, value), as_index(m, index)
    length, (low, high) = size(m, value), m.path.range(index)
    if low < 0:
        index = terms.choose(terms.at_least(index, 0), index, terms.add(index, length))
        m.fail(not_(terms.at_least(index, 0)))
    m.fail(terms.reaches(index, length))
    hits: list[tuple[Truth, Truth, Value]] = []
    for cond, place, item in numbered(found.entries):
        possible = low < 0 or (terms.least(place) <= high and terms.most(place) >= low)
        hits.append(
            (cond, possible and m.path.decide(and_(cond, terms.equals(index, place))), item)
        )
    return hits


def item_at(m: Machine, value: Value, index: Value) -> Value:
    if isinstance(value, Items) and value.is_fixed and type(index) is int:
        return m.native(value.entries.__getitem__, index)[1]
    return m.selected([(hit, item) for _, hit, item in positions(m, value, index)])


def replaced(
    m: Machine, value: Value, index: Value, change: Callable[[Value], Value]
) -> list[Entry]:
    """A sequence's entries, with the one at an index changed."""
    if not all(is_sequence(option) for _, option in options_of(value)):
        raise NotDerivable(f"a change to an item of a {describe(value)}")
    found = []
    for cond, hit, item in positions(m, value, index):
        new = item if hit is False else m.under(hit, change, item)
        found.append((cond, item if new is NOTHING else merging.merge(hit, new, item)))
    return found


def sliced(m: Machine, value: Value, start: Value, stop: Value) -> Value:
    kind = tuple if issubclass(kind_of(value), tuple) else list
    if (
        isinstance(value, Items)
        and value.is_fixed
        and {type(start), type(stop)} <= {int, type(None)}
    ):
        return sequence(kind, value.entries[start:stop])
    length = size(m, value)

    def end(index: Value, default: Num) -> Num:
        if isinstance(index, Union):
            return m.spread(index.options, lambda option: end(option, default))
        if index is None:
            return default
        index = as_index(m, index)
        back = terms.greater(terms.add(index, length), 0)
        return terms.choose(
            m.path.decide(terms.at_least(index, 0)), terms.lesser(index, length), back
        )

    first, last = end(start, 0), end(stop, length)
    if isinstance(value, Row):
        left = terms.greater(terms.add(last, terms.negate(first)), 0)
        return piles.as_kind(kind, rows.part(rows.in_order(value), first, left))
    return sequence(
        kind,
        [
            (terms.all_([cond, terms.reaches(n, first), not_(terms.reaches(n, last))]), item)
            for cond, n, item in numbered(items(m, value).entries)
        ],
    )


def chained(m: Machine, kind: type, parts: Iterable[Value]) -> Value:
    """Several sequences, one after the other."""
    found = [most_known(m, part) for part in parts]
    knows = min([part.knows for part in found], default=Knows.ORDER)
    whole = sequence(kind, [entry for part in found for entry in part.entries], knows)
    return no_shorter(whole, sum(map(fewest, found)))


def repeated(m: Machine, value: Value, times: Value) -> Value:
    times, once = as_index(m, times), items(m, value).entries
    rounds = [terms.at_least(times, n) for n in terms.one_by_one(1, m.path.range(times)[1])]
    kind = tuple if issubclass(kind_of(value), tuple) else list
    return sequence(kind, [(and_(more, cond), item) for more in rounds for cond, item in once])


def firsts(conds: Iterable[Truth]) -> list[Truth]:
    """For each condition, whether it is the first that holds; and last, whether none does."""
    found, none = list[Truth](), terms.all_(())
    for cond in conds:
        found.append(and_(none, cond))
        none = and_(none, not_(cond))
    return [*found, none]


def plain_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The same sequence, with an entry for each plain value that an item may be."""
    return [(and_(c, more), plain) for c, item in entries for more, plain in piles.listed(item)]


def _keys(key: Value) -> Sequence[Entry]:
    found = piles.listed(key)
    if not all(is_hashable(plain) for _, plain in found):
        raise NotDerivable("a key that cannot be hashed")
    return found


def make_dict(m: Machine, kind: type, pairs: Iterable[tuple[Truth, Value, Value]]) -> Value:
    """The dict that comes of setting each key in turn, where its condition holds."""
    entries: list[tuple[Truth, Any, Value]] = []
    places: dict[Any, list[int]] = {}
    for outer, keys, value in pairs:
        for more, key in _keys(keys):
            new = cond = and_(outer, more)
            for place in places.setdefault(key, []):
                there, known, old = entries[place]
                entries[place] = there, known, merging.merge(cond, value, old)
                new = and_(new, not_(there))
            if new is not False:
                places[key].append(len(entries))
                entries.append((new, key, value))
    return dictionary(kind, entries)


def look_up(m: Machine, table: Value, key: Value) -> list[Entry]:
    """Each value of a dict, with whether it is the one that a key has."""
    wanted: dict[Any, Truth] = {}
    for cond, plain in _keys(key):
        wanted[plain] = terms.or_(wanted.get(plain, False), cond)
    return [
        (m.path.decide(and_(cond, wanted[own])), value)
        for cond, own, value in merging.dict_entries(table)
        if own in wanted
    ]
