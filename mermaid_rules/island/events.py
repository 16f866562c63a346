"""What can happen in a step. Every event also has the `rule` and the `seat` of `Event`."""

from typing import Literal, Self

from attrs import evolve, frozen

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.island.pieces import Card, Character, Monster, Place, Tide, Treasure


@frozen
class Applied(Event):
    """The rule changed what happens here: a bonus, an exception, an ability or a variant."""


@frozen
class Idled(Event):
    """The rule kept an action, or the rest of one, from doing anything."""


@frozen
class Laid(Event):
    """The island is laid out."""

    columns: int
    rows: int


@frozen
class Dealt(Event):
    """A treasure card is put on a cell, at set-up or in a refill."""

    place: Place
    value: int


@frozen
class Lurked(Event):
    """A monster is put on a cell."""

    place: Place
    monster: Monster


@frozen
class Seated(Event):
    """A player's pawn stands at the dock."""

    character: Character


@frozen
class Armed(Event):
    """A player holds a starting hand."""

    cards: tuple[Card, ...]


@frozen
class Flipped(Event):
    """A round starts with its tide card."""

    round: int
    tide: Tide


@frozen
class Committed(Event):
    """A player lays a card face down. To other seats, `card` is `None`."""

    card: Card | None

    def redacted(self, seat: Seat) -> Self:
        return self if seat == self.seat else evolve(self, card=None)


@frozen
class Passed(Event):
    """A player has no card to commit."""


@frozen
class Revealed(Event):
    """A committed card is turned face up."""

    card: Card


@frozen
class Stowed(Event):
    """A played card goes to one of its owner's piles."""

    card: Card
    pile: Literal["hand", "fatigue", "spent"]


@frozen
class Recovered(Event):
    """Cards go from a player's fatigue pile to their hand."""

    cards: tuple[Card, ...]


@frozen
class Ate(Event):
    """A player earns a bento."""


@frozen
class Moved(Event):
    """A pawn walks, drifts or is washed from one place to another."""

    origin: Place
    place: Place


@frozen
class Jumped(Moved):
    """A pawn jumps to the player at `target`."""

    target: Seat


@frozen
class Stole(Event):
    """A prankster receives a card, shown as the victim held it."""

    victim: Seat
    card: Treasure


@frozen
class Took(Event):
    """A player picks up a card, shown as it lay."""

    place: Place
    card: Treasure


@frozen
class Marked(Event):
    """A card gains a mark, and is shown with it."""

    card: Treasure


@frozen
class Rolled(Event):
    """The die is rolled against a monster. `total` includes the bonuses."""

    monster: Monster
    pips: int
    total: int


@frozen
class Subdued(Event):
    """A monster leaves the island, and its victor takes a certificate."""

    place: Place
    monster: Monster


@frozen
class Failed(Event):
    """A roll falls short, and the monster stays."""

    monster: Monster


@frozen
class Dropped(Event):
    """A carried card falls on a cell."""

    place: Place
    card: Treasure


@frozen
class Unloaded(Event):
    """Carried cards go into their owner's boat."""

    cards: tuple[Treasure, ...]


@frozen
class Lost(Event):
    """A player's cards leave the game: in a wash, from a full boat, or at the end."""

    cards: tuple[Treasure, ...]


@frozen
class Flooded(Event):
    """A column goes under water, with all that lay there."""

    column: int


@frozen
class RoundEnded(Event):
    """All that belongs to a round is done."""

    round: int


@frozen
class Ended(Event):
    """No further round will be played."""


@frozen
class Scored(Event):
    """A player's final score has `points` from this rule."""

    points: int


@frozen
class Won(Event):
    """A player wins, alone or with others."""

    score: int
