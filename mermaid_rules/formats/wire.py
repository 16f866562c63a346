"""A game's JSON form: its own classes' annotations, with what the annotations cannot say."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import Action, Task
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.shapes import (
    Defined,
    Fields,
    Flag,
    Keyed,
    Many,
    Maybe,
    Names,
    Schema,
    Shape,
    Spelled,
    Tagged,
    Tally,
    Whole,
)


@frozen(slots=False, kw_only=True, eq=False)
class Wire:
    """How one game is written as JSON. Every name here is part of the format, for good."""

    standard: Edition[Any, Any]
    state: type
    view: type
    actions: Mapping[str, type[Action]]
    events: Mapping[str, type[Event]]
    tasks: Mapping[str, type[Task[Any]]]
    types: Mapping[type, Shape]
    """The classes that have a notation of their own."""
    leaves: Mapping[str, Shape]
    """What a `str` or an `int` is in a field. Each key is the names of some fields."""
    piles: str
    """The fields whose innermost tuples are kept sorted."""
    rank: Callable[[Any], Any] = lambda item: item
    """What piles and tables are sorted by."""
    secrets: Mapping[str, str]
    """The fields in which a view hides something, each with the id of the rule that says so."""
    rare_houses: Sequence[Mapping[str, Any]] = ()
    """House rules under which the rarest rules take effect, for the vectors."""

    @property
    def spec(self) -> Spec:
        return self.standard.numbers.spec  # type: ignore[no-any-return]

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """The shape of each kind of document."""
        kinds = {"state": self._record(self.state), "view": self._record(self.view)}
        return kinds | {"action": self._named[Action], "event": self._named[Event]}

    @cached_property
    def _named(self) -> dict[type, Shape]:
        return {
            Action: Defined("action", self._tagged(self.actions)),
            Event: Defined("event", self._tagged(self.events)),
        }

    def _tagged(self, classes: Mapping[str, type]) -> Tagged:
        cases = {tag: self._record(cls) for tag, cls in classes.items()}
        return Tagged({cls: tag for tag, cls in classes.items()}, cases)

    def _record(self, cls: Any) -> Fields:
        hints = get_type_hints(cls, localns={"Task": Task})  # `Agenda` names it in quotes.
        keys = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else cls._fields
        return Fields(cls, {key: self._shape(hints[key], cls, key) for key in keys})

    def _shape(self, hint: Any, owner: type, key: str) -> Shape:
        origin, inner = get_origin(hint) or hint, get_args(hint)
        if hint in self.types:
            return self.types[hint]
        if origin in (Union, UnionType) and inner[1:] == (NoneType,):
            return Maybe(self._shape(inner[0], owner, key))
        if origin is tuple and inner[1:] == (...,):
            item = self._shape(inner[0], owner, key)
            innermost = not isinstance(item.shape if isinstance(item, Maybe) else item, Many)
            return Many(item, self.rank if innermost and key in self.piles.split() else None)
        if origin is FrozenDict and inner[1] is int:
            return Tally(self._shape(inner[0], owner, key), self.rank)
        if origin is Literal:
            return Names(inner)
        if hint is bool:
            return Flag()
        if hint in (int, str):
            return self._leaf(hint, owner, key)
        if origin is Task:
            return Defined("task", self._tagged(self.tasks))
        if hint is Action:
            return self._named[Action]
        if issubclass(origin, Edition):
            return Defined("edition", self._edition())
        return Defined(hint.__name__.lower(), self._record(hint))

    def _leaf(self, hint: type, owner: type, key: str) -> Shape:
        if key == "rule":
            return Defined("rule", Names(tuple(self.spec.rules)))
        for names, shape in self.leaves.items():
            if key in names.split():
                return shape
        if hint is str:
            raise TypeError(f"the wire does not say what {owner.__name__}.{key} names")
        return Whole()

    def _edition(self) -> Shape:
        numbers = self.standard.numbers
        hints = get_type_hints(type(numbers))
        rulings = {ruling.id: Names(tuple(ruling.options)) for ruling in self.spec.rulings.values()}
        house = {key: _house(hints[key]) for key in type(numbers).keys()}  # noqa: SIM118
        fields = {
            "rulings": Fields(dict, rulings, optional=True),
            "variants": Many(Names(self.spec.ids("variant"))),
            "house": Fields(dict, house, optional=True),
        }
        return _Edition(self.standard, Fields(dict, fields))


def ids(spec: Spec, kind: str) -> Shape:
    """The id of a thing of some kind in `names.toml`."""
    return Defined(kind, Names(spec.ids(kind)))


def _house(hint: Any) -> Shape:
    """The types in `Numbers.changes`. Ranges and names are for the reader of house rules."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is FrozenDict:
        return Keyed(_house(inner[1]))
    if origin is tuple:
        return Many(_house(inner[0]))
    if hasattr(hint, "_fields"):
        return Fields(dict, {key: _house(h) for key, h in get_type_hints(hint).items()})
    return Whole(-999, 999) if hint is int else Spelled(".*", str, Text("text", "文字"))


@frozen
class _Edition(Shape):
    """An edition, as a record gives one: rulings, variants, and the numbers that it changes.

    A ruling or a number that it lacks has its default: the game may have gained it since.
    """

    standard: Edition[Any, Any]
    terms: Fields

    def write(self, value: Edition[Any, Any]) -> dict[str, Any]:
        rulings, house = value.rulings.as_dict(), value.numbers.changes()
        return {"rulings": rulings, "variants": list(value.variants), "house": house}

    def read(self, data: Any, at: str) -> Edition[Any, Any]:
        terms = self.terms.read(data, at)
        nodes = {key: Node(value, path=(f"{at}.{key}",)) for key, value in terms.items()}
        return self.standard.changed(
            nodes["rulings"], nodes["variants"], nodes["house"] if terms["house"] else None
        )

    def schema(self, defs: Schema) -> Schema:
        return self.terms.schema(defs)
