"""Picks the observer for an encoding. Unlike the rest of the package, observers need NumPy."""

from typing import Any

from mermaid_rules.adapters.encoding.default.encoding import DefaultEncoding
from mermaid_rules.adapters.encoding.default.observer import DefaultObserver
from mermaid_rules.adapters.encoding.observer import BaseObserver, Observer, Whose


def observer_of(
    encoding: Any, perfect_recall: bool, secrets: Whose = "own", public: bool = True
) -> BaseObserver:
    """An observer of an encoding's matches."""
    kind = DefaultObserver if isinstance(encoding, DefaultEncoding) else Observer
    return kind(encoding, perfect_recall, secrets, public)
