"""Everything that a player or chance can pick. An action's text is its verb and its object."""

from attrs import frozen

from mermaid_rules.core.state import Action, Seat, letter
from mermaid_rules.island.pieces import Card, Monster, Place, Tide, Treasure


@frozen
class Deal(Action):
    """Chance deals a treasure card to the next cell."""

    value: int


@frozen
class Lurk(Action):
    """Chance puts a monster on a cell."""

    monster: Monster
    place: Place

    def __str__(self) -> str:
        return f"monster {self.monster} {self.place}"


@frozen
class Flip(Action):
    """Chance turns up the round's tide card."""

    tide: Tide

    def __str__(self) -> str:
        return f"tide {self.tide}"


@frozen
class Draw(Action):
    """Chance draws a reserve card for a refill."""

    value: int

    def __str__(self) -> str:
        return f"refill {self.value}"


@frozen
class Roll(Action):
    """Chance rolls the die."""

    pips: int


@frozen
class Commit(Action):
    """Lay an action card face down."""

    card: Card


@frozen
class Recover(Action):
    """Take back a fatigue card during a neighbour's rest."""

    card: Card


@frozen
class Decline(Action):
    """Take back no more cards during a neighbour's rest."""


@frozen
class Move(Action):
    """End a trek or a prank's step at `place`, perhaps after passing through the dock."""

    place: Place
    via_dock: bool = False

    def __str__(self) -> str:
        return f"move dock {self.place}" if self.via_dock else f"move {self.place}"


@frozen
class Jump(Action):
    """Jump to another player in a prank."""

    target: Seat

    def __str__(self) -> str:
        return f"jump {letter(self.target)}"


@frozen
class Give(Action):
    """Hand a card to the prankster."""

    card: Treasure


@frozen
class Take(Action):
    """Pick up a card from the pawn's cell."""

    card: Treasure


@frozen
class Drop(Action):
    """Drop a card after a failed subdue."""

    card: Treasure


@frozen
class Keep(Action):
    """Use Hachiware's ability, and drop nothing."""


@frozen
class Lose(Action):
    """Give up a card to a wash."""

    card: Treasure
