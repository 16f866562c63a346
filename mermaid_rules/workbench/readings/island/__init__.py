"""Mermaid Island's methods."""

from mermaid_rules.workbench.readings.island.covering import question, survey
from mermaid_rules.workbench.readings.island.following import endings
from mermaid_rules.workbench.readings.island.splitting import split

__all__ = ["endings", "question", "split", "survey"]
