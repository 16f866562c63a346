"""The shapes of JSON data. Each one writes a value, reads it strictly, and gives its schema.

`at` is always a path into the document, as in `state.players[0].hand`.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NoReturn, TypeAlias

from attrs import frozen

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

    def write(self, value: Any) -> list[Any]:
        return [self.shape.write(item) for item in value]

    def read(self, data: Any, at: str) -> tuple[Any, ...]:
        if not isinstance(data := native(data), list) or len(data) > MOST_ITEMS:
            kind = Text("an array of at most {n} items", "至多 {n} 项的数组")
            expected(at, kind.format(n=MOST_ITEMS), data)
        items = [self.shape.read(item, f"{at}[{index}]") for index, item in enumerate(data)]
        return tuple(sorted(items, key=self.rank) if self.rank else items)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "array", "items": self.shape.schema(defs), "maxItems": MOST_ITEMS}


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

    def write(self, value: Any) -> dict[str, int]:
        return dict(value)

    def read(self, data: Any, at: str) -> FrozenDict[str, int]:
        keys = sorted((self.keys.read(key, at) for key in an_object(data, at)), key=self.rank)
        return FrozenDict({key: Whole().read(data[key], f"{at}.{key}") for key in keys})

    def schema(self, defs: Schema) -> Schema:
        return Keyed(Whole()).schema(defs) | {"propertyNames": self.keys.schema(defs)}


@frozen
class Fields(Shape):
    """An object with a key for each attribute, and no other. `build` takes them by name."""

    build: Callable[..., Any]
    fields: Mapping[str, Shape]
    optional: bool = False

    def write(self, value: Any) -> dict[str, Any]:
        return {key: shape.write(getattr(value, key)) for key, shape in self.fields.items()}

    def read(self, data: Any, at: str) -> Any:
        for key in an_object(data, at):
            if key not in self.fields:
                refuse(at, unknown(key, _KEY, list(self.fields)))
        if not self.optional:
            an_object(data, at, *self.fields)
        return self.build(
            **{key: self.fields[key].read(item, f"{at}.{key}") for key, item in data.items()}
        )

    def schema(self, defs: Schema) -> Schema:
        return {
            "type": "object",
            "properties": {key: shape.schema(defs) for key, shape in self.fields.items()},
            "required": [] if self.optional else list(self.fields),
            "additionalProperties": False,
        }


@frozen
class Tagged(Shape):
    """An object of one of several classes. Its `type` says which."""

    tags: Mapping[type, str]
    cases: Mapping[str, Fields]

    def write(self, value: Any) -> dict[str, Any]:
        tag = self.tags[type(value)]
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
        return {"oneOf": cases}


@frozen
class Defined(Shape):
    """A shape that stands once in the schema, under `$defs`."""

    name: str
    shape: Shape

    def write(self, value: Any) -> Any:
        return self.shape.write(value)

    def read(self, data: Any, at: str) -> Any:
        return self.shape.read(data, at)

    def schema(self, defs: Schema) -> Schema:
        if self.name not in defs:
            defs[self.name] = self.shape.schema(defs)
        return {"$ref": f"#/$defs/{self.name}"}
