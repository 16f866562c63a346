"""Python's built-in functions, and the methods of tuples, lists and dicts, on symbolic values."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.derive import calls, merging, operators, piles, rows, sequences, terms
from mermaid_rules.verify.derive.calls import LIBRARY, VARIADIC, Many, call
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.operators import equal, is_number, number, truth
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.sequences import items
from mermaid_rules.verify.derive.terms import Num, Symbolic, Truth, and_, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Entry,
    Items,
    Knows,
    NotDerivable,
    Union,
    Value,
    View,
    class_of,
    defined_by,
    describe,
    dictionary,
    field_names,
    fixed,
    is_sequence_class,
    kind_of,
    options_of,
    sequence,
)

F = TypeVar("F", bound=Callable[..., Value])


def stands_for(*functions: Any, variadic: bool = False) -> Callable[[F], F]:
    """Have a function, which takes the machine first, stand in for these."""

    def register(model: F) -> F:
        LIBRARY.update(dict.fromkeys(functions, model))
        VARIADIC.update(functions if variadic else ())
        return model

    return register


def each_applied(m: Machine, function: Value, entries: Sequence[Entry]) -> list[Entry]:
    """A function's value for each entry that is there."""
    told = len(m.events)
    found = [(cond, m.under(cond, call, m, function, [item])) for cond, item in entries]
    if len(m.events) > told:
        raise NotDerivable("an event that is told from a function that is passed as an argument")
    return [(False, None) if value is NOTHING else (cond, value) for cond, value in found]


LIBRARY[len] = lambda m, value, /: sequences.size(m, value)
LIBRARY[bool] = lambda m, value, /: truth(value)
LIBRARY[isinstance] = lambda m, value, kinds, /: calls.is_instance(value, kinds)
LIBRARY[tuple] = lambda m, value, /: _converted(m, tuple, value)
LIBRARY[list] = lambda m, value, /: _converted(m, list, value)
LIBRARY[dict, "keys"] = lambda m, table, /: _view(table, lambda key, _: key)
LIBRARY[dict, "values"] = lambda m, table, /: _view(table, lambda _, value: value)
LIBRARY[dict, "items"] = lambda m, table, /: _view(table, lambda *pair: fixed(tuple, pair))


def _view(table: Value, part: Callable[[Any, Value], Value]) -> Items:
    return Items(View, [(c, part(key, value)) for c, key, value in merging.dict_entries(table)])


def _converted(m: Machine, kind: type, value: Value) -> Value:
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: _converted(m, kind, option))
    if isinstance(value, Bag | Row):
        return piles.as_kind(kind, value)
    return sequences.chained(m, kind, [value])


@stands_for(int)
def _int(m: Machine, value: Value, /) -> Value:
    return number(value) if is_number(value) else operators.by_cases(m, int, value)


@stands_for(abs)
def _abs(m: Machine, value: Value, /) -> Value:
    if not is_number(value):
        return operators.by_cases(m, abs, value)
    return terms.greater(terms.greater(number(value), terms.negate(number(value))), 0)


@stands_for(type)
def _type(m: Machine, value: Value, /) -> Value:
    return m.spread(options_of(value), class_of)


@stands_for(getattr)
def _getattr(m: Machine, value: Value, name: Value, default: Value = NOTHING, /) -> Value:
    def get(option: Value, name: str) -> Value:
        if default is NOTHING:
            return calls.attribute(m, option, name)
        if not isinstance(option, Symbolic):
            missing = object()
            found = m.native(getattr, option, name, missing)
            return default if found is missing else found
        kind, errors = class_of(option), len(m.errors)
        if not (name in (field_names(kind) or ()) or defined_by(kind, name)):
            return default
        found = m.under(True, calls.attribute, m, option, name)
        if len(m.errors) > errors:
            raise NotDerivable("`getattr` with a default, of a property that may raise an error")
        return found

    names = piles.listed(name)
    return m.spread(names, lambda plain: m.spread(options_of(value), lambda v: get(v, plain)))


