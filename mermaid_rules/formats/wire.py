"""A game's JSON form, read from its classes' annotations and from tables of names and ranges."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, ClassVar, Literal, TypeGuard, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import Action, Task
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import TieBreak
from mermaid_rules.core.values import FrozenDict, cached
from mermaid_rules.formats.shapes import (
    MOST_ITEMS,
    Defined,
    Fields,
    Flag,
    Integer,
    Keyed,
    Many,
    Maybe,
    Names,
    OpenNames,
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
    implied: Mapping[type, Mapping[str, Any]] = FrozenDict()
    """By class, the fields that are left out while they have these values."""
    house: Mapping[str, Shape] = FrozenDict()
    """The keys of a `[house]` table whose form their annotations do not give."""
    new_rules: str = ""
    """The pattern of the rule ids that house rules may add, if they may."""

    number: ClassVar[Shape] = Whole()
    """What an `int` is in any other field."""
    most_items: ClassVar[int] = MOST_ITEMS

    @property
    def spec(self) -> Spec:
        return self.standard.numbers.spec  # type: ignore[no-any-return]

    @cached_property
    def classes(self) -> frozenset[type]:
        """The classes of its actions and events."""
        return frozenset([*self.actions.values(), *self.events.values()])

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """The shape of each kind of document."""
        kinds = {"state": self.record(self.state), "view": self.record(self.view)}
        return kinds | {"action": self._named(Action), "event": self._named(Event)}

    def closed(self, position: Mapping[str, Any], at: str) -> "Wire":
        """This form, with only those ids that the edition in the data of a state or view has."""
        kinds = [leaf.name for leaf in self.leaves.values() if _is_open(leaf)]
        if not kinds or "edition" not in position:
            return self
        edition = self.shape(Edition, self.state, "edition").read(
            position["edition"], f"{at}.edition"
        )
        return _closed(
            self, FrozenDict({kind: edition.numbers.glossary.ids(kind) for kind in kinds})
        )

    @cached_property
    def _defined(self) -> dict[object, Defined]:
        return {}

    def define(self, thing: object, name: str, make: Callable[[], Shape]) -> Shape:
        """The one shape of a thing. It is known before it is made, since it may hold itself."""
        if thing not in self._defined:
            taken = [each.name for each in self._defined.values()]
            self._defined[thing] = defined = Defined(unique(name, taken), Shape())
            try:
                defined.shape = make()
            except BaseException:
                self._defined.clear()
                raise
        return self._defined[thing]

    def _named(self, base: type) -> Shape:
        tables: dict[type, Mapping[str, type]]
        tables = {Action: self.actions, Event: self.events, Task: self.tasks}
        return self.define(base, base.__name__.lower(), lambda: self.tagged(tables[base]))

    def tagged(self, classes: Mapping[str, type]) -> Tagged:
        """An object of one of some classes, each under its tag."""
        return Tagged({tag: self.record(cls) for tag, cls in classes.items()})

    def record(self, cls: Any) -> Fields:
        """An attrs class or a named tuple, as an object."""
        fields = {key: self.field(cls, key) for key in field_names(cls)}
        return Fields(cls, fields, kind=cls, implied=self.implied.get(cls, {}))

    def field(self, cls: type, key: str) -> Shape:
        """One of its fields."""
        return self.shape(hint_of(cls, key), cls, key)

    def shape(self, hint: Any, owner: type, key: str) -> Shape:
        """What the annotation of a field, or a part of it, stands for."""
        origin, inner = get_origin(hint) or hint, get_args(hint)
        if hint in self.types:
            return self.types[hint]
        if origin in (Union, UnionType) and inner[1:] == (NoneType,):
            return Maybe(self.shape(inner[0], owner, key))
        if origin is tuple and inner[1:] == (...,):
            item = self.shape(inner[0], owner, key)
            innermost = not isinstance(item.shape if isinstance(item, Maybe) else item, Many)
            rank = self.rank if innermost and key in self.piles.split() else None
            return Many(item, rank, self.most_items)
        if origin is FrozenDict and inner[1] is int:
            return Tally(self.shape(inner[0], owner, key), self.rank, self.number)
        if origin is Literal:
            return Names(inner)
        if hint is bool:
            return Flag()
        if hint in (int, str):
            return self._leaf(hint, owner, key)
        if origin in (Action, Event, Task):
            return self._named(origin)
        if issubclass(origin, Edition):
            return self.define(Edition, "edition", self._edition)
        return self.define(hint, hint.__name__.lower(), lambda: self.record(hint))

    def _leaf(self, hint: type, owner: type, key: str) -> Shape:
        if key == "rule":
            rules = tuple(self.spec.rules)
            named = OpenNames(rules, self.new_rules) if self.new_rules else Names(rules)
            return self.define("rule", "rule", lambda: named)
        if owner is TieBreak and key != "seat":
            return Integer() if hint is int else _house(str)
        for names, shape in self.leaves.items():
            if key in names.split():
                return shape
        if hint is str:
            raise TypeError(f"the wire does not say what {owner.__name__}.{key} names")
        return self.number

    def house_number(self, key: str) -> Shape:
        """One of the numbers that a house rule may change."""
        return self.house.get(key) or _house(hint_of(type(self.standard.numbers), key))

    def _edition(self) -> Shape:
        rulings = {ruling.id: Names(tuple(ruling.options)) for ruling in self.spec.rulings.values()}
        house = {key: self.house_number(key) for key in self.standard.numbers.keys()}  # noqa: SIM118
        fields = {
            "rulings": Fields(dict, rulings, optional=True),
            "variants": Many(Names(self.spec.ids("variant"))),
            "house": Fields(dict, house, optional=True),
        }
        return _Edition(self.standard, Fields(dict, fields))


def field_names(cls: Any) -> Sequence[str]:
    """The fields of an attrs class or a named tuple."""
    return [field.name for field in attrs.fields(cls)] if attrs.has(cls) else cls._fields


def declarer(cls: type, key: str) -> type:
    """The class, or the base of it, that annotates a field; the class itself if none does."""
    return next((base for base in cls.__mro__ if key in inspect.get_annotations(base)), cls)


def hint_of(cls: type, key: str) -> Any:
    """A field's annotation, with any names in quotes looked up. `Any` if it has none."""
    owner = declarer(cls, key)
    return resolved(inspect.get_annotations(owner).get(key, Any), owner)


