"""What the model knows of the table between two turns, and of one turn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define, field, frozen

from mermaid_rules.core.state import Seat
from mermaid_rules.ship.pieces import Die, Rat
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, any_of
from mermaid_rules.verify.logic.number import ZERO, Number, total
from mermaid_rules.verify.ship.tally import Tally

if TYPE_CHECKING:
    from mermaid_rules.verify.ship.model.box import Box

K = TypeVar("K")


@define(eq=False)
class Table:
    """Nothing ties these fields to each other: that they make sense is proved, in `lemmas`.

    A field's value is replaced, never changed, so a shallow copy is a snapshot.
    """

    turns: Tally
    """How many turns have been played."""
    seat: Mapping[Seat, Bit]
    """Whose turn comes."""
    water: Number
    floor: Mapping[Rat, Number]
    """It means something only while the rat flees."""
    fleeing: Mapping[Rat, Bit]
    treading: Mapping[Rat, Bit]
    deck: tuple[Mapping[Rat, Bit], ...]
    """For each place, the rat that climbed to it."""
    rescued: Mapping[Rat, Bit]
    drowned: Mapping[Rat, Bit]
    dice: Mapping[Die, Bit]
    aside: Mapping[Die, Bit]
    tokens: Mapping[int, Number]
    """How many sinking tokens of each value lie face down, if the set is known."""
    no_tokens: Bit
    cheese: Mapping[int, Bit]
    """For each floor that got a token, whether it is still there."""
    holder: Mapping[int, Mapping[Seat, Bit]]
    """And who took it."""

    def on(self, floor: Number) -> dict[Rat, Bit]:
        """The rats that flee on a floor."""
        return {rat: flees & self.floor[rat].equals(floor) for rat, flees in self.fleeing.items()}

    def taken(self) -> list[Bit]:
        """For each place, whether a rat has climbed to it."""
        return [any_of(place.values()) for place in self.deck]


@frozen(eq=False)
class Choice:
    """A pick: the options on offer, and the one that is taken."""

    offered: Mapping[Any, Bit]
    taken: Mapping[Any, Bit]


@frozen(eq=False)
class Side:
    """The face that the chosen die shows."""

    kind: Mapping[str, Bit]
    pips: Number
    circled: Bit
    crossed: Bit


@define(eq=False)
class Turn:
    """One turn. It means something only if the game was neither over nor stuck `before` it."""

    box: "Box"
    before: Table
    table: Table
    """The table so far; in the end, as the turn leaves it."""
    fired: defaultdict[str, Bit] = field(factory=lambda: defaultdict(lambda: FALSE))
    choices: dict[str, Choice] = field(factory=dict)
    token: Number = ZERO
    rolled: Mapping[Die, Bit] = field(factory=dict)
    die: Mapping[Die, Bit] = field(factory=dict)
    side: Side = Side({}, ZERO, FALSE, FALSE)
    rat: Mapping[Rat, Bit] = field(factory=dict)
    start: Number = ZERO
    end: Number = ZERO
    over: Bit = FALSE
    stuck: Bit = FALSE
    scores: dict[Seat, Number] = field(factory=dict)
    """Those that have been asked for so far."""

    @property
    def goes_on(self) -> Bit:
        return ~self.over & ~self.stuck

    def fire(self, rule: str, when: Bit) -> None:
        """Note that a rule takes effect."""
        self.fired[rule] |= when

    def pick(self, name: str, available: Mapping[K, Bit], when: Bit = TRUE) -> dict[K, Bit]:
        """A free choice of one available option, kept under a name."""
        taken = self.box.circuit.pick(available, when)
        self.choices[name] = Choice(only(when, available), taken)
        return taken


def one(bits: Iterable[Bit]) -> Bit:
    """Whether exactly one bit is true."""
    return total(bits).exactly(1)


def joined(these: Mapping[K, Bit], those: Mapping[K, Bit]) -> dict[K, Bit]:
    """The union of two sets."""
    return {key: bit | those.get(key, FALSE) for key, bit in these.items()}


def without(these: Mapping[K, Bit], those: Mapping[K, Bit]) -> dict[K, Bit]:
    """The difference of two sets."""
    return {key: bit & ~those.get(key, FALSE) for key, bit in these.items()}


def only(when: Bit, these: Mapping[K, Bit]) -> dict[K, Bit]:
    """A set, or the empty one unless `when`."""
    return {key: when & bit for key, bit in these.items()}
