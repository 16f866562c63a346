"""What the things of a game are called, and every name by which a user may ask for one."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from mermaid_rules.core.document import Node
from mermaid_rules.core.names import lookup
from mermaid_rules.core.text import Text

Entries: TypeAlias = Mapping[str, Mapping[str, Any]]
"""As in `names.toml`: by kind and then by id, a thing's `en`, its `zh`, and perhaps `also`."""


class Glossary:
    """The things of each kind, such as `"card"` or `"tide"`, with their names."""

    @property
    def _names(self) -> Entries:
        raise NotImplementedError

    def kinds(self) -> tuple[str, ...]:
        """Every kind of thing that has names.

        :meta private:
        """
        return tuple(self._names)

    def ids(self, kind: str) -> tuple[str, ...]:
        """Every thing of a kind, in order."""
        return tuple(self._names[kind])

    def name(self, kind: str, thing: str) -> Text:
        """What we call a thing when we speak to people."""
        entry = self._names[kind][thing]
        return Text(entry["en"], entry["zh"])

    def called(self, kind: str, thing: str) -> Text:
        """As `name`; but a thing from another edition goes by its id."""
        return self.name(kind, thing) if thing in self._names[kind] else Text(thing, thing)

    def spellings(self, kind: str) -> dict[str, str]:
        """Every accepted name for the things of a kind, each with its thing's id."""
        return {
            spelling: thing
            for thing, entry in self._names[kind].items()
            for spelling in (thing, entry["en"], entry["zh"], *entry.get("also", ()))
        }

    def find(self, kind: str, text: object) -> str:
        """The id of the thing that a user calls `text`."""
        return lookup(text, self.name("kind", kind), self.spellings(kind))

    def read_name(self, kind: str, node: Node) -> str:
        """As `find`, for a name in a file."""
        return node.name(self.name("kind", kind), self.spellings(kind))

    def written(self, action: object) -> str:
        """An action for people to read: as `str` has it, with any names that replace ours."""
        return str(action)

    def in_ids(self, text: str) -> str:
        """Part of a move, with an id for each name that an edition has put in the place of ours."""
        return text

    def extended(self, things: Mapping[str, Mapping[str, Text]]) -> "Glossary":
        """These names and some more, by kind and then by id. New things follow the old."""
        names = dict(self._names)
        for kind, named in things.items():
            more = {thing: {"en": name.en, "zh": name.zh} for thing, name in named.items()}
            names[kind] = {**names[kind], **more}
        return _Extended(names)


class _Extended(Glossary):
    def __init__(self, names: Entries) -> None:
        self._entries = names

    @property
    def _names(self) -> Entries:
        return self._entries
