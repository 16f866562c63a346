"""Ties the parts of a model to the rules in `specs/`, as `core.tags` does for an engine."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MODELLED: list[tuple[str, Callable[..., Any]]] = []
"""Each rule id with a function that models it, in the modules imported so far."""


def models(*ids: str) -> Callable[[F], F]:
    """Mark a function as the model of these rules."""

    def tag(function: F) -> F:
        MODELLED.extend((rule_id, function) for rule_id in ids)
        return function

    return tag
