"""Python's operators on symbolic values: truth, comparison, arithmetic and subscripts."""

import operator
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any

from mermaid_rules.core.values import Table
from mermaid_rules.verify.derive import merging, piles, rows, sequences, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.sequences import is_sequence, items
from mermaid_rules.verify.derive.terms import (
    Cond,
    Int,
    Num,
    Symbolic,
    Truth,
    all_,
    and_,
    any_,
    not_,
)
from mermaid_rules.verify.derive.values import (
    Bag,
    Dict,
    Function,
    Items,
    Knows,
    NotDerivable,
    Opaque,
    Record,
    Union,
    Value,
    describe,
    fields_of,
    is_generated,
    kind_of,
    options_of,
)

_NUMBERS = (int, bool, Int, Cond)


def is_number(value: Value) -> bool:
    return type(value) in _NUMBERS


def is_dict(value: Value) -> bool:
    """Whether a value is a dict that behaves as a plain one does."""
    return kind_of(value) in (dict, Table)


def number(value: Value) -> Num:
    return terms.count(value) if isinstance(value, Cond | bool) else value


def truth(value: Value) -> Truth:
    """What `bool` gives."""
    if not isinstance(value, Symbolic):
        return bool(value)
    if isinstance(value, Cond):
        return value
    if isinstance(value, Int):
        return not_(terms.equals(value, 0))
    if isinstance(value, Union):
        return not_(any_([and_(cond, not_(truth(option))) for cond, option in value.options]))
    if isinstance(value, Bag | Row):
        return terms.at_least(value.size, 1)
    if isinstance(value, Items) and value.kind is not Iterator:
        return value.some is True or any_([cond for cond, _ in value.entries])
    if isinstance(value, Dict):
        return any_([cond for cond, _, _ in value.entries])
    if isinstance(value, Opaque):
        raise NotDerivable(f"a test of {value.what}")
    return True


def by_cases(m: Machine, function: Callable[..., Value], *values: Value) -> Value:
    """Let Python work out a function for each case of its arguments."""
    found = piles.combinations(values)
    if found is None:
        name = getattr(function, "__qualname__", None) or repr(function)
        raise NotDerivable(f"`{name}` of {', '.join(f'a {describe(value)}' for value in values)}")
    return m.spread(found, lambda plain: m.native(function, *plain))


def equal(m: Machine, a: Value, b: Value) -> Truth:
    if not isinstance(a, Symbolic):
        if not isinstance(b, Symbolic):
            return bool(a == b)
        a, b = b, a
    if not (_can_compare(a) and _can_compare(b)):
        raise NotDerivable(f"a comparison of {describe(a)} with {describe(b)}")
    if a is b:
        return True
    if isinstance(a, Union) or isinstance(b, Union):
        a, b = (m.narrowed(each) if isinstance(each, Union) else each for each in (a, b))
        pairs = [(c, x, d, y) for c, x in options_of(a) for d, y in options_of(b)]
        return any_(
            [all_([c, d, same]) for c, x, d, y in pairs if (same := equal(m, x, y)) is not False]
        )
    if is_number(a) and is_number(b):
        if isinstance(a, Cond) and isinstance(b, Cond | bool):
            return terms.either(a, b, not_(b))
        return terms.equals(number(a), number(b))
    ours, theirs = kind_of(a), kind_of(b)
    if isinstance(a, Record) and ours is theirs:
        other = fields_of(b)
        return all_(equal(m, field, other[name]) for name, field in a.fields.items())
    if is_sequence(a) and is_sequence(b):
        return issubclass(ours, list) == issubclass(theirs, list) and _same_items(m, a, b)
    if is_dict(a) and is_dict(b):
        return _same_pairs(m, a, b)
    if isinstance(b, Symbolic) or _equals_only_its_like(theirs):
        return False
    return truth(by_cases(m, operator.eq, a, b))


def _can_compare(value: Value) -> bool:
    return (
        is_sequence(value) if isinstance(value, Items) else not isinstance(value, Opaque | Function)
    )


