"""What a game supplies to the search for plans, and the default for an author's game."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, Final

from mermaid_rules.core.state import Action, Seat, State, letter, spelled
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.define import state as authors
from mermaid_rules.verify.backend import Backend, Scope
from mermaid_rules.verify.best_play.plans.plan import Cue
from mermaid_rules.verify.default.backend import DefaultBackend
from mermaid_rules.verify.derive.unrolling import Engine

MOST_CUES: Final = 600

_IS: Final = Text("{it} is {x}", "{it} 是 {x}"), Text("{it} is not {x}", "{it} 不是 {x}")
_REACHES: Final = (
    Text("{it} is {x} or more", "{it} 不小于 {x}"),
    Text("{it} is under {x}", "{it} 小于 {x}"),
)
_HAS: Final = Text("{x} is in {it}", "{it} 里有 {x}"), Text("{x} is not in {it}", "{it} 里没有 {x}")


class Support:
    """By default a plan has no cues and cannot be proved, so only counter-plans are found."""

    can_prove = False
    engine: Engine | None = None
    """How a shipped game is derived. An author's has none."""

    def cues(self, states: Sequence[Any], seat: Seat) -> Iterable[Cue]:
        """What a seat's plan may depend on, the plainest first, given some states of the game."""
        return ()

    def secrets(self) -> Mapping[str, bool]:
        """The fields of a state that no cue may read; with `True`, but for the seat's own entry."""
        return {}

    def hides(self, state: Any, seat: Seat) -> bool:
        """False only if no other state has the same view."""
        return True

    def label(self, action: Action) -> Text:
        """A move in words."""
        return as_text(action)

    def opening(self, state: Any) -> Sequence[Text]:
        """The table at a game's first choice, if that says more than the moves that led to it."""
        return ()


class _Authors(Support):
    """Only of the default view is it known what it shows."""

    can_prove = True

    def __init__(self, definition: Definition[Any]) -> None:
        self._definition = definition
        self._is_default = definition.state_class.view is authors.State.view

    def cues(self, states: Sequence[Any], seat: Seat) -> Iterable[Cue]:
        return _open_fields(self._definition, states, seat) if self._is_default else ()

    def secrets(self) -> Mapping[str, bool]:
        fields = authors.own_fields(self._definition.state_class)
        if not self._is_default:
            return {each.name: False for each in fields}
        marks = {each.name: each.metadata.get(authors.SECRECY) for each in fields}
        return {name: mark == "private" for name, mark in marks.items() if mark}

    def hides(self, state: Any, seat: Seat) -> bool:
        return any(
            not is_private or any(place != seat for place in range(len(getattr(state, name))))
            for name, is_private in self.secrets().items()
        )


def support_of(backend: Backend, scope: Scope) -> Support:
    """A game's own support, or else the default."""
    if isinstance(backend, DefaultBackend):
        return _Authors(backend.definition)
    return backend.plan_support(scope) or Support()


def _open_fields(definition: Definition[Any], states: Sequence[State], seat: Seat) -> list[Cue]:
    """Tests of the fields that the default view shows."""
    cues: list[Cue] = []
    for field in authors.own_fields(definition.state_class):
        name, secrecy = field.name, field.metadata.get(authors.SECRECY)
        places: Sequence[Seat | None] = [None]
        if secrecy:
            places = [seat] if secrecy == "private" else []
        elif name in definition.fields_by_seat:
            places = range(len(states[0].scores()))
        for place in places:
            it = name if place is None else f"{name}[{letter(place)}]"
            for test, x, words in _tests([_part(state, name, place) for state in states]):
                yes, no = (each.format(it=it, x=spelled(x)) for each in words)
                cues.append(Cue(test, (name, place, x), yes, no))
    return cues[:MOST_CUES]


def _tests(
    values: Sequence[object],
) -> Iterator[tuple[Callable[..., bool], Hashable, Sequence[Text]]]:
    plain = sorted({value for value in values if _is_plain(value)}, key=_order)
    items = {item for value in values if type(value) is tuple for item in value if _is_plain(item)}
    yield from ((_is, value, _IS) for value in plain)
    yield from ((_reaches, value, _REACHES) for value in plain if type(value) is int)
    yield from ((_has, item, _HAS) for item in sorted(items, key=_order))


def _is_plain(value: object) -> bool:
    return isinstance(value, int | str | Enum)


def _order(value: object) -> tuple[int, str]:
    return (value, "") if type(value) is int else (0, spelled(value))


def _part(table: Any, name: str, place: Seat | None) -> Any:
    value = getattr(table, name)
    if place is None:
        return value
    return value[place] if isinstance(value, tuple) and place < len(value) else None


def _is(table: Any, name: str, place: Seat | None, x: object) -> bool:
    return bool(_part(table, name, place) == x)


def _reaches(table: Any, name: str, place: Seat | None, x: int) -> bool:
    value = _part(table, name, place)
    return isinstance(value, int) and value >= x


def _has(table: Any, name: str, place: Seat | None, x: object) -> bool:
    value = _part(table, name, place)
    return isinstance(value, tuple) and x in value
