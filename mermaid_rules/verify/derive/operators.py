"""Python's operators on symbolic values: truth, comparison, arithmetic and subscripts."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, partial
from types import FunctionType
from typing import Any

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.derive import merging, native, piles, rows, sequences, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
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
    Entry,
    Function,
    Items,
    Knows,
    NotDerivable,
    Opaque,
    Record,
    Union,
    Value,
    defined_by,
    describe,
    field_names,
    fields_of,
    is_generated,
    is_sequence_class,
    kind_of,
    options_of,
    sequence,
)

_NUMBERS = (int, bool, Int, Cond)


def is_number(value: Value) -> bool:
    return type(value) in _NUMBERS


def is_dict(value: Value) -> bool:
    """Whether a value is a dict that behaves as a plain one does."""
    return kind_of(value) in (dict, FrozenDict)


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
    return m.spread(found, lambda plain: native.run(m, function, plain, {}))


def equal(m: Machine, a: Value, b: Value) -> Truth:
    if not isinstance(a, Symbolic):
        if not isinstance(b, Symbolic):
            return bool(m.native(operator.eq, a, b))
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


def differs(m: Machine, a: Value, b: Value) -> Truth:
    """What `!=` gives, which a class may define apart from `==`."""
    kinds = {kind_of(each) for value in (a, b) for _, each in options_of(value)}
    if any(map(_has_own_inequality, kinds)):
        return truth(by_cases(m, operator.ne, a, b))
    return not_(equal(m, a, b))


@cache
def _has_own_inequality(kind: type) -> bool:
    owner = defined_by(kind, "__ne__")
    is_usual = owner is object or owner is defined_by(kind, "__eq__")
    is_usual = is_usual and not isinstance(kind.__ne__, FunctionType)
    return not is_usual and field_names(kind) is None


def _can_compare(value: Value) -> bool:
    return (
        is_sequence(value) if isinstance(value, Items) else not isinstance(value, Opaque | Function)
    )


def _equals_only_its_like(kind: Any) -> bool:
    if kind in (int, bool, dict, FrozenDict, type(None)) or is_sequence_class(kind):
        return True
    return kind.__eq__ in (object.__eq__, str.__eq__) or is_generated(kind.__eq__)


def _same_items(m: Machine, a: Value, b: Value) -> Truth:
    if Bag in (type(a), type(b)) and piles.is_sorted(a) and piles.is_sorted(b):
        one, other = piles.as_pile(m.graph, a), piles.as_pile(m.graph, b)
        if (
            isinstance(one, Bag)
            and isinstance(other, Bag)
            and piles.sort_of(one) == piles.sort_of(other)
        ):
            cards = sorted(one.counts.keys() | other.counts.keys())
            return all_(terms.equals(one.counts.get(c, 0), other.counts.get(c, 0)) for c in cards)
    if not isinstance(b, Symbolic) and not b:
        return not_(truth(a))
    ours, theirs = items(m, a).entries, items(m, b).entries
    keys = [merging.key(item) for _, item in ours]
    if keys == [merging.key(item) for _, item in theirs] and _all_differ(ours):
        return all_(equal(m, c, d) for (c, _), (d, _) in zip(ours, theirs, strict=True))
    if (lengths := terms.equals(sequences.size(m, a), sequences.size(m, b))) is False:
        return False
    parts: list[Truth] = [lengths]
    others = sequences.numbered(theirs)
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

    def is_it(each: Value) -> Truth:
        return equal(m, each, b) if isinstance(each, Cond) and isinstance(b, bool) else each is b

    return any_([and_(cond, is_it(each)) for cond, each in options_of(a)])


def less(m: Machine, a: Value, b: Value, or_equal: bool = False) -> Truth:
    """What `a < b` gives, or `a <= b`."""
    return ordered(operator.le if or_equal else operator.lt, m, a, b)


def ordered(op: Callable[[Any, Any], Any], m: Machine, a: Value, b: Value) -> Truth:
    """What one of the operators `<`, `<=`, `>` and `>=` gives."""
    if is_number(a) and is_number(b):
        low, high = (a, b) if op in (operator.lt, operator.le) else (b, a)
        if op in (operator.le, operator.ge):
            return terms.reaches(number(high), number(low))
        return not_(terms.reaches(number(low), number(high)))
    symbolic = isinstance(a, Symbolic) or isinstance(b, Symbolic)
    if symbolic and is_sequence(a) and is_sequence(b) and _one_kind(a, b):
        return _lexically(op, m, _by_index(m, a), _by_index(m, b))
    return truth(by_cases(m, op, a, b))


def _by_index(m: Machine, value: Value) -> list[Entry]:
    """A sequence's entries, such that each is there only if all before it are."""
    found = items(m, value)
    if found.is_fixed:
        return list(found.entries)
    length = sequences.size(m, value)
    conds = [m.path.decide(terms.at_least(length, n + 1)) for n in range(terms.most(length))]
    each = [(c, m.under(c, sequences.item_at, m, value, n)) for n, c in enumerate(conds)]
    return [entry for entry in each if entry[1] is not NOTHING]


def _lexically(op: Callable[[Any, Any], Any], m: Machine, a: list[Entry], b: list[Entry]) -> Truth:
    (has, one), (had, other) = (each[0] if each else (False, None) for each in (a, b))

    def by_items() -> Value:
        onward, here = partial(_lexically, op, m, a[1:], b[1:]), partial(ordered, op, m, one, other)
        return m.branch(equal(m, one, other), onward, here)

    return truth(m.branch(and_(has, had), by_items, partial(ordered, op, m, has, had)))


def contains(m: Machine, collection: Value, item: Value) -> Truth:
    if isinstance(collection, Union):
        return truth(m.spread(collection.options, lambda option: contains(m, option, item)))
    if isinstance(collection, Bag) and (found := piles.card_cases(item)) is not None:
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
    if not all(map(is_sequence_class, kinds)) or (list in kinds and len(kinds) > 1):
        return None
    return list if list in kinds else tuple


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
        if isinstance(value, defaultdict):
            return native.run(m, operator.getitem, [value, index], {})
        if not isinstance(value, Symbolic):
            return m.native(operator.getitem, value, index)
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: subscript(m, option, index))
    if is_sequence(value):
        return sequences.item_at(m, value, index)
    if is_dict(value):
        found = sequences.look_up(m, value, index)
        m.fail(not_(any_([cond for cond, _ in found])))
        return merging.select(found)
    return by_cases(m, operator.getitem, value, index)


def cut(m: Machine, value: Value, start: Value, stop: Value, step: Value = None) -> Value:
    """What `value[start:stop:step]` gives."""
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: cut(m, option, start, stop, step))
    if is_sequence(value) and any(isinstance(each, Symbolic) for each in (value, start, stop)):
        if step is None:
            return sequences.sliced(m, value, start, stop)
        if start is None and stop is None and type(step) is int and step == -1:
            return sequence(_one_kind(value) or tuple, items(m, value).entries[::-1])
    return by_cases(m, _slice, value, start, stop, step)


def _slice(whole: Value, start: Value, stop: Value, step: Value) -> Value:
    return whole[start:stop:step]
