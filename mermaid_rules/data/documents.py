"""A document is one state, view, action or event, with its format and its game."""

import json
from itertools import islice
from typing import Any, Final, TypeVar, cast, overload

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of, known_games
from mermaid_rules.core.names import nearest, unknown
from mermaid_rules.core.state import Action, Position, State
from mermaid_rules.core.text import Text
from mermaid_rules.data import syntax
from mermaid_rules.data.owners import game_of
from mermaid_rules.data.positions import DERIVED, derived_keys, read_position, write_position
from mermaid_rules.define.mistakes import blame
from mermaid_rules.formats.shapes import Names, Schema, Whole, an_object, refuse
from mermaid_rules.formats.wire import Wire

T = TypeVar("T", bound=Position | Action | Event)

FORMAT: Final = 1
MOST_BYTES: Final = 1_000_000
_KINDS: Final = {"state": State, "view": Position, "action": Action, "event": Event}
_NOT_LOADED: Final = Text(
    "{error}. A game of your own must be loaded first, with --game ./FOLDER or load_game",
    "{error}。自己的游戏须先用 --game ./文件夹 或 load_game 载入",
)
_FAILS: Final = Text("the game's code cannot take it: {error}", "游戏的代码无法处理它：{error}")


def to_data(value: Position | Action | Event, game: str | None = None) -> dict[str, Any]:
    """A state, view, action or event as a document made of dicts, lists, strings and numbers.

    `game` names the game of an action or an event. It is needed only for a value that several
    loaded games could have, such as a bare `Event`.
    """
    wire = game_of(value, game).wire
    kind = next(kind for kind, cls in _KINDS.items() if isinstance(value, cls))
    return {**head(wire), kind: write(wire, kind, value)}


def dumps(value: Position | Action | Event, game: str | None = None) -> str:
    """As `to_data`, as one line of JSON. Equal values give equal text."""
    return json.dumps(to_data(value, game), separators=(",", ":"))


@overload
def from_data(data: object) -> Any: ...
@overload
def from_data(data: object, expect: type[T]) -> T: ...
def from_data(data: object, expect: type = object) -> Any:
    """The value in a document, which must be an instance of `expect`.

    Raises `BadInput`, with the place and cause, for a wrong type or range, a broken invariant, or
    an agenda that no game could have.
    """
    wire = read_head(data)
    body = {key: part for key, part in an_object(data, "").items() if key not in head(wire)}
    if len(body) != 1:
        wrong = Text(
            "beside format and game, expected exactly one key: state, view, action or event",
            "除 format 和 game 外，应恰有一个键：state、view、action 或 event",
        )
        refuse("", wrong)
    [(kind, part)] = body.items()
    value = read(wire, Names(tuple(_KINDS)).read(kind, ""), part, kind)
    if not isinstance(value, expect):
        wrong = Text("expected {wanted}, found {found}", "应为 {wanted}，实为 {found}")
        refuse(kind, wrong.format(wanted=_class_name(expect), found=_class_name(type(value))))
    return value


@overload
def loads(text: str | bytes) -> Any: ...
@overload
def loads(text: str | bytes, expect: type[T]) -> T: ...
def loads(text: str | bytes, expect: type[Any] = object) -> Any:
    """As `from_data`, from JSON text."""
    if len(text) > MOST_BYTES:
        refuse("", Text("larger than 1 MB", "超过 1 MB"))
    found = list(islice(syntax.values(syntax.decoded(text)), 2))
    if len(found) != 1:
        refuse("", Text("expected exactly one JSON document", "应恰有一个 JSON 文档"))
    return from_data(found[0][1], expect)


def schema(game: str) -> dict[str, Any]:
    """The JSON Schema of a game's documents."""
    wire = wire_of(game)
    defs: Schema = {}
    for kind, shape in wire.shapes.items():
        part = shape.schema(defs)
        if kind in ("state", "view"):
            more = {key: DERIVED[key] for key in derived_keys(getattr(wire, kind))}
            defs[kind] = part | {"properties": more | part["properties"]}
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{wire.spec.game}, format {FORMAT}",
        "type": "object",
        "properties": {key: {"const": value} for key, value in head(wire).items()}
        | {kind: {"$ref": f"#/$defs/{kind}"} for kind in _KINDS},
        "required": list(head(wire)),
        "oneOf": [{"required": [kind]} for kind in _KINDS],
        "additionalProperties": False,
        "$defs": dict(sorted(defs.items())),
    }
    return cast(Schema, json.loads(json.dumps(whole)))  # A copy that shares nothing with ours.


def wire_of(game: str) -> Wire:
    """A game's JSON form."""
    return definition_of(game).wire


def head(wire: Wire) -> dict[str, Any]:
    """What every document starts with."""
    return {"format": FORMAT, "game": wire.spec.game}


def read_head(data: object) -> Wire:
    """The game that a document is about. Its format is checked before anything else is."""
    if Whole().read(an_object(data, "", "format")["format"], "format") != FORMAT:
        newer = Text("this release reads format {n} only", "此版本只能读取格式 {n}")
        refuse("format", newer.format(n=FORMAT))
    name = an_object(data, "", "game")["game"]
    games = known_games(name)
    if isinstance(name, str) and name not in games and not nearest(name, games):
        refuse("game", _NOT_LOADED.format(error=unknown(name, Text("name", "名称"), games)))
    return wire_of(Names(tuple(games)).read(name, "game"))


def write(wire: Wire, kind: str, value: object) -> dict[str, Any]:
    """The body of a document."""
    if kind in ("state", "view"):
        return write_position(wire, kind, value)
    return cast(dict[str, Any], wire.shapes[kind].write(value))


def read(wire: Wire, kind: str, data: object, at: str) -> Any:
    """The value in the body of a document. Whatever a game's code raises becomes `BadInput`."""
    shape = wire.shapes[kind]
    try:
        if kind in ("state", "view"):
            return read_position(wire, kind, data, at)
        return shape.read(data, at)
    except BadInput:
        raise
    except RecursionError:
        refuse(at, Text("nested too deeply", "嵌套过深"))
    except Exception as error:
        refuse(at, _FAILS.format(error=blame(error) or f"{type(error).__name__}: {error}"[:300]))


def _class_name(cls: type) -> str:
    top, package, *_ = f"{cls.__module__}.".split(".")
    is_shared = top != __name__.partition(".")[0] or package in ("core", "define")
    return cls.__name__ if is_shared else f"{package}.{cls.__name__}"
