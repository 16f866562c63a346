"""Ties code to the rules in `specs/`."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

TAGGED: list[tuple[str, Callable[..., Any]]] = []
"""Each rule id with a function that implements it, in the modules imported so far."""


def rule(*ids: str) -> Callable[[F], F]:
    """Mark a function as the code of these rules. The function itself is left as it is."""

    def tag(function: F) -> F:
        TAGGED.extend((rule_id, function) for rule_id in ids)
        return function

    return tag
