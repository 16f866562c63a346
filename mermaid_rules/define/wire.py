"""The default JSON form, read from the annotations of an author's classes."""

import enum
import re
from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Final, ForwardRef, Literal, Union, cast, get_args, get_origin

import attrs
from attrs import evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.names import snake_case
from mermaid_rules.core.state import Action, Deadlock, Task
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.define.mistakes import is_authored, place_in, refuse
from mermaid_rules.define.source import classes_of
from mermaid_rules.define.spec import declared
from mermaid_rules.define.state import SECRECY, Played, View
from mermaid_rules.formats import shapes
from mermaid_rules.formats.shapes import Fields, Many, Maybe, Row, Schema, Shape
from mermaid_rules.formats.wire import Wire, declarer, field_names, hint_of, resolved, unique

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_HOUSES: Final = 12
"""How many sets of house numbers the vectors draw from."""
_NO_FORM: Final = Text(
    "{field}: {hint} has no JSON form. Annotate it with int, bool, str, None, a Literal, an Enum, "
    "tuple[...], frozenset[...], a @frozen class, a NamedTuple, or a union of those",
    "{field}：{hint} 无法写成 JSON。请把它标注为 int、bool、str、None、Literal、Enum、"
    "tuple[...]、frozenset[...]、@frozen 类、NamedTuple，或它们的联合",
)
_UNREADABLE: Final = Text(
    "{field}: its annotation cannot be read ({error})", "{field}：无法读取它的类型标注（{error}）"
)
_MISFIT: Final = Text(
    "{field} is {value}, which its annotation, {hint}, does not allow",
    "{field} 的值是 {value}，不符合它的类型标注 {hint}",
)
_UNKNOWN: Final = Text(
    "{field} is {value}, which this game does not have. Each action, event and task must be a "
    "class at the top level of one of the game's files",
    "{field} 的值是 {value}，本游戏没有它。每种动作、事件和任务都须是游戏文件顶层的类",
)


def default_wire(game: "Definition[Any]") -> Wire:
    """How a game's states, views, actions and events are written."""
    seat = shapes.Defined("seat", shapes.Whole(0, max(game.player_counts) - 1))
    shared = Wire(
        standard=game.standard(),
        state=game.state_class,
        view=View,
        actions={},
        events={"event": Event, "played": Played},
        tasks={"deadlock": Deadlock},
        types={},
        leaves={"seat": seat},
        piles="",
        secrets={},
    )
    return _extended(shared, game)


def extended_wire(base: Wire, game: "Definition[Any]") -> Wire:
    """A shipped game's JSON form, with all that a game derived from it adds."""
    return base if game.is_shipped else _extended(base, game)


def _extended(base: Wire, game: "Definition[Any]") -> Wire:
    own, rng = classes_of(game.modules, object), Random(0)
    start = game.start(game.counts(game.standard())[0], game.standard())
    houses = [game.random_house(rng) for _ in range(_HOUSES)]
    changes = {
        "standard": game.standard(),
        "state": type(start),
        "view": type(start.view(0)),
        "actions": _tags(own, Action, base.actions),
        "events": _tags([Event, *own], Event, base.events),
        "tasks": _tags([Deadlock, *own], Task, base.tasks),
        "rare_houses": (*base.rare_houses, *filter(None, houses)),
    }
    return _AuthorsWire(**attrs.asdict(base, recurse=False) | changes, own=own)


def _tags(classes: Iterable[type], base: type, given: Mapping[str, type]) -> dict[str, Any]:
    """The `given` tags, and one for each other class that is derived from `base`."""
    tags = dict(given)
    for cls in classes:
        if issubclass(cls, base) and cls not in tags.values():
            tags[unique(snake_case(cls.__name__), tags)] = cls
    return tags