def _equals_only_its_like(kind: Any) -> bool:
    plain = (object, str, int, bool, tuple, list, dict, type(None))
    return any(kind.__eq__ is each.__eq__ for each in plain) or is_generated(kind.__eq__)


def _same_items(m: Machine, a: Value, b: Value) -> Truth:
    if isinstance(a, Bag) and piles.is_sorted(b) or isinstance(b, Bag) and piles.is_sorted(a):  # noqa: RUF021
        one, other = piles.as_pile(m.graph, a), piles.as_pile(m.graph, b)
        if isinstance(one, Bag) and isinstance(other, Bag):
            cards = one.counts.keys() | other.counts.keys()
            if len({*map(type, cards)}) < 2:
                pairs = ((one.counts.get(c, 0), other.counts.get(c, 0)) for c in sorted(cards))
                return all_(terms.equals(*pair) for pair in pairs)
    if not isinstance(b, Symbolic) and not b:
        return not_(truth(a))
    ours, theirs = items(m, a).entries, items(m, b).entries
    keys = [merging.key(item) for _, item in ours]
    if keys == [merging.key(item) for _, item in theirs] and _all_differ(ours):
        return all_(equal(m, c, d) for (c, _), (d, _) in zip(ours, theirs, strict=True))
    if (lengths := terms.equals(sequences.size(m, a), sequences.size(m, b))) is False:
        return False
    parts, others = [lengths], sequences.numbered(theirs)
    for cond, index, item in sequences.numbered(ours):
        for there, place, other_item in others:
            if (meet := terms.equals(index, place)) is not False:
                parts.append(not_(all_([cond, there, meet, not_(equal(m, item, other_item))])))
    return all_(parts)


def _all_differ(entries: Any) -> bool:
    plain = [item for _, item in entries if type(item) in (str, int)]
    return len(set(plain)) == len(entries)


def _same_pairs(m: Machine, a: Value, b: Value) -> Truth:
    def within(one: Value, other: Value) -> Iterator[Truth]:
        for cond, key, value in merging.dict_entries(one):
            found = sequences.look_up(m, other, key)
            yield terms.or_(not_(cond), any_([and_(c, equal(m, value, v)) for c, v in found]))

    return all_([*within(a, b), *within(b, a)])


def identical(m: Machine, a: Value, b: Value) -> Truth:
    """What `is` gives. One side must be `None`, a truth value, a class or an enum's member."""
    if not (b is None or isinstance(b, bool | Enum | type)):
        a, b = b, a
    if not (b is None or isinstance(b, bool | Enum | type)) or isinstance(a, Opaque):
        raise NotDerivable("`is`, but for a test against None, a bool, a class or an enum")
    return any_(
        [
            and_(
                cond,
                equal(m, each, b) if isinstance(each, Cond) and isinstance(b, bool) else each is b,
            )
            for cond, each in options_of(a)
        ]
    )


def less(m: Machine, a: Value, b: Value, or_equal: bool = False) -> Truth:
    if is_number(a) and is_number(b):
        a, b = number(a), number(b)
        return terms.reaches(b, a) if or_equal else not_(terms.reaches(a, b))
    symbolic = isinstance(a, Symbolic) or isinstance(b, Symbolic)
    if symbolic and is_sequence(a) and is_sequence(b):
        ours, theirs = items(m, a), items(m, b)
        if ours.is_fixed and theirs.is_fixed and (kind_of(a) is list) == (kind_of(b) is list):
            return _lexically(m, [*ours.entries], [*theirs.entries], or_equal)
    return truth(by_cases(m, operator.le if or_equal else operator.lt, a, b))


def _lexically(m: Machine, a: list[Any], b: list[Any], or_equal: bool) -> Truth:
    if not a or not b:
        return len(a) <= len(b) if or_equal else len(a) < len(b)
    return truth(
        m.branch(
            equal(m, a[0][1], b[0][1]),
            lambda: _lexically(m, a[1:], b[1:], or_equal),
            lambda: less(m, a[0][1], b[0][1]),
        )
    )


