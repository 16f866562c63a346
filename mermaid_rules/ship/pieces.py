"""The things on the table. Rats and dice go by their colours' ids in `specs/`."""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias

from attrs import frozen

from mermaid_rules.core.spec import Spec

GAME: Final = "abandon-ship"
SPEC: Final = Spec(GAME)

Rat: TypeAlias = str
Die: TypeAlias = str
Mission: TypeAlias = tuple[Rat, ...]
"""Three different rats, in the order of `RATS`."""

DICE: Final[tuple[Die, ...]] = SPEC.ids("colour")
WHITE: Final[Die] = "white"
"""The one die that has no rat."""
RATS: Final[tuple[Rat, ...]] = tuple(colour for colour in DICE if colour != WHITE)
MISSION_SIZE: Final = 3


def in_order(colours: Iterable[str]) -> tuple[str, ...]:
    """Rats or dice in the order of `DICE`, so that equal sets are equal tuples."""
    return tuple(sorted(colours, key=DICE.index))


@frozen(order=True, cache_hash=True)
class Face:
    """One side of a die. Its text is `3`, `arrow` or `anchor`, as in `(3)` and `3x` if marked."""

    kind: Literal["number", "arrow", "anchor"]
    floors: int = 0
    """How far a number moves a rat."""
    circled: bool = False
    """Whether it may move any rat."""
    crossed: bool = False
    """Whether it has an X, which keeps the die in play."""

    def __str__(self) -> str:
        return self.marked(str(self.floors or self.kind))

    def marked(self, sign: str) -> str:
        """A word for this face's number or symbol, with the face's marks around it."""
        if self.circled:
            sign = f"({sign})"
        return sign + (" x" if sign[-1].isalpha() else "x") * self.crossed