@frozen(slots=False, kw_only=True, eq=False)
class _AuthorsWire(Wire):
    """Reads an author's fields by their annotations alone, and ours as `Wire` does."""

    own: list[type]
    """Every class in the author's modules."""

    number = shapes.Integer()
    most_items = 1_000_000

    def record(self, cls: Any) -> Fields:
        names = field_names(cls)
        # The key `type` is the tag's.
        keys = {unique("type_", names) if name == "type" else name: name for name in names}
        fields = {key: self.field(cls, name) for key, name in keys.items()}
        implied = self.implied.get(cls, {})
        return Fields(partial(_built, cls), fields, kind=cls, renamed=keys, implied=implied)

    def field(self, cls: type, key: str) -> Shape:
        if issubclass(cls, View) and key == "table":
            return self._table()
        owner = declarer(cls, key)
        try:
            hint = hint_of(cls, key)
        except Exception as error:
            refuse(place_in(owner, key), _UNREADABLE.format(field=_name(cls, key), error=error))
        return _Declared(self.shape(hint, owner, key), cls, key)

    def _table(self) -> Shape:
        """A state in which null may stand for each secret."""
        state = self.record(self.state)
        fields: dict[str, Any] = dict(state.fields)
        for key, each in zip(state.fields, attrs.fields(self.state), strict=True):
            if secrecy := each.metadata.get(SECRECY):
                shape = fields[key].shape
                masked = Maybe(shape) if secrecy == "hidden" else _with_gaps(shape)
                fields[key] = evolve(fields[key], shape=masked)
        return evolve(state, build=partial(_unchecked, self.state), fields=fields)

    def house_number(self, key: str) -> Shape:
        if each := dict(declared(type(self.standard.numbers))).get(key):
            one = shapes.Whole(each.least, each.most)
            return Many(one) if isinstance(each.default, tuple) else one
        return super().house_number(key)

    def shape(self, hint: Any, owner: type, key: str) -> Shape:
        if not is_authored(owner):
            return super().shape(hint, owner, key)
        origin, inner = get_origin(hint) or hint, get_args(hint)
        part = partial(self.shape, owner=owner, key=key)
        if origin in (Union, UnionType):
            return self._union(inner, owner, key)
        if origin is Literal or hint in (None, NoneType):
            return _constants(inner or [None])
        if origin is tuple and inner[1:] == (...,):
            return Many(part(inner[0]), None, self.most_items)
        if origin is tuple and (inner or hint == tuple[()]):
            return Row(tuple(map(part, inner)))
        if origin is frozenset and inner:
            return shapes.Unordered(Many(part(inner[0]), None, self.most_items))
        if origin is FrozenDict and inner == (str, int):
            return shapes.Tally(shapes.String(), str, self.number)
        if hint in _SCALARS:
            return _SCALARS[hint]
        if hasattr(hint, "__supertype__"):  # A NewType.
            return part(hint.__supertype__)
        if isinstance(hint, ForwardRef):  # An alias that names itself.
            name = hint.__forward_arg__
            return self.define((owner.__module__, name), name, lambda: part(resolved(name, owner)))
        if type(hint).__name__ == "TypeAliasType":
            return self.define(hint, hint.__name__, lambda: part(resolved(hint.__value__, owner)))
        if isinstance(hint, enum.EnumType) and not issubclass(hint, enum.Flag):
            return self.define(hint, hint.__name__, partial(_constants, list(cast(Any, hint))))
        if not _is_record(origin):
            refuse(
                place_in(owner, key), _NO_FORM.format(field=_name(owner, key), hint=_words(hint))
            )
        if origin in (Action, Event, Task, *self.types) or issubclass(origin, Edition):
            return super().shape(origin, owner, key)
        if len(family := self._family([origin])) > 1:
            return self.define(origin, origin.__name__, lambda: self.tagged(family))
        return self.define(origin, origin.__name__, lambda: self.record(origin))

    def _family(self, classes: Iterable[type]) -> dict[str, type]:
        """Some classes and those derived from them, by tag."""
        known = [*self.actions.values(), *self.events.values(), *self.tasks.values(), *self.own]
        return _tags([c for b in classes for c in (b, *known) if issubclass(c, b)], object, {})

    def _union(self, members: tuple[Any, ...], owner: type, key: str) -> Shape:
        """A member that is its own JSON is written as it is, and any other with a tag."""
        part = partial(self.shape, owner=owner, key=key)
        if NoneType in members:
            rest = tuple(each for each in members if each is not NoneType)
            return Maybe(self._union(rest, owner, key) if rest[1:] else part(rest[0]))
        plain = [each for each in members if _is_plain(each)]
        records = [
            c for m in members if _is_record(c := get_origin(m) or m) and c not in self.types
        ]
        cases: dict[str, Fields | shapes.Boxed] = dict(self.tagged(self._family(records)).cases)
        for each in members:
            if each not in plain and (origin := get_origin(each) or each) not in records:
                tag = unique(snake_case(getattr(origin, "__name__", "value")), cases)
                cases[tag] = shapes.Boxed(part(each))
        plain.sort(key=lambda each: each is int)  # To an `int`, `True` is 1: so `bool` goes first.
        tagged = [shapes.Tagged(cases)] if cases else []
        words = " | ".join(map(_words, members))
        return shapes.Either((*tagged, *map(part, plain)), Text(words, f" {words}"))


