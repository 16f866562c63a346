"""Chiikawa: Gifts of Mermaid Island.

Public here are the names below and the modules `actions`, `events` and `invariants`.
"""

from mermaid_rules.island.pieces import DOCK, Cell, Place, Player, Treasure
from mermaid_rules.island.state import State, View

__all__ = ["DOCK", "Cell", "Place", "Player", "State", "Treasure", "View"]
