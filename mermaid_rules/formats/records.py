"""What the records of every game share: their head, their writing, and the referee's findings."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from attrs import frozen

from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Seat, State, letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.values import native
from mermaid_rules.formats.toml import MOST_RECORD_BYTES

S = TypeVar("S", bound=State)

Section = tuple[str, Mapping[str, object]]
"""A header such as `[setup]`, and its entries. Those that are `None` are left out."""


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


def opening(game: str) -> str:
    """How every record that we write of a game begins."""
    return f"{format_pair('format', FORMAT)}\n{format_pair('game', game)}\nplayers = "


def format_sections(
    edition: Edition[Any, Any], players: object, body: Iterable[Section] = (), **top: object
) -> str:
    """A record as TOML: its head with the keys in `top`, each ruling, house rules, then `body`."""
    head = {"format": FORMAT, "game": edition.numbers.spec.game, "players": players}
    sections: list[Section] = [
        ("", head | {"variants": edition.variants or None} | top),
        ("[rulings]", edition.rulings.as_dict()),
        ("[house]", edition.numbers.changes()),
        *body,
    ]
    text = "\n".join(
        (header and f"{header}\n")
        + "".join(
            f"{format_pair(key, value)}\n" for key, value in entries.items() if value is not None
        )
        for header, entries in sections
        if entries
    )
    if len(text) > MOST_RECORD_BYTES:
        raise BadInput(Text("a record cannot be larger than 1 GB", "记录不能超过 1 GB"))
    return text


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
