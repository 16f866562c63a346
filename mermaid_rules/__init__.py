"""Board-game rulebooks as executable specs. Start with `new_game`."""

from mermaid_rules.core.errors import BadInput, BrokenInvariant, IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.game import Game
from mermaid_rules.games import load_game, new_game

__all__ = [
    "CHANCE",
    "Action",
    "BadInput",
    "BrokenInvariant",
    "Event",
    "Game",
    "IllegalAction",
    "State",
    "load_game",
    "new_game",
]
