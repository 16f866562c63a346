"""The default JSON form, read from the annotations of an author's classes."""

from typing import TYPE_CHECKING, Any

from mermaid_rules.formats.wire import Wire

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition


def default_wire(game: "Definition[Any]") -> Wire:
    """How a game's states, views, actions and events are written."""
    raise NotImplementedError
