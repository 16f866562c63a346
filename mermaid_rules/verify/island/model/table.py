"""The state of every possible game at once, and the record of its choices and effects."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Final, NamedTuple, TypeVar

from attrs import define, field

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.island.actions import Keep
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import SPEC, Card, Monster, Place, Tide, Treasure
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Circuit, Run
from mermaid_rules.verify.logic.decisions import Decision, decide
from mermaid_rules.verify.logic.number import ZERO, Number

K = TypeVar("K")
KEEP: Final = -1
"""The option of keeping every card."""


class Face(NamedTuple):
    """A treasure card."""

    value: Number = ZERO
    marks: Number = ZERO

    @staticmethod
    def select(cases: list[tuple[Bit, "Face"]]) -> "Face":
        """The card whose bit is true."""
        return Face(
            Number.select((bit, face.value) for bit, face in cases),
            Number.select((bit, face.marks) for bit, face in cases),
        )

    def unless(self, bit: Bit, other: "Face") -> "Face":
        """This card, or the other if the bit is true."""
        return Face(self.value.unless(bit, other.value), self.marks.unless(bit, other.marks))

    def read(self, run: Run) -> Treasure:
        return Treasure(self.value.read(run), self.marks.read(run))


class Spot(NamedTuple):
    """A place. Both numbers are 0 at the dock."""

    column: Number = ZERO
    row: Number = ZERO

    @property
    def at_dock(self) -> Bit:
        return ~self.column.at_least(1)

    def at(self, place: Place) -> Bit:
        if place.column == 0:
            return self.at_dock
        return self.column.exactly(place.column) & self.row.exactly(place.row)

    def equals(self, other: "Spot") -> Bit:
        return self.column.equals(other.column) & self.row.equals(other.row)


@define
class Site:
    """A cell, with the card that was dealt to it and its monster, each while it is still there."""

    has_card: Bit = FALSE
    card: Face = field(factory=Face)
    guarded: Bit = FALSE
    monster: dict[Monster, Bit] = field(factory=dict)


@define
class Litter:
    """A card that may have been dropped in a failed subdue, and may still lie there."""

    there: Bit
    spot: Spot
    card: Face


@define
class Pawn:
    """A player.

    The first `load` entries of `carry` are the cards carried. Keeping the count apart from the
    cards lets a question about movement leave all of the cards' values out.
    """

    seat: Seat
    character: dict[str, Bit]
    hand: dict[Card, Number]
    keeps: Number
    tired_rests: Number = ZERO
    """Rest cards in fatigue. Any other card is in fatigue when not in hand or on the table."""
    spot: Spot = field(factory=Spot)
    load: Number = ZERO
    carry: list[Face] = field(factory=list)
    banked: Number = ZERO
    certificates: Number = ZERO
    bento: Number = ZERO
    thefts: Number = ZERO
    """The thefts that have paid Usagi at once."""
    reached: Number = ZERO

    # Of this round only:
    played: dict[Card, Bit] = field(factory=dict)
    action_column: Number = ZERO
    gained: Face = field(factory=Face)
    """The card picked up or stolen, if any, with its new marks."""
    unloaded: Number = ZERO
    """How many cards went into the boat."""
    most_load: int = 0
    """A player plays one card a round, and so gains at most one treasure in it."""


class Table:
    """Everything, for `players` seats under an edition's numbers and variants."""

    def __init__(self, players: int, edition: Edition) -> None:
        self.circuit = Circuit()
        self.seats = range(players)
        self.numbers = edition.numbers
        self.variants = edition.variants
        self.reading = {
            ruling.id: self.circuit.pick(dict.fromkeys(ruling.options, TRUE))
            for ruling in SPEC.rulings.values()
        }
        """The rulings are variables: a bit for each option. A question fixes them by assumption."""
        self.decisions: list[Decision] = []
        self.named: dict[Hashable, list[tuple[Bit, Sequence[Face]]]] = defaultdict(list)
        """For a place in a record, when its options are cards, and the card that each one is."""
        self.pawns: list[Pawn] = []
        self.copies: dict[Card, int] = {}
        self.sites = {
            Place(column, row): Site()
            for column in range(1, self.numbers.columns + 1)
            for row in range(1, self.numbers.rows + 1)
        }
        self.litter: list[Litter] = []
        self.reserve: dict[int, Number] = {}
        self.deck: dict[Tide, Number] = {}
        self.flooded = ZERO
        self.round = 0
        self.live = TRUE
        """Whether the game has lasted to this round. If not, nothing happens in it."""
        self.tide: dict[Tide, Bit] = {}
        self.effects: defaultdict[str, list[tuple[Seat | None, Bit]]] = defaultdict(list)
        """For each rule, to whom and when it takes effect in this round."""

    def ruling(self, name: str, option: str) -> Bit:
        """Whether the reading has this option."""
        return self.reading[name][option]

    def dry(self, column: int) -> Bit:
        return ~self.flooded.at_least(self.numbers.columns + 1 - column)

    def fire(self, rule: str, pawn: Pawn | None, when: Bit) -> None:
        """Note that a rule takes effect."""
        self.effects[rule].append((pawn.seat if pawn else None, when))

    def decide(
        self,
        when: Bit,
        available: Mapping[K, Bit],
        action: Callable[[K, Run], Action],
        about: Hashable,
    ) -> dict[K, Bit]:
        """One step of the engine: a pick, made `when`, and the action that each option is.

        `about` names the place in this round's record where the choice is written.
        """
        return decide(self.circuit, self.decisions, when, available, action, (self.round, about))

    def decide_card(
        self,
        when: Bit,
        available: Mapping[int, Bit],
        cards: Sequence[Face],
        action: Callable[[Treasure], Action],
        about: Hashable,
    ) -> dict[int, Bit]:
        """A decision whose options are indexes of `cards`, or `KEEP`."""
        self.named[self.round, about].append((when, cards))
        return self.decide(
            when,
            available,
            lambda n, run: Keep() if n == KEEP else action(cards[n].read(run)),
            about,
        )

    def cast(self, seat: Seat, free: Mapping[str, Bit]) -> dict[str, Bit]:
        """A seat's character: any that is still free."""
        return self.circuit.pick(free)


def draw(pile: dict[K, Number], drawn: Mapping[K, Bit]) -> None:
    """Take the drawn card out of a pile that is kept as a count of each kind."""
    for kind, bit in drawn.items():
        pile[kind] = fewer(pile[kind], bit)


def fewer(count: Number, when: Bit) -> Number:
    """A count, less one `when`. Wherever this is used, it is then at least 1."""
    return (count - when).known_within(0, count.most)


def present(pile: Mapping[K, Number]) -> dict[K, Bit]:
    """Whether a pile has each kind."""
    return {kind: count.at_least(1) for kind, count in pile.items()}
