"""Lists every action that can come up under some numbers, so that each can have an id.

An annotation that lists a field's values is taken at its word. Any other field gets the values
that it had in sampled games, and a margin around them.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from itertools import chain, combinations, combinations_with_replacement, islice, product
from typing import Any, Final, NamedTuple, get_args, get_origin

from attrs import evolve, fields, has

from mermaid_rules.adapters.encoding.default.domain import Domain, field_names, in_order
from mermaid_rules.adapters.encoding.default.sampling import samples
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.state import CHANCE, Action, Choice, Lottery, Question, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.source import classes_of

_BUDGET: Final = 6000
_LONGEST: Final = 600
_ROOMY: Final = 10_000
"""The most ids that one class of action may have, if some are there only as a margin."""
_MOST: Final = 100_000
"""The most that it may have in any case."""
_LEAST_GUESS: Final = 20
"""How far the numbers go of a field that no sampled game has filled."""


class Picks(NamedTuple):
    """All that a player could pick, and all that chance could."""

    actions: tuple[Action, ...]
    outcomes: tuple[Action, ...]
    seen: frozenset[Action]
    """Those of either kind that came up in sampled games."""


class _Reach(IntEnum):
    """How far a field's values go beyond those that were seen."""

    SEEN = 0
    BETWEEN = 1
    DOUBLE = 2
    EDITION = 3
    """As far as the greatest of the edition's numbers."""


class _TooMany(Exception):
    pass


@lru_cache(maxsize=64)
def picks(game: Definition[Any], numbers: Numbers) -> Picks:
    """The same for every player count, ruling and variant."""
    seen: tuple[dict[Action, set[int]], ...] = ({}, {})
    for sample in samples(_starts(game, numbers), _BUDGET, _LONGEST):
        games = seen[sample.state.actor is CHANCE]
        for action in sample.state.legal_actions():
            games.setdefault(action, set()).add(sample.game)
    written = classes_of(game.modules, Action)
    asked = [{*map(type, seen[n]), *_answers(game, q)} for n, q in enumerate((Choice, Lottery))]
    unplaced = {k for k in written if not any(k in other.__mro__[1:] for other in written)}
    unplaced -= asked[0] | asked[1]
    asked[0] |= unplaced
    asked[1] |= unplaced if questions(game, Lottery) else set()
    listed = []
    for kinds, games in zip(asked, seen, strict=True):
        others = sorted(kinds.difference(written), key=lambda kind: kind.__qualname__)
        ordered = [kind for kind in (*written, *others) if kind in kinds]
        listed.append(tuple(a for k in ordered for a in _of_class(k, games, greatest(numbers))))
    return Picks(listed[0], listed[1], frozenset(seen[0] | seen[1]))


def greatest(numbers: Numbers) -> int:
    """The greatest size of any of an edition's numbers, player counts included."""
    values = (v for each in numbers.as_table().values() for v in _listed(each))
    return max(abs(value) for value in values if isinstance(value, int))


def questions(game: Definition[Any], base: Any = Question) -> list[Any]:
    """The classes of question that a game's author wrote."""
    return classes_of(game.modules, base)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _starts(game: Definition[Any], numbers: Numbers) -> list[State]:
    """A start for each player count, and starts that between them have every option and variant."""
    usual = evolve(game.standard(), numbers=numbers)
    counts, rulings = game.counts(usual), game.spec.rulings
    starts = [game.start(players, usual) for players in counts]
    changes: list[dict[str, Any]] = [
        *({"rulings": {id: o}} for id, r in rulings.items() for o in list(r.options)[1:]),
        *({"variants": [variant]} for variant in game.spec.ids("variant")),
    ]
    for n, change in enumerate(changes):
        with suppress(BadInput):  # These numbers leave no room for the variant.
            starts.append(game.start(counts[-1 - n % len(counts)], usual.changed(**change)))
    return starts


