"""What the records of every game share: their head, and how they are written."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.core.toml import MOST_RECORD_BYTES
from mermaid_rules.core.values import native

Section = tuple[str, Mapping[str, object]]
"""A header such as `[setup]`, and its entries. Those that are `None` are left out."""


def opening(game: str) -> str:
    """How every record that we write of a game begins."""
    return f"{format_pair('format', FORMAT)}\n{format_pair('game', game)}\nplayers = "


def format_sections(edition: Edition[Any, Any], players: object, body: Iterable[Section]) -> str:
    """A record as TOML: its head, with every ruling and any house rule, then `body`."""
    head = {"format": FORMAT, "game": edition.numbers.spec.game, "players": players}
    sections: list[Section] = [
        ("", head | {"variants": edition.variants or None}),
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
    return f"{json.dumps(key) if '-' in key else key} = {_toml(value)}"


def _toml(value: object) -> str:
    """A value on one line. Its strings are all our own ids, which JSON quotes as TOML does."""
    if isinstance(value, dict):
        return (
            f"{{ {', '.join(format_pair(*entry) for entry in value.items())} }}" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(native(value))
