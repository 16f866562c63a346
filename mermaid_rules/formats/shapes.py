"""The shapes of JSON data. Each one writes a value, reads it strictly, and gives its schema.

`at` is always a path into the document, as in `state.players[0].hand`.
"""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias
from urllib.parse import quote

from attrs import define, field, frozen

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted, unknown
from mermaid_rules.core.text import COLON, Text
from mermaid_rules.core.values import FrozenDict, native

Schema: TypeAlias = dict[str, Any]
MOST_ITEMS = 1000
_KEY = Text("key", "键")


def refuse(at: str, cause: Text | str) -> NoReturn:
    """Refuse the data at a path."""
    raise BadInput(COLON.join([at, cause] if at else [cause])) from None


def shown(data: object) -> str:
    """Data as it reads in a message: JSON, cut short."""
    try:
        text = json.dumps(data, default=repr)
    except (ValueError, TypeError, RecursionError):
        text = "..."
    return text if len(text) <= 160 else text[:157] + "..."


def expected(at: str, kind: Text, data: object) -> NoReturn:
    """Refuse data of the wrong kind."""
    wrong = Text("expected {kind}, found {found}", "应为{kind}，实为 {found}")
    refuse(at, wrong.format(kind=kind, found=shown(data)))


def an_object(data: object, at: str, *required: str) -> dict[str, Any]:
    """The data, if it is an object with these keys and perhaps others."""
    if not isinstance(data, dict):
        expected(at, Text("an object", "对象"), data)
    for key in required:
        if key not in data:
            refuse(at, Text("{key} is missing", "缺少 {key}").format(key=quoted(key)))
    return data


class Shape:
    """By itself, the shape of a value that is its own JSON."""

    def holds(self, value: Any) -> bool:
        """Whether a value is of this shape. An object's own fields are not looked at."""
        try:
            return bool(self.read(self.write(value), "") == value)
        except BadInput:
            return False

    def write(self, value: Any) -> Any:
        return native(value)

    def read(self, data: Any, at: str) -> Any:
        raise NotImplementedError

    def schema(self, defs: Schema) -> Schema:
        """The schema, with any definitions that it refers to put in `defs`."""
        raise NotImplementedError


@frozen
class Flag(Shape):
    """True or false."""

    def read(self, data: Any, at: str) -> bool:
        if not isinstance(data := native(data), bool):
            expected(at, Text("true or false", " true 或 false"), data)
        return data

    def schema(self, defs: Schema) -> Schema:
        return {"type": "boolean"}


@frozen
class Whole(Shape):
    """A whole number. JSON does not tell `2.0` from `2`, and neither do we."""

    least: int = 0
    most: int = 2**31 - 1

    def read(self, data: Any, at: str) -> int:
        data = native(data)
        if type(data) not in (int, float) or not self.least <= data <= self.most or data % 1:
            kind = Text("a whole number from {least} to {most}", " {least} 至 {most} 的整数")
            expected(at, kind.format(least=self.least, most=self.most), data)
        return int(data)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@frozen
class Integer(Shape):
    """A whole number of any size or sign."""

    def holds(self, value: Any) -> bool:
        return isinstance(native(value), int)

    def write(self, value: Any) -> int:
        return int(value)

    def read(self, data: Any, at: str) -> int:
        data = native(data)
        if type(data) is not int and not (
            type(data) is float and abs(data) < 2**53 and data % 1 == 0
        ):
            expected(at, Text("a whole number", "整数"), data)
        return int(data)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "integer"}


@frozen
class String(Shape):
    """Any text."""

    def read(self, data: Any, at: str) -> str:
        if not isinstance(data := native(data), str):
            expected(at, Text("text", "文字"), data)
        return data

    def schema(self, defs: Schema) -> Schema:
        return {"type": "string"}


