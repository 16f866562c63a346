"""Everything that a player or chance can pick. An action's text is its verb and its object."""

from attrs import frozen

from mermaid_rules.core.state import Action
from mermaid_rules.ship.pieces import Die, Face, Mission, Rat


@frozen
class Deal(Action):
    """Chance deals a mission, face down, to the next seat."""

    mission: Mission

    def __str__(self) -> str:
        return f"mission {' '.join(self.mission)}"


@frozen
class Sink(Action):
    """Chance turns up a sinking token. With no token left to turn, `floors` is 0."""

    floors: int


@frozen
class Roll(Action):
    """Chance rolls one die."""

    die: Die
    face: Face


@frozen
class Move(Action):
    """Use a rolled die on a rat: the die's own, or any if the face is circled."""

    die: Die
    rat: Rat

    def __str__(self) -> str:
        return f"use {self.die}" if self.die == self.rat else f"use {self.die} on {self.rat}"


@frozen
class Cheese(Action):
    """Chance settles what the face-down cheese token that was just taken is worth."""

    value: int
