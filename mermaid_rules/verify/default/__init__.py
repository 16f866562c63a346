"""The backend of a game that has none of its own."""

from typing import Any

from mermaid_rules.define import Definition
from mermaid_rules.verify.backend import Backend


def default_backend(definition: Definition[Any]) -> Backend:
    """All that the prover needs, worked out from a definition."""
    raise NotImplementedError