@frozen
class Constants(Shape):
    """One of some values, such as the members of an enum. Each is paired with its JSON."""

    pairs: tuple[tuple[object, object], ...]

    def holds(self, value: Any) -> bool:
        return any(_is(value, each) for each, _ in self.pairs)

    def write(self, value: Any) -> Any:
        return next(data for each, data in self.pairs if _is(value, each))

    def read(self, data: Any, at: str) -> Any:
        for value, written in self.pairs:
            if _is(native(data), written):
                return value
        listed = ", ".join(shown(written) for _, written in self.pairs[:30])
        expected(at, Text("one of {all}", " {all} 之一").format(all=listed), data)

    def schema(self, defs: Schema) -> Schema:
        return {"enum": [written for _, written in self.pairs]} if self.pairs else {"not": {}}


def _is(value: object, constant: object) -> bool:
    """Equality, but `True` is not `1`."""
    return value == constant and isinstance(value, bool) == isinstance(constant, bool)


@frozen
class Names(Shape):
    """One of some ids, spelled exactly."""

    ids: tuple[str, ...]

    def read(self, data: Any, at: str) -> str:
        if not isinstance(data := native(data), str):
            expected(at, Text("a name", "名称"), data)
        if data not in self.ids:
            refuse(at, unknown(data, Text("name", "名称"), self.ids))
        return data

    def schema(self, defs: Schema) -> Schema:
        return {"enum": list(self.ids)} if self.ids else {"not": {}}


@frozen
class OpenNames(Names):
    """As `Names`, or any id that house rules could add: one that matches `pattern`."""

    pattern: str

    def read(self, data: Any, at: str) -> str:
        is_new = isinstance(data := native(data), str) and re.fullmatch(self.pattern, data)
        return str(data) if is_new else super().read(data, at)

    def schema(self, defs: Schema) -> Schema:
        new = {"type": "string", "pattern": f"^({self.pattern})$"}
        return {"anyOf": [super().schema(defs), new]}


@frozen
class Spelled(Shape):
    """A thing with a notation of its own: `str` writes it, and `parse` reads what matches."""

    pattern: str
    parse: Callable[[str], Any]
    kind: Text

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, data: Any, at: str) -> Any:
        if not isinstance(data, str) or not re.fullmatch(self.pattern, data):
            expected(at, self.kind, data)
        try:
            return self.parse(data)
        except BadInput as error:
            refuse(at, error.message)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "string", "pattern": f"^({self.pattern})$"}


@frozen
class Maybe(Shape):
    """Something, or null."""

    shape: Shape

    def holds(self, value: Any) -> bool:
        return value is None or self.shape.holds(value)

    def write(self, value: Any) -> Any:
        return None if value is None else self.shape.write(value)

    def read(self, data: Any, at: str) -> Any:
        return None if data is None else self.shape.read(data, at)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.shape.schema(defs), {"type": "null"}]}


@frozen
class Many(Shape):
    """An array. If it has a `rank`, it is a pile: written sorted by that, and read in any order."""

    shape: Shape
    rank: Callable[[Any], Any] | None = None
    most: int = MOST_ITEMS

    def holds(self, value: Any) -> bool:
        return isinstance(value, tuple) and all(map(self.shape.holds, value))

    def write(self, value: Any) -> list[Any]:
        return [self.shape.write(item) for item in value]

    def read(self, data: Any, at: str) -> tuple[Any, ...]:
        if not isinstance(data := native(data), list) or len(data) > self.most:
            kind = Text("an array of at most {n} items", "至多 {n} 项的数组")
            expected(at, kind.format(n=self.most), data)
        items = [self.shape.read(item, f"{at}[{index}]") for index, item in enumerate(data)]
        return tuple(sorted(items, key=self.rank) if self.rank else items)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "array", "items": self.shape.schema(defs), "maxItems": self.most}


