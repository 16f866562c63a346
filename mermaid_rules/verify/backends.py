"""Finds the backend that decides claims about a game."""

from functools import cache
from typing import Any

from mermaid_rules.core.games import definition_of
from mermaid_rules.define import Definition
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.default.backend import DefaultBackend


@cache
def _backend(definition: Definition[Any]) -> Backend:
    return definition.backend() or DefaultBackend(definition)


def backend_of(game: str) -> Backend:
    """The backend of the game that a user calls `game`."""
    return _backend(definition_of(game))
