"""The things on the table. Cards, tides, monsters and characters go by their ids in `specs/`."""

from typing import Final, NamedTuple, TypeAlias

from attrs import field, frozen

from mermaid_rules.core.spec import Spec

GAME: Final = "mermaid-island"
SPEC: Final = Spec(GAME)

Card: TypeAlias = str
Tide: TypeAlias = str
Monster: TypeAlias = str
Character: TypeAlias = str


class Place(NamedTuple):
    """A cell of the island, counted from 1; or the dock, whose column and row are 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return "dock" if self == DOCK else f"{self.column}-{self.row}"


DOCK: Final = Place(0, 0)


class Treasure(NamedTuple):
    """A treasure card: its printed value, and the +1 marks written on it."""

    value: int
    marks: int = 0

    @property
    def points(self) -> int:
        """What the card scores in a boat."""
        return self.value + self.marks

    def __str__(self) -> str:
        return f"{self.value}+{self.marks}" if self.marks else str(self.value)


class Cell(NamedTuple):
    """What lies on one cell."""

    treasure: tuple[Treasure, ...] = ()
    monster: Monster | None = None


EMPTY: Final = Cell()


@frozen(slots=False)
class Player:
    """One seat's pawn and belongings, all of them public. Every pile is sorted."""

    character: Character
    hand: tuple[Card, ...]
    fatigue: tuple[Card, ...] = ()
    spent: tuple[Card, ...] = ()
    """Rest cards that have left the game."""
    place: Place = DOCK
    carry: tuple[Treasure, ...] = ()
    boat: tuple[Treasure, ...] = ()
    certificates: int = 0
    bento: int = 0
    bonus: int = 0
    """Points for thefts, as Usagi earns."""
    keeps: int = 0
    """How many more drops the player may avoid, as Hachiware may."""
    bento_extra: int = field(default=0, metadata={"bookkeeping": True})
    """What tides have added to the worth of the bentos earned under them."""
    certificate_extra: int = field(default=0, metadata={"bookkeeping": True})
    """The same for certificates."""
