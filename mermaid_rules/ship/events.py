"""What can happen in a step. Every event also has the `rule` and the `seat` of `Event`.

In the events of a turn, `seat` is the player whose turn it is.
"""

from typing import Self

from attrs import evolve, frozen

from mermaid_rules.core.events import Event
from mermaid_rules.ship.pieces import Die, Face, Mission, Rat


@frozen
class Seated(Event):
    """The players sit down."""

    players: int


@frozen
class Launched(Event):
    """The ship is set up, with every rat on `floor`."""

    water: int
    floor: int


@frozen
class Shuffled(Event):
    """The sinking tokens are shuffled face down."""

    tokens: int


@frozen
class Stocked(Event):
    """A cheese token is laid face down on each of these floors."""

    floors: tuple[int, ...]


@frozen
class Dealt(Event):
    """A player gets a mission. To other seats, `mission` is `None`."""

    mission: Mission | None

    def redacted(self, seat: int) -> Self:
        return self if seat == self.seat else evolve(self, mission=None)


@frozen
class Flipped(Event):
    """So few dice are left that a sinking token is turned up; `floors` is 0 if there is none."""

    floors: int


@frozen
class Rose(Event):
    """The water rises."""

    start: int
    end: int


@frozen
class Halted(Event):
    """The water stops short, at rats."""

    floor: int


@frozen
class Floated(Event):
    """These rats tread water on `floor`."""

    rats: tuple[Rat, ...]
    floor: int


@frozen
class Drowned(Event):
    """A rat is swept away."""

    rat: Rat


@frozen
class Recalled(Event):
    """The dice that were set aside come back, so that these are in play."""

    dice: tuple[Die, ...]


@frozen
class Rolled(Event):
    """One die is rolled."""

    die: Die
    face: Face


@frozen
class Chose(Event):
    """A player picks a die."""

    die: Die
    face: Face


@frozen
class Aimed(Event):
    """A circled face is used on a rat of another colour."""

    rat: Rat


@frozen
class Moved(Event):
    """A face moves a rat; or leaves it where it is, if `start` and `end` are equal."""

    rat: Rat
    start: int
    end: int


@frozen
class SetAside(Event):
    """A used die is put aside until the next sinking."""

    die: Die


@frozen
class Kept(Event):
    """An X keeps a used die in play."""

    die: Die


@frozen
class Boxed(Event):
    """A die leaves the game with its rat."""

    die: Die


@frozen
class Took(Event):
    """A player takes a cheese token. If it is `secret`, `value` is `None` to other seats."""

    floor: int
    value: int | None
    secret: bool

    def redacted(self, seat: int) -> Self:
        return evolve(self, value=None) if self.secret and seat != self.seat else self


@frozen
class Boarded(Event):
    """A rat is put on the deck, on a place worth `points`."""

    rat: Rat
    points: int


@frozen
class TurnEnded(Event):
    """A turn is over. The step's new state shows the table as the turn left it."""


@frozen
class Stuck(Event):
    """The player whose turn comes has no die to roll, or no rat to move."""


@frozen
class Ended(Event):
    """The game ends, for the reason that `rule` gives."""


@frozen
class Revealed(Event):
    """A player shows their mission, which is worth `points`."""

    mission: Mission
    points: int


@frozen
class Ate(Event):
    """A player shows their cheese, and scores it."""

    values: tuple[int, ...]


@frozen
class Won(Event):
    """A player wins, alone or with others."""

    score: int
