"""Abandon Ship.

Public here are the names below and the modules `actions`, `events` and `invariants`.
"""

from mermaid_rules.ship.pieces import RATS, WHITE, Face
from mermaid_rules.ship.state import State, View

__all__ = ["RATS", "WHITE", "Face", "State", "View"]