@stands_for(range)
def _range(m: Machine, first: Value, last: Value = NOTHING, /) -> Items:
    start, stop = (
        sequences.as_index(m, n) for n in ((0, first) if last is NOTHING else (first, last))
    )
    values = terms.one_by_one(m.path.range(start)[0], m.path.range(stop)[1] - 1)
    found = [(and_(terms.reaches(n, start), terms.at_least(stop, n + 1)), n) for n in values]
    return Items(range, [entry for entry in found if entry[0] is not False])


@stands_for(enumerate)
def _enumerate(m: Machine, value: Value, /, start: Value = 0) -> Value:
    first, found = sequences.as_index(m, start), sequences.numbered(items(m, value).entries)
    return sequence(Iterator, [(c, fixed(tuple, [terms.add(n, first), x])) for c, n, x in found])


@stands_for(reversed)
def _reversed(m: Machine, value: Value, /) -> Value:
    kinds = {kind_of(option) for _, option in options_of(value)}
    if not all(
        is_sequence_class(kind) or kind in (range, str, dict, FrozenDict, View) for kind in kinds
    ):
        raise NotDerivable(f"`reversed` of a {describe(value)}")
    return sequence(Iterator, items(m, value).entries[::-1])


@stands_for(zip)
def _zip(m: Machine, first: Value, /, *others: Value, strict: Value = False) -> Value:
    lead, *rest = [Items(tuple, items(m, each).entries) for each in (first, *others)]
    lengths = [sequences.size(m, each) for each in rest]
    alike = terms.all_([terms.equals(sequences.size(m, lead), length) for length in lengths])
    m.errors.append((m.path, and_(truth(strict), not_(alike))))  # Python finds out only at the end.
    found = []
    for cond, index, item in sequences.numbered(lead.entries):
        there = terms.all_([cond, *[not_(terms.reaches(index, length)) for length in lengths]])
        if (there := m.path.decide(there)) is not False:
            row = [item, *[m.under(there, sequences.item_at, m, each, index) for each in rest]]
            if not any(each is NOTHING for each in row):
                found.append((there, fixed(tuple, row)))
    return sequence(Iterator, found)


@stands_for(map)
def _map(m: Machine, function: Value, value: Value, /) -> Value:
    found, stops = items(m, value, Knows.MEMBERS), m.stops
    entries = each_applied(m, function, found.entries)
    if m.stops > stops:
        raise NotDerivable("`map` with a function that may raise `StopIteration`")
    return sequence(Iterator, entries, found.knows)


@stands_for(iter)
def _iter(m: Machine, value: Value, /) -> Value:
    found = items(m, value, Knows.MEMBERS)
    return sequence(Iterator, found.entries, found.knows)


@stands_for(next)
def _next(m: Machine, value: Value, default: Value = NOTHING, /) -> Value:
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: _next(m, option, default))
    if kind_of(value) is not Iterator:
        raise NotDerivable(f"`next` of a {describe(value)}")
    entries, result = items(m, value).entries, default
    if default is NOTHING:
        is_empty = m.path.decide(not_(terms.any_([cond for cond, _ in entries])))
        m.stops += is_empty is not False
        m.fail(is_empty)
    for cond, item in reversed(entries):
        result = item if result is NOTHING else merging.merge(cond, item, result)
    return result


@stands_for(any)
def _any(m: Machine, value: Value, /) -> Truth:
    return terms.any_([and_(c, truth(x)) for c, x in items(m, value, Knows.MEMBERS).entries])


@stands_for(all)
def _all(m: Machine, value: Value, /) -> Truth:
    entries = items(m, value, Knows.MEMBERS).entries
    return terms.all_([not_(and_(cond, not_(truth(item)))) for cond, item in entries])


