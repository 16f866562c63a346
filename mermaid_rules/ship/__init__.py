"""Abandon Ship.

Public here are the names below and the modules `actions`, `events` and `invariants`.
"""

from mermaid_rules.ship.definition import AbandonShip
from mermaid_rules.ship.edition import Rulings
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import RATS, WHITE, Face
from mermaid_rules.ship.state import State, View

__all__ = ["RATS", "WHITE", "AbandonShip", "Face", "Numbers", "Rulings", "State", "View"]