@frozen
class Unordered(Shape):
    """A frozenset. It is written sorted, so that equal sets give equal text."""

    items: Many

    def holds(self, value: Any) -> bool:
        return isinstance(value, frozenset) and self.items.holds(tuple(value))

    def write(self, value: Any) -> list[Any]:
        return sorted(self.items.write(value), key=_order)

    def read(self, data: Any, at: str) -> frozenset[Any]:
        items = self.items.read(data, at)
        if len(found := frozenset(items)) != len(items):
            refuse(at, Text("an item is given twice", "有一项写了两次"))
        return found

    def schema(self, defs: Schema) -> Schema:
        return self.items.schema(defs) | {"uniqueItems": True}


def _order(data: Any) -> tuple[int, str]:
    return (data, "") if type(data) is int else (0, json.dumps(data))


@frozen
class Row(Shape):
    """An array of a fixed length, with a shape for each place."""

    shapes: tuple[Shape, ...]

    def holds(self, value: Any) -> bool:
        is_row = isinstance(value, tuple) and len(value) == len(self.shapes)
        return is_row and all(s.holds(item) for s, item in zip(self.shapes, value, strict=True))

    def write(self, value: Any) -> list[Any]:
        return [shape.write(item) for shape, item in zip(self.shapes, value, strict=True)]

    def read(self, data: Any, at: str) -> tuple[Any, ...]:
        if not isinstance(data := native(data), list) or len(data) != len(self.shapes):
            kind = Text("an array of length {n}", "长度为 {n} 的数组")
            expected(at, kind.format(n=len(self.shapes)), data)
        return tuple(s.read(data[index], f"{at}[{index}]") for index, s in enumerate(self.shapes))

    def schema(self, defs: Schema) -> Schema:
        items = {"prefixItems": [s.schema(defs) for s in self.shapes]} if self.shapes else {}
        return {"type": "array", **items, "minItems": len(self.shapes), "items": False}


@frozen
class Either(Shape):
    """A union. No two of its shapes may read the same data as different values."""

    shapes: tuple[Shape, ...]
    kind: Text

    def holds(self, value: Any) -> bool:
        return any(shape.holds(value) for shape in self.shapes)

    def write(self, value: Any) -> Any:
        return next(shape for shape in self.shapes if shape.holds(value)).write(value)

    def read(self, data: Any, at: str) -> Any:
        if isinstance(data, dict) and isinstance(self.shapes[0], Tagged):
            return self.shapes[0].read(data, at)
        for shape in self.shapes:
            with suppress(BadInput):
                return shape.read(data, at)
        expected(at, self.kind, data)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [shape.schema(defs) for shape in self.shapes]}


@frozen
class Keyed(Shape):
    """An object with any keys, whose values are alike."""

    shape: Shape

    def read(self, data: Any, at: str) -> dict[str, Any]:
        entries = an_object(data, at).items()
        return {key: self.shape.read(item, f"{at}[{shown(key)}]") for key, item in entries}

    def schema(self, defs: Schema) -> Schema:
        return {"type": "object", "additionalProperties": self.shape.schema(defs)}


@frozen
class Tally(Shape):
    """A `FrozenDict` of whole numbers, whose keys are some of `keys`, kept in their order."""

    keys: Shape
    rank: Callable[[Any], Any]
    count: Shape

    def holds(self, value: Any) -> bool:
        return isinstance(value, FrozenDict) and super().holds(value)

    def write(self, value: Any) -> dict[str, int]:
        return dict(value)

    def read(self, data: Any, at: str) -> FrozenDict[str, int]:
        keys = sorted((self.keys.read(key, at) for key in an_object(data, at)), key=self.rank)
        return FrozenDict({key: self.count.read(data[key], f"{at}.{key}") for key in keys})

    def schema(self, defs: Schema) -> Schema:
        return Keyed(self.count).schema(defs) | {"propertyNames": self.keys.schema(defs)}