@stands_for(sum)
def _sum(m: Machine, value: Value, /, start: Value = 0) -> Value:
    found = items(m, value, Knows.COUNTS if is_number(start) else Knows.ORDER)
    for _, part in [(True, start), *found.entries]:
        for _, each in options_of(part):
            if not (is_number(each) or each is None or sequences.is_sequence(each)):
                raise NotDerivable(f"a sum with a {describe(each)}")
    if isinstance(value, Bag) and is_number(start) and all(type(n) is int for n in value.counts):
        parts = [terms.mapped(copies, card.__mul__) for card, copies in value.counts.items()]
        return merging.merge(truth(value), terms.total([number(start), *parts]), start)
    for cond, item in found.entries:
        if is_number(item) and type(start) in (int, terms.Int):
            start = terms.add(start, terms.choose(cond, number(item), 0))
        else:
            more = m.under(cond, operators.arithmetic, m, operator.add, start, item)
            start = start if more is NOTHING else merging.merge(cond, more, start)
    return start


def _extreme(
    is_max: bool, m: Machine, /, *args: Value, key: Value = None, default: Value = NOTHING
) -> Value:
    m.fail(not args)
    if len(args) == 1 and isinstance(args[0], Many):
        raise NotDerivable("`min` or `max` of one starred argument")
    m.fail(len(args) > 1 and default is not NOTHING)
    if len(args) > 1:
        parts = [a.value if isinstance(a, Many) else Items(tuple, [(True, a)]) for a in args]
        if sum(not isinstance(each, Many) for each in args) < 2:
            raise NotDerivable("`min` or `max` with a star and fewer than two other arguments")
        args = (sequences.chained(m, list, parts),)
    found = sequences.most_known(m, args[0])
    some = terms.any_([cond for cond, _ in found.entries])
    if default is NOTHING:
        m.fail(not_(some))
    if not found.entries:
        return default
    if key is None and all(type(item) in (int, terms.Int) for _, item in found.entries):
        best = _best_number(is_max, found.entries)
    else:
        best = _best(is_max, m, items(m, Items(list, found.entries, found.knows)).entries, key)
    return best if default is NOTHING else merging.merge(some, best, default)


def _best_number(is_max: bool, entries: Sequence[Entry]) -> Num:
    low, high, _, _ = terms.hull(terms.span(item) for _, item in entries)
    worst, better = (low, terms.greater) if is_max else (high, terms.lesser)
    best: Num = worst
    for cond, item in entries:
        best = better(best, terms.choose(cond, item, worst))
    return best


def _best(is_max: bool, m: Machine, entries: Sequence[Entry], key: Value) -> Value:
    keys = entries if key is None else each_applied(m, key, entries)
    best, mark, found = entries[0][1], None, terms.any_(())
    for (_, item), (cond, own) in zip(entries, keys, strict=True):
        if cond is False:
            continue
        if found is False:
            best, mark = item, own
        else:
            pair = (mark, own) if is_max else (own, mark)
            beats = m.under(and_(cond, found), operators.less, m, *pair)
            takes = and_(cond, terms.or_(not_(found), beats is not NOTHING and beats))
            best, mark = merging.merge(takes, item, best), merging.merge(takes, own, mark)
        found = terms.or_(found, cond)
    return best


stands_for(max, variadic=True)(partial(_extreme, True))
stands_for(min, variadic=True)(partial(_extreme, False))