def contains(m: Machine, collection: Value, item: Value) -> Truth:
    if isinstance(collection, Union):
        return truth(m.spread(collection.options, lambda option: contains(m, option, item)))
    if isinstance(collection, Bag) and (found := piles.cases(item)) is not None:
        counts = collection.counts
        return any_([and_(c, terms.at_least(counts.get(card, 0), 1)) for c, card in found])
    if (
        isinstance(collection, Row)
        and (card := rows.as_card(item))
        and kind_of(item) is collection.card
    ):
        return rows.has(collection, card)
    if is_dict(collection) and (isinstance(collection, Dict) or isinstance(item, Symbolic)):
        return any_([cond for cond, _ in sequences.look_up(m, collection, item)])
    if isinstance(collection, Symbolic) or (is_sequence(collection) and isinstance(item, Symbolic)):
        entries = items(m, collection, Knows.MEMBERS).entries
        return any_([and_(cond, equal(m, each, item)) for cond, each in entries])
    return truth(by_cases(m, operator.contains, collection, item))


def arithmetic(m: Machine, op: Callable[[Any, Any], Any], a: Value, b: Value) -> Value:
    """What a binary operator gives."""
    if not (isinstance(a, Symbolic) or isinstance(b, Symbolic)):
        return m.native(op, a, b)
    if is_number(a) and is_number(b):
        return _calculate(m, op, a, b)
    if isinstance(a, Opaque) or isinstance(b, Opaque):
        return a if isinstance(a, Opaque) else b
    if op is operator.add and (kind := _one_kind(a, b)):
        return sequences.chained(m, kind, [a, b])
    if isinstance(a, Union):
        return m.spread(a.options, lambda option: arithmetic(m, op, option, b))
    if isinstance(b, Union):
        return m.spread(b.options, lambda option: arithmetic(m, op, a, option))
    if op is operator.mul and is_number(a) != is_number(b):
        times, value = (a, b) if is_number(a) else (b, a)
        if is_sequence(value):
            return sequences.repeated(m, value, times)
    if op is operator.or_ and is_dict(a) and is_dict(b):
        return sequences.make_dict(m, dict, [*merging.dict_entries(a), *merging.dict_entries(b)])
    return by_cases(m, op, a, b)


def _one_kind(*values: Value) -> type | None:
    kinds = {kind_of(option) for value in values for _, option in options_of(value)}
    return next((k for k in (tuple, list) if all(issubclass(each, k) for each in kinds)), None)


def _calculate(m: Machine, op: Callable[[Any, Any], Any], a: Value, b: Value) -> Value:
    if op in (operator.and_, operator.or_) and {type(a), type(b)} <= {bool, Cond}:
        return and_(a, b) if op is operator.and_ else terms.or_(a, b)
    x, y = number(a), number(b)
    if op is operator.add or op is operator.sub:
        return terms.add(x, y if op is operator.add else terms.negate(y))
    if op is operator.mul:
        few, other = sorted((x, y), key=lambda n: terms.most(n) - terms.least(n))
        return terms.select([(c, terms.mapped(other, n.__mul__)) for c, n in terms.cases(few)])
    if op in (operator.floordiv, operator.mod) and not isinstance(y, Int) and y:
        return terms.mapped(x, lambda n: op(n, y))
    return by_cases(m, op, a, b)


def subscript(m: Machine, value: Value, index: Value) -> Value:
    if not isinstance(index, Symbolic):
        if not isinstance(value, Symbolic):
            return m.native(operator.getitem, value, index)
        if isinstance(index, slice):
            raise NotDerivable("a slice with a step, or a `slice` object")
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: subscript(m, option, index))
    if is_sequence(value):
        return sequences.item_at(m, value, index)
    if is_dict(value):
        found = sequences.look_up(m, value, index)
        m.fail(not_(any_([cond for cond, _ in found])))
        return merging.select(found)
    return by_cases(m, operator.getitem, value, index)


def cut(m: Machine, value: Value, start: Value, stop: Value) -> Value:
    """What `value[start:stop]` gives."""
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: cut(m, option, start, stop))
    if is_sequence(value) and any(isinstance(each, Symbolic) for each in (value, start, stop)):
        return sequences.sliced(m, value, start, stop)
    return by_cases(m, lambda whole, first, last: whole[first:last], value, start, stop)