@frozen
class Fields(Shape):
    """An object with a key for each attribute, and no other. `build` takes them by name."""

    build: Callable[..., Any]
    fields: Mapping[str, Shape]
    optional: bool = False
    kind: type = object
    renamed: Mapping[str, str] = field(factory=dict)
    """The attribute behind each key that is not its name."""
    implied: Mapping[str, Any] = field(factory=dict)
    """Keys that are left out while they have these values."""

    def holds(self, value: Any) -> bool:
        return type(value) is self.kind

    def write(self, value: Any) -> dict[str, Any]:
        name = self.renamed.get
        data = {key: s.write(getattr(value, name(key, key))) for key, s in self.fields.items()}
        for key, usual in self.implied.items():
            if data[key] == usual:
                del data[key]
        return data

    def read(self, data: Any, at: str) -> Any:
        for key in an_object(data, at):
            if key not in self.fields:
                refuse(at, unknown(key, _KEY, list(self.fields)))
        data = {**self.implied, **data} if self.implied else data
        if not self.optional:
            an_object(data, at, *self.fields)
        values = {key: self.fields[key].read(item, f"{at}.{key}") for key, item in data.items()}
        return self.build(**{self.renamed.get(key, key): item for key, item in values.items()})

    def schema(self, defs: Schema) -> Schema:
        return {
            "type": "object",
            "properties": {key: shape.schema(defs) for key, shape in self.fields.items()},
            "required": [] if self.optional else [k for k in self.fields if k not in self.implied],
            "additionalProperties": False,
        }


@frozen
class Boxed(Shape):
    """A value as the `value` of an object, so that it can be tagged."""

    shape: Shape

    def holds(self, value: Any) -> bool:
        return self.shape.holds(value)

    def write(self, value: Any) -> dict[str, Any]:
        return {"value": self.shape.write(value)}

    def read(self, data: Any, at: str) -> Any:
        return Fields(dict, {"value": self.shape}).read(data, at)["value"]

    def schema(self, defs: Schema) -> Schema:
        return Fields(dict, {"value": self.shape}).schema(defs)


@frozen
class Tagged(Shape):
    """An object of one of several kinds. Its `type` says which."""

    cases: Mapping[str, Fields | Boxed]
    _tags: dict[type, str] = field(init=False)

    @_tags.default
    def _by_class(self) -> dict[type, str]:
        return {case.kind: tag for tag, case in self.cases.items() if isinstance(case, Fields)}

    def holds(self, value: Any) -> bool:
        return type(value) in self._tags or any(case.holds(value) for case in self.cases.values())

    def write(self, value: Any) -> dict[str, Any]:
        holders = (tag for tag, case in self.cases.items() if case.holds(value))
        tag = self._tags.get(type(value)) or next(holders)
        return {"type": tag, **self.cases[tag].write(value)}

    def read(self, data: Any, at: str) -> Any:
        rest = dict(an_object(data, at, "type"))
        tag = Names(tuple(self.cases)).read(rest.pop("type"), f"{at}.type")
        return self.cases[tag].read(rest, at)

    def schema(self, defs: Schema) -> Schema:
        cases = []
        for tag, fields in self.cases.items():
            case = fields.schema(defs)
            case["properties"] = {"type": {"const": tag}, **case["properties"]}
            cases.append({"title": tag, **case, "required": ["type", *case["required"]]})
        return {"oneOf": cases} if cases else {"not": {}}


@define(eq=False, repr=False)
class Defined(Shape):
    """A shape that stands once in the schema, under `$defs`. It may be a part of itself."""

    name: str
    shape: Shape

    def holds(self, value: Any) -> bool:
        return self.shape.holds(value)

    def write(self, value: Any) -> Any:
        return self.shape.write(value)

    def read(self, data: Any, at: str) -> Any:
        return self.shape.read(data, at)

    def schema(self, defs: Schema) -> Schema:
        if self.name not in defs:
            defs[self.name] = {}  # So that a reference to itself ends here.
            defs[self.name] = self.shape.schema(defs)
        return {"$ref": f"#/$defs/{quote(self.name)}"}
