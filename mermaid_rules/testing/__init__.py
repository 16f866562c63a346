"""Tests that any game should pass, as one function. Only the names below are public."""

from mermaid_rules.testing.running import Report, check_game

__all__ = ["Report", "check_game"]
