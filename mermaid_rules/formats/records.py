"""What the records of every game share: their head, their writing, and the referee's findings."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from mermaid_rules.core.choices import game_name, rulings_in_chinese
from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.keys import KEYS, key_text
from mermaid_rules.core.settings import house_in_chinese
from mermaid_rules.core.state import Action, Seat, State, letter
from mermaid_rules.core.text import COLON, SEMICOLON, Language, Text
from mermaid_rules.core.values import native
from mermaid_rules.formats.toml import MOST_RECORD_BYTES

S = TypeVar("S", bound=State)

Section = tuple[str, Mapping[str, object]]
"""A header such as `[setup]`, and its entries. Those that are `None` are left out."""


class Cells(NamedTuple):
    """What a record says of the set-up and of each round: its keys, each with its value."""

    setup: dict[Text, Text]
    rounds: list[dict[Text, Text]]


class Rows(list[list[str]]):
    """One flat TOML array, written with a line for each row."""


@frozen
class Fault:
    """An illegal move in a record. `round` counts rounds or turns, and set-up is 0."""

    round: int
    seat: Seat | None
    rule: str
    message: Text

    def as_json(self, language: Language) -> dict[str, Any]:
        """The fault as `replay --json` and `repair --json` print it."""
        seat = None if self.seat is None else letter(self.seat)
        message = self.message[language]
        return {"round": self.round, "seat": seat, "rule": self.rule, "message": message}


@frozen
class Scene(Generic[S]):
    """The set-up, or one round, as the referee saw it, with the state that it left."""

    events: tuple[Event | Fault, ...]
    state: S


@frozen
class Replay(Generic[S]):
    """A refereed record. `actions` lead from `start` to the last scene if there are no faults."""

    start: S
    actions: tuple[Action, ...]
    scenes: tuple[Scene[S], ...]

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(e for scene in self.scenes for e in scene.events if isinstance(e, Fault))


_BARE = re.compile(r"[A-Za-z0-9_.]+")
"""A key that is written with no quotes."""


def opening(game: str, language: str = "en") -> str:
    """How every record that we write of a game begins."""
    if language == "zh":
        return f"{format_pair(KEYS['format'], FORMAT)}\n{format_pair(KEYS['game'], '')[:-1]}"
    return f"{format_pair('format', FORMAT)}\n{format_pair('game', game)}\nplayers = "


def format_sections(
    edition: Edition[Any, Any],
    players: object,
    body: Iterable[Section] = (),
    language: Language = "en",
    **top: object,
) -> str:
    """A record as TOML: its head with the keys in `top`, each ruling, house rules, then `body`.

    `players` and the entries of `body` are in the `language` already.
    """
    numbers, spec = edition.numbers, edition.numbers.spec
    head = {"format": FORMAT, "game": spec.game, "players": players}
    head |= {"variants": edition.variants or None} | top
    rulings, house = edition.rulings.as_dict(), numbers.changes()
    if language == "zh":
        if definition_under(edition).is_shipped:  # Another game may have to be found by its id.
            head["game"] = game_name(spec).zh
        head["variants"] = [spec.name("variant", each).zh for each in edition.variants] or None
        head = {KEYS[key]: value for key, value in head.items()}
        rulings = rulings_in_chinese(spec, rulings)
        house = house_in_chinese(numbers, house, is_exact=True)
    sections: list[Section] = [("", head), ("[rulings]", rulings), ("[house]", house), *body]
    text = "\n".join(
        (header and f"{_header(header, language)}\n")
        + "".join(
            f"{format_pair(key, value)}\n" for key, value in entries.items() if value is not None
        )
        for header, entries in sections
        if entries
    )
    if len(text) > MOST_RECORD_BYTES:
        raise BadInput(Text("a record cannot be larger than 1 GB", "记录不能超过十亿字节"))
    return text


def _header(header: str, language: Language) -> str:
    key = header.strip("[]")
    return header if language == "en" else header.replace(key, _toml(key_text(key).zh))


def cells_of(english: Iterable[Section], chinese: Iterable[Section]) -> Cells:
    """The body of a record, written in both languages, as cells."""
    found = Cells({}, [])
    for (header, ours), (_, theirs) in zip(english, chinese, strict=True):
        cells = {
            Text(key, name): Text(_plain(value, "en"), _plain(other, "zh"))
            for (key, value), (name, other) in zip(ours.items(), theirs.items(), strict=True)
            if value is not None
        }
        if header.startswith("[["):
            found.rounds.append(cells)
        else:
            found.setup.update(cells)
    return found


def _plain(value: object, language: Language) -> str:
    if isinstance(value, dict):
        pairs = (f"{key}{COLON[language]}{_plain(each, language)}" for key, each in value.items())
        return SEMICOLON[language].join(pairs)
    if isinstance(value, list | tuple):
        is_nested = any(isinstance(each, list | tuple) for each in value)
        return (" / " if is_nested else " ").join(_plain(each, language) for each in value)
    return str(value)


def format_pair(key: str, value: object) -> str:
    return f"{key if _BARE.fullmatch(key) else _toml(key)} = {_toml(value)}"


def _toml(value: object) -> str:
    """A value on one line, unless it is `Rows`."""
    if isinstance(value, Rows):
        return "".join(["[\n", *(f"  {', '.join(map(_toml, row))},\n" for row in value), "]"])
    if isinstance(value, dict):
        return (
            f"{{ {', '.join(format_pair(*entry) for entry in value.items())} }}" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    # JSON quotes text as TOML does, but for this one control code.
    return json.dumps(native(value), ensure_ascii=False).replace("\x7f", "\\u007f")
