"""Checks the solver's circuit against the engine."""

from mermaid_rules.testing.visits import Visit


def compare(visits: list[Visit]) -> str | None:
    """Why the circuit could not be compared with the engine; `None` if they agree."""
    return "this version has no circuit to compare"