@stands_for(sorted)
def _sorted(m: Machine, value: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    if type(reverse) is not bool:
        raise NotDerivable("`sorted` with a `reverse` that is not a plain bool")
    if reverse:
        # Items that tie stay in their order, so they are turned round twice.
        turned = value if key is None else Items(list, items(m, value).entries[::-1])
        return sequence(list, items(m, _sorted(m, turned, key=key)).entries[::-1])
    if key is None:
        if not isinstance(value, Bag | Row):
            value = items(m, value, Knows.COUNTS)
        return piles.as_kind(list, piles.as_pile(m.graph, value))
    if isinstance(value, Row):
        keys = _as_keys(m, [own for _, own in each_applied(m, key, value.entries())])
        return piles.as_kind(list, rows.in_order(value, keys))
    entries = [e for e in sequences.plain_entries(items(m, value).entries) if e[0] is not False]
    keyed = zip(each_applied(m, key, entries), entries, strict=True)
    found = [(own, cond, item) for (cond, own), (_, item) in keyed if cond is not False]
    if any(isinstance(own, Symbolic) for own, _, _ in found):
        raise NotDerivable("a sort by a key that is not a function of the item alone")
    if not all(_is_ordered(own) for own, _, _ in found):
        raise NotDerivable("a sort by a key that is not an integer, a name, or a tuple of them")
    try:
        found.sort(key=lambda each: each[0])
    except TypeError:
        raise NotDerivable("a sort by keys that cannot all be compared") from None
    result: list[Entry] = []
    for _, run in groupby(found, lambda each: merging.key(each[2])):
        same = list(run)
        copies = terms.total([terms.count(cond) for _, cond, _ in same])
        result += [(terms.at_least(copies, n + 1), same[0][2]) for n in range(terms.most(copies))]
    return sequence(list, result)


def _is_ordered(key: Value) -> bool:
    if sequences.is_sequence(key):
        return all(map(_is_ordered, key))
    return type(key) in (int, bool, str)


def _as_keys(m: Machine, keys: Sequence[Value]) -> list[rows.Card]:
    """The key of each of a row's cards, as so many integers."""
    found, shapes = [], set()
    for key in keys:
        parts = items(m, key) if sequences.is_sequence(key) else Items(int, [(True, key)])
        found.append(tuple([number(part) for _, part in parts.entries if is_number(part)]))
        shapes.add((parts.kind is int, kind_of(key) is list, len(parts.entries)))
        if not parts.is_fixed or len(found[-1]) < len(parts.entries) or len(shapes) > 1:
            raise NotDerivable("a sort of records by anything but an integer, or a tuple of them")
    return found


@stands_for((tuple, "count"))
def _count(m: Machine, value: Value, item: Value, /) -> Num:
    if isinstance(value, Bag) and piles.card_cases(item) is not None:
        return piles.copies(value, item)
    entries = items(m, value, Knows.COUNTS).entries
    return terms.total([terms.count(and_(cond, equal(m, each, item))) for cond, each in entries])


@stands_for((tuple, "index"))
def _index(m: Machine, value: Value, item: Value, /) -> Num:
    found = sequences.numbered(items(m, value).entries)
    *hits, none = sequences.firsts(and_(cond, equal(m, each, item)) for cond, _, each in found)
    m.fail(none)
    return terms.select([(hit, index) for hit, (_, index, _) in zip(hits, found, strict=True)])


@stands_for((dict, "get"))
def _get(m: Machine, table: Value, key: Value, default: Value = None, /) -> Value:
    found = sequences.look_up(m, table, key)
    return merging.select([*found, (not_(terms.any_([cond for cond, _ in found])), default)])


@stands_for(dict.fromkeys)
def _from_keys(m: Machine, keys: Value, value: Value = None, /) -> Value:
    if isinstance(keys, Bag):
        present = [(terms.at_least(keys.counts[key], 1), key) for key in sorted(keys.counts)]
        return dictionary(dict, [(cond, key, value) for cond, key in present])
    return sequences.make_dict(m, dict, [(c, key, value) for c, key in items(m, keys).entries])


def _mapping(kind: type, m: Machine, value: Value) -> Value:
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: _mapping(kind, m, option))
    if operators.is_dict(value):
        return dictionary(kind, merging.dict_entries(value))
    if hasattr(kind_of(value), "keys"):
        raise NotDerivable(f"a dict that is made from a {describe(value)}")
    pairs = [(c, m.under(c, calls.unpacked, m, pair, 2)) for c, pair in items(m, value).entries]
    return sequences.make_dict(m, kind, [(c, p[0], p[1]) for c, p in pairs if p is not NOTHING])


LIBRARY[dict] = lambda m, value, /: _mapping(dict, m, value)
LIBRARY[FrozenDict] = lambda m, value, /: _mapping(FrozenDict, m, value)
