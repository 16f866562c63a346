"""Keeps what a person wrote in a record, comments above all, when we write it again."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise, zip_longest
from typing import Any

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Language
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats import toml
from mermaid_rules.formats.toml import parse_toml

_ENTRY = re.compile(
    r"^(?:[^\S\n]*[#＃].*\n)*[^\S\n]*[\[［]{2}[^\S\n]*\"?[^\W\d]+\"?[^\S\n]*[\]］]{2}", re.M
)
"""A heading such as `[[round]]`, with the comments just above it."""


class Commented:
    """A record as it was `typed`, beside the same game as we would have `written` it, if legal.

    It takes our records in English, and gives them in the language of the typed one.
    """

    def __init__(self, definition: Definition[Any], typed: str, written: str = "") -> None:
        self._definition = definition
        self._typed = _parts(toml.unwrapped(typed))
        self._language = _language_of(typed)
        self._written = _parts(written and self._translated(written))

    def rewritten(self, record: str) -> str:
        """A later or repaired record, in the person's own words wherever those still hold.

        A part that has changed, through an undo or other rulings, is ours under their comments.
        """
        later = _parts(self._translated(record))
        parts = list(zip_longest(self._typed, self._written, later, fillvalue=""))
        ours = [_comments(typed) + new for typed, _, new in parts]
        theirs = [
            typed if new == old else mine
            for (typed, old, new), mine in zip(parts, ours, strict=True)
        ]
        for attempt in (theirs, ours[:1] + theirs[1:]):
            if self._means(text := _joined(attempt), record):
                return text
        return _joined(ours)

    def _translated(self, record: str) -> str:
        if self._language == "en":
            return record
        replay = self._definition.referee(parse_toml(record, "record"), Terms())
        return self._definition.write_record(replay.start, replay.actions, self._language)

    def _means(self, text: str, record: str) -> bool:
        with suppress(BadInput):
            replay = self._definition.referee(parse_toml(text, "record"), Terms())
            if not replay.faults:
                return self._definition.write_record(replay.start, replay.actions) == record
        return False


def _language_of(typed: str) -> Language:
    """That of the key under which its rounds stand, since one file cannot have both."""
    table = parse_toml(typed, "record").value
    assert isinstance(table, Mapping)
    lists = [key for key, value in table.items() if _is_tables(value)]
    return "en" if (lists or list(table))[0].isascii() else "zh"


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(each, Mapping) for each in value)


def _parts(record: str) -> list[str]:
    """The head with the set-up, and then each round or turn."""
    starts = [0, *(entry.start() for entry in _ENTRY.finditer(record)), len(record)]
    return [record[a:b].strip("\n") for a, b in pairwise(starts)]


def _comments(part: str) -> str:
    return "".join(f"{comment}\n" for comment in toml.comments(part))


def _joined(parts: list[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part) + "\n"
