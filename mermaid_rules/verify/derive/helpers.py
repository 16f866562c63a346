"""The helpers that rules and claims' names are written with, on symbolic values."""

from collections.abc import Mapping
from typing import Any

import attrs

from mermaid_rules.core import events, state, ties, values
from mermaid_rules.define.vocabulary import Annotated, checked
from mermaid_rules.language.now import Now
from mermaid_rules.language.vocabulary import TRUTH
from mermaid_rules.verify.derive import calls, merging, piles, rows, sequences, terms
from mermaid_rules.verify.derive.algebra import algebra
from mermaid_rules.verify.derive.calls import Many, call
from mermaid_rules.verify.derive.library import each_applied, stands_for
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.operators import contains, equal, is_number, number, truth
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.sequences import items
from mermaid_rules.verify.derive.terms import Symbolic, and_, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Function,
    Items,
    Knows,
    NotDerivable,
    Record,
    Union,
    Value,
    class_of,
    describe,
    fields_of,
    kind_of,
    options_of,
    record,
    sequence,
)


def _tell(m: Machine, event: Value, /, *args: Value, **kwargs: Value) -> None:
    m.events.append((m.path, call(m, event, args, kwargs)))


TELL = Function(_tell)
"""The `tell` that a rule is given."""


@stands_for(events.ignore)
def _ignore(m: Machine, /, *args: Value, **kwargs: Value) -> None:
    return None


@stands_for(values.evolve, attrs.evolve)
def evolve(m: Machine, value: Value, /, **changes: Value) -> Value:
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: evolve(m, option, **changes))
    fields = fields_of(value)
    if not changes.keys() <= fields.keys():
        raise NotDerivable(f"a change to what is no field of `{kind_of(value).__name__}`")
    return record(kind_of(value), fields | changes)


@stands_for(values.evolve_item)
def _evolve_item(m: Machine, value: Value, name: str, index: Value, changes: Value) -> Value:
    named: Mapping[str, Any] = calls.keywords(changes)
    old = calls.attribute(m, value, name)
    entries = sequences.replaced(m, old, index, lambda item: evolve(m, item, **named))
    return evolve(m, value, **{name: sequence(tuple, entries)})


@stands_for(values.put)
def _put(m: Machine, whole: Value, index: Value, item: Value) -> Value:
    return sequence(tuple, sequences.replaced(m, whole, index, lambda _: item))


@stands_for(values.put_within)
def _put_within(m: Machine, whole: Value, index: Value, inner: Value, item: Value) -> Value:
    entries = sequences.replaced(m, whole, index, lambda part: _put(m, part, inner, item))
    return sequence(tuple, entries)


@stands_for(values.plus, variadic=True)
def _plus(m: Machine, pile: Value, *cards: Value) -> Value:
    parts = [each.value for each in cards if isinstance(each, Many)]
    parts.append(Items(tuple, [(True, each) for each in cards if not isinstance(each, Many)]))
    _check_tuple(pile, "plus")
    result = _pile(m, pile)
    for part in parts:
        result = piles.joined(result, _watch_cards(m, _pile(m, part)))
    if isinstance(result, Row) and m.watches:
        size = terms.watched(result.size, (m.site, "cards"), and_(m.live, m.path.whole))
        result = rows.changed(result, size, is_pile=True)
    return piles.as_kind(tuple, result)


def _check_tuple(pile: Value, name: str) -> None:
    for _, option in options_of(pile):
        if kind_of(option) is not tuple:
            raise NotDerivable(f"`{name}` of a {describe(option)}, where a tuple is needed")


def _pile(m: Machine, value: Value) -> Bag | Row | None:
    if isinstance(value, Union):
        return piles.select([(cond, _pile(m, option)) for cond, option in value.options])
    plain = isinstance(value, Bag | Row) or type(value) is tuple
    return piles.as_pile(m.graph, value if plain else items(m, value, Knows.COUNTS))


def _watch_cards(m: Machine, pile: Bag | Row | None) -> Bag | Row | None:
    """A card that joins a pile by itself is where a number on it may have grown."""
    if not (m.watches and isinstance(pile, Row) and pile.size == 1):
        return pile
    names = fields_of(pile.value(pile.slot(0)))
    here = and_(m.live, m.path.whole)
    card = [terms.watched(x, (pile.card, name), here) for name, x in names.items()]
    return rows.single(m.graph, True, pile.card, tuple(card))


@stands_for(values.minus)
def _minus(m: Machine, pile: Value, card: Value) -> Value:
    if isinstance(pile, Union):
        return m.spread(pile.options, lambda option: _minus(m, option, card))
    _check_tuple(pile, "minus")
    m.fail(not_(contains(m, pile, card)))
    if isinstance(pile, Row) and (fields := rows.as_card(card)) and kind_of(card) is pile.card:
        return piles.as_kind(pile.kind, rows.without(pile, fields))
    is_pile = isinstance(pile, Bag | tuple) and piles.is_sorted(pile)
    bag = piles.as_pile(m.graph, pile) if is_pile else None
    if isinstance(bag, Bag) and piles.card_cases(card) is not None:
        return piles.as_kind(tuple, piles.without(bag, card))
    entries = items(m, pile).entries
    hits = sequences.firsts(and_(cond, equal(m, each, card)) for cond, each in entries)
    kept = [(and_(cond, not_(hit)), each) for (cond, each), hit in zip(entries, hits, strict=False)]
    return sequence(tuple, kept)


@stands_for(state.each)
def _each(m: Machine, action: Value, pile: Value) -> Value:
    if isinstance(pile, Union):
        return m.spread(pile.options, lambda option: call(m, state.each, [action, option]))
    if kind_of(pile).__hash__ is None:
        raise NotDerivable(f"`each` of a {describe(pile)}, where a tuple is needed")
    found = items(m, pile, Knows.MEMBERS) if not isinstance(pile, Bag) else None
    if found is not None and any(isinstance(item, Record) for _, item in found.entries):
        # Telling equal cards apart would bring what they show into every question.
        return sequence(tuple, each_applied(m, action, found.entries), Knows.MEMBERS)
    keys = merging.dict_entries(call(m, dict.fromkeys, [pile]))
    result = sequence(tuple, each_applied(m, action, [(cond, key) for cond, key, _ in keys]))
    if isinstance(result, Items) and isinstance(pile, Bag) and terms.least(pile.size):
        result.some = True
    return result


@stands_for(checked)
def _checked(m: Machine, value: Value, annotated: Annotated) -> Value:
    def one(option: Value) -> Value:
        if not isinstance(option, Symbolic):
            return m.native(checked, option, annotated)
        m.fail(not is_number(option) or bool(annotated.type.words))
        return truth(option) if annotated.type is TRUTH else number(option)

    return m.spread(options_of(value), one)


@stands_for(ties.standing)
def _standing(m: Machine, table: Value, entry: str, seat: int, players: int) -> Value:
    """The engine's own evaluator and names, on terms."""
    numbers = calls.attribute(m, calls.attribute(m, table, "edition"), "numbers")
    if isinstance(numbers, Symbolic):  # An entry's meaning does not depend on the open components.
        fixed = {k: v for k, v in fields_of(numbers).items() if not isinstance(v, Symbolic)}
        kind: Any = class_of(numbers)
        numbers = attrs.evolve(kind.standard(), **fixed)
    end = evolve(m, table, agenda=())
    now = record(Now, {"number": 0, "before": end, "state": end, "events": ()})
    criterion = ties.criterion(numbers, entry)
    return criterion.evaluate(now, players, seat, algebra(m), lambda f, *args: call(m, f, args))