def resolved(annotation: object, owner: type) -> Any:
    """An annotation as it reads in a class's body."""
    nested = {name: each for name, each in vars(owner).items() if isinstance(each, type)}
    scope = {"Task": Task} | vars(sys.modules[owner.__module__])  # `Agenda` names it in quotes.
    holder = SimpleNamespace(__annotations__={"it": annotation})
    return get_type_hints(holder, scope, nested)["it"]


def unique(name: str, taken: Collection[str]) -> str:
    """A name, with a number after it if it is taken."""
    return next(n for n in chain([name], (f"{name}_{i}" for i in count(2))) if n not in taken)


def ids(spec: Spec, kind: str, new: str = "") -> Shape:
    """The id of a thing of some kind in `names.toml`, or a `new` one of this pattern.

    An action or an event has no edition beside it, so only a state's or a view's are checked.
    """
    return Defined(kind, OpenNames(spec.ids(kind), new) if new else Names(spec.ids(kind)))


def _is_open(leaf: Shape) -> TypeGuard[Defined]:
    return isinstance(leaf, Defined) and isinstance(leaf.shape, OpenNames)


@cached
def _closed(wire: Wire, known: FrozenDict[str, tuple[str, ...]]) -> Wire:
    leaves = {k: Names(known[s.name]) if _is_open(s) else s for k, s in wire.leaves.items()}
    return attrs.evolve(wire, leaves=leaves)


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

    def holds(self, value: Any) -> bool:
        return isinstance(value, Edition)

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
