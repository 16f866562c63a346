"""Mermaid Island's methods."""

from mermaid_rules.island.readings.all_readings import question, survey
from mermaid_rules.island.readings.endings import endings
from mermaid_rules.island.readings.miter import diverge

__all__ = ["diverge", "endings", "question", "survey"]