_SCALARS: Final = {int: shapes.Integer(), bool: shapes.Flag(), str: shapes.String()}


@frozen
class _Declared(Shape):
    """A field, whose value is checked as it is written: what we write must be fit to read."""

    shape: Shape
    cls: type
    key: str

    def write(self, value: Any) -> Any:
        if not self.shape.holds(value):
            owner = declarer(self.cls, self.key)
            wrong = (_MISFIT if is_authored(owner) else _UNKNOWN).format(
                field=_name(self.cls, self.key),
                value=repr(value)[:80],
                hint=_words(hint_of(self.cls, self.key)),
            )
            refuse(place_in(owner if is_authored(owner) else self.cls, self.key), wrong)
        return self.shape.write(value)

    def read(self, data: Any, at: str) -> Any:
        return self.shape.read(data, at)

    def schema(self, defs: Schema) -> Schema:
        return self.shape.schema(defs)


def _with_gaps(shape: Shape) -> Shape:
    """A tuple in which any entry may be null."""
    match shape:
        case Many():
            return evolve(shape, shape=Maybe(shape.shape))
        case Row():
            return Row(tuple(map(Maybe, shape.shapes)))
        case shapes.Defined():
            return _with_gaps(shape.shape)
    return shape


def _constants(values: Iterable[object]) -> Shape:
    return shapes.Constants(tuple((v, v.name if isinstance(v, enum.Enum) else v) for v in values))


def _built(cls: Any, /, **values: object) -> object:
    """An object by its own constructor, so that its validators run."""
    if not attrs.has(cls):
        return cls(**values)
    built = cls(**{f.alias: values[f.name] for f in attrs.fields(cls) if f.init})
    for name, value in values.items():  # A converter must not change a value twice.
        object.__setattr__(built, name, value)
    return built


def _unchecked(cls: type, /, **values: object) -> object:
    """A state with gaps, which its constructor might refuse."""
    state: object = object.__new__(cls)
    vars(state).update(values)
    return state


def _is_record(cls: object) -> bool:
    is_named_tuple = isinstance(cls, type) and issubclass(cls, tuple) and hasattr(cls, "_fields")
    return is_named_tuple or (isinstance(cls, type) and attrs.has(cls))


def _is_plain(hint: Any) -> bool:
    """Whether the JSON of its values says all that there is to say of them."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        return not any(isinstance(each, enum.Enum) for each in inner)
    if origin in (tuple, Union, UnionType):
        return all(each is ... or _is_plain(each) for each in inner)
    return hint in (None, NoneType, *_SCALARS)


def _name(cls: type, key: str) -> str:
    return f"{cls.__name__}.{key}"


def _words(hint: object) -> str:
    """An annotation as its author would write it."""
    return hint.__name__ if isinstance(hint, type) else re.sub(r"\b(\w+\.)+(?=\w)", "", str(hint))
