"""Chiikawa: Gifts of Mermaid Island.

Public here are the names below and the modules `actions`, `events` and `invariants`.
"""

from mermaid_rules.island.definition import MermaidIsland
from mermaid_rules.island.edition import Rulings
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import DOCK, Cell, Place, Player, Treasure
from mermaid_rules.island.state import State, View

__all__ = [
    "DOCK",
    "Cell",
    "MermaidIsland",
    "Numbers",
    "Place",
    "Player",
    "Rulings",
    "State",
    "Treasure",
    "View",
]