def _answers(game: Definition[Any], base: type) -> Iterator[type]:
    """The classes of action that the questions name, as in `Choice[Table, Roll | Hold]`."""
    written = classes_of(game.modules, Action)
    for question in questions(game, base):
        for parent in getattr(question, "__orig_bases__", ()):
            if get_origin(parent) is base:
                answer = get_args(parent)[1]
                yield from (k for k in get_args(answer) or [answer] if k in written)


def _of_class(kind: type, games: dict[Action, set[int]], most: int) -> list[Action]:
    """The actions of one class, with as wide a margin as leaves their number in reason."""
    domain, seen = Domain(), in_order(action for action in games if type(action) is kind)
    domain.declare(kind)
    for action in seen:
        domain.add(action)
    # If every game offered the same ones, as with a die, they do not grow with the edition's goal.
    is_steady = len({frozenset(games[action]) for action in seen}) == 1
    widest = _Reach.DOUBLE if is_steady else _Reach.EDITION
    for reach in reversed(list(_Reach)[: widest + 1]):
        with suppress(_TooMany):
            limit = _ROOMY if reach > _Reach.BETWEEN else _MOST
            found = _Lister(reach, most, limit).values(domain)
            return list(dict.fromkeys([*filter(_has_text, found), *seen]))
    return list(seen)


def _has_text(action: Action) -> bool:
    """A value from the margin may be one that the author's `__str__` has no word for."""
    with suppress(Exception):
        return bool(str(action))
    return False


class _Lister(NamedTuple):
    """Lists a domain's values. Raises `_TooMany` if there are over `limit`."""

    reach: _Reach
    greatest: int
    limit: int

    def values(self, domain: Domain) -> list[Any]:
        found = [*self._numbers(domain), *domain.labels]
        for kind in domain.classes:
            parts = [self.values(domain.fields[name]) for name in field_names(kind) or ()]
            found += _built(kind, self._few(product(*parts)))
        for kind in domain.containers:
            if kind in (tuple, frozenset):
                found += map(kind, self._few(self._rows(domain, kind)))
        return self._few(found)

    def _numbers(self, domain: Domain) -> list[Any]:
        seen = domain.numbers
        if domain.declared or self.reach is _Reach.SEEN or any(type(n) is not int for n in seen):
            return sorted({*self._few(chain(*domain.declared)), *seen})
        if not seen:
            most = max(self.greatest if self.reach is _Reach.EDITION else 0, _LEAST_GUESS)
            return self._few(range(most + 1)) if domain.is_numeric else []
        low, high = min(seen), max(seen)
        if self.reach >= _Reach.DOUBLE:
            low, high = min(0, 2 * low), max(1, 2 * high)
        if self.reach is _Reach.EDITION:
            low, high = low and min(low, -self.greatest), max(high, self.greatest)
        return self._few(range(low, high + 1))

    def _rows(self, domain: Domain, kind: type) -> Iterator[tuple[Any, ...]]:
        items, lengths = self.values(domain.items()), domain.declared_lengths | domain.lengths
        if not domain.declared_lengths and len(lengths) != 1:
            lengths = set(range(max(lengths, default=1) + 1 + (self.reach >= _Reach.DOUBLE)))
        is_pile = domain.is_sorted and len(items) ** max(lengths) > _ROOMY // 10
        for length in sorted(lengths):
            if kind is frozenset:
                yield from combinations(items, length)
            elif is_pile and max(domain.lengths, default=0) > 2:
                yield from combinations_with_replacement(_ascending(items), length)
            else:
                yield from product(items, repeat=length)

    def _few(self, values: Iterable[Any]) -> list[Any]:
        found = list(islice(values, self.limit + 1))
        if len(found) > self.limit:
            raise _TooMany
        return found


def _ascending(items: list[Any]) -> list[Any]:
    with suppress(TypeError):
        return sorted(items)
    return items


def _built(kind: Callable[..., Any], rows: list[tuple[Any, ...]]) -> Iterator[Any]:
    """A record from each row of fields, but for those that its class refuses."""
    made: Any = kind
    names = [each.alias for each in fields(made)] if has(made) else field_names(made) or ()
    for row in rows:
        with suppress(Exception):
            yield kind(**dict(zip(names, row, strict=True)))
