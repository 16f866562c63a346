"""What stays the same all game: the reading, the components, and how they were dealt."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Final, TypeVar

from mermaid_rules.ship.notation import MOST_FLOORS
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import DICE, MISSION_SIZE, RATS, SPEC, WHITE, Mission
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Circuit, all_of, any_of, constant
from mermaid_rules.verify.logic.number import ZERO, Number
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.ship.model.table import Side, Table, Turn
from mermaid_rules.verify.ship.tally import Tally, between, maybe
from mermaid_rules.verify.tags import models

K = TypeVar("K")
KINDS: Final = ("number", "arrow", "anchor")
MOST_SINKING: Final = 20
MOST_CHEESE: Final = 20


class Box:
    """The games of one player count with the components in `numbers`."""

    def __init__(self, players: int, numbers: Numbers) -> None:
        self.circuit = Circuit()
        self.seats = range(players)
        self.numbers = numbers
        self.reading = {
            ruling.id: self.circuit.pick(dict.fromkeys(ruling.options, TRUE))
            for ruling in SPEC.rulings.values()
        }

    def ruling(self, name: str, option: str) -> Bit:
        """Whether the reading has this option."""
        return self.reading[name][option]

    def assuming(self, rulings: Mapping[str, str]) -> Assumptions:
        """Fix these rulings, and leave the others free."""
        return Assumptions(self.circuit, (self.ruling(*pair) for pair in rulings.items()))

    @cached_property
    @models("setup.missions")
    def missions(self) -> list[dict[Mission, Bit]]:
        """Each seat's mission."""
        return list(self._deal(self.numbers.missions, len(self.seats)))

    @cached_property
    @models("setup.tokens")
    def laid(self) -> dict[int, dict[int, Bit]]:
        """The cheese token that is laid on each floor, as a bit for each value."""
        floors = self.numbers.cheese_floors
        return dict(zip(floors, self._deal(self.numbers.cheese, len(floors)), strict=True))

    def cheese(self, floor: int) -> Number:
        """What the token that is laid on a floor is worth."""
        return _value(self.laid[floor])

    @property
    def tokens(self) -> Mapping[int, int]:
        """How many sinking tokens there are of each value."""
        return Counter(self.numbers.sinkings)

    def flip(self, turn: Turn, when: Bit) -> tuple[Number, Bit]:
        """Take a sinking token off the pile. Gives its value, and whether it was the last."""
        table = turn.table
        taken = turn.pick("token", _present(table.tokens), when)
        table.tokens = _less(table.tokens, taken)
        return _value(taken), when & ~any_of(_present(table.tokens).values())

    def roll(self, turn: Turn) -> Side:
        """A face of the chosen die. What the other dice show has no effect on a turn."""
        dice = self.numbers.dice
        faces = dict.fromkeys(face for die in DICE for face in dice[die])
        on = {face: any_of(turn.die[die] for die in DICE if face in dice[die]) for face in faces}
        shown = turn.pick("face", on).items()
        return Side(
            {kind: any_of(bit for face, bit in shown if face.kind == kind) for kind in KINDS},
            Number.select((bit, face.floors) for face, bit in shown),
            any_of(bit for face, bit in shown if face.circled),
            any_of(bit for face, bit in shown if face.crossed),
        )

    @models("setup.players", "setup.ship", "setup.tokens")
    def start(self) -> Table:
        """The table before the first turn."""
        numbers, no_rat = self.numbers, dict.fromkeys(RATS, FALSE)
        return Table(
            turns=Tally(ZERO),
            seat={seat: constant(seat == 0) for seat in self.seats},
            water=Number.of(numbers.start_water),
            floor=dict.fromkeys(RATS, Number.of(numbers.start_floor)),
            fleeing=dict.fromkeys(RATS, TRUE),
            treading=no_rat,
            deck=(no_rat,) * len(numbers.places),
            rescued=no_rat,
            drowned=no_rat,
            dice=dict.fromkeys(DICE, TRUE),
            aside=dict.fromkeys(DICE, FALSE),
            tokens={value: Number.of(copies) for value, copies in self.tokens.items()},
            no_tokens=FALSE,
            cheese=dict.fromkeys(numbers.cheese_floors, TRUE),
            holder=dict.fromkeys(numbers.cheese_floors, dict.fromkeys(self.seats, FALSE)),
        )

    def anywhere(self, horizon: int) -> Table:
        """Any table at all whose numbers are `in_range`, whether or not a game can lead to it."""
        numbers, circuit = self.numbers, self.circuit

        def some(keys: Sequence[K]) -> dict[K, Bit]:
            return {key: maybe(circuit) for key in keys}

        def floor() -> Number:
            return between(circuit, numbers.start_water, numbers.deck_floor)

        return Table(
            turns=Tally.any_count(circuit, horizon),
            seat=some(self.seats),
            water=floor(),
            floor={rat: floor() for rat in RATS},
            fleeing=some(RATS),
            treading=some(RATS),
            deck=tuple(some(RATS) for _ in numbers.places),
            rescued=some(RATS),
            drowned=some(RATS),
            dice=some(DICE),
            aside=some(DICE),
            tokens={value: between(circuit, 0, copies) for value, copies in self.tokens.items()},
            no_tokens=maybe(circuit),
            cheese=some(numbers.cheese_floors),
            holder={floor: some(self.seats) for floor in numbers.cheese_floors},
        )

    def in_range(self, table: Table) -> Bit:
        """Whether `anywhere` covers a table."""
        least, most = self.numbers.start_water, self.numbers.deck_floor
        ranges = [(floor, least, most) for floor in (table.water, *table.floor.values())]
        ranges += [(table.tokens[value], 0, copies) for value, copies in self.tokens.items()]
        return all_of(n.at_least(low) & ~n.at_least(high + 1) for n, low, high in ranges)

    def _deal(self, cards: Sequence[K], count: int) -> Iterator[dict[K, Bit]]:
        pile = {card: Number.of(copies) for card, copies in Counter(cards).items()}
        for _ in range(count):
            dealt = self.circuit.pick(_present(pile))
            pile = _less(pile, dealt)
            yield dealt


class AnyBox(Box):
    """The games with any dice, sinking tokens, cheese values and missions that a house may have.

    Each roll may be any face, and each token may be any value, or the last. So every game with
    every such set is a run of this model, which has further runs that are no game with any.
    """

    @cached_property
    def missions(self) -> list[dict[Mission, Bit]]:
        every: dict[Mission, Bit] = dict.fromkeys(combinations(RATS, MISSION_SIZE), TRUE)
        return [self.circuit.pick(every) for _ in self.seats]

    @cached_property
    def laid(self) -> dict[int, dict[int, Bit]]:
        every = dict.fromkeys(range(MOST_CHEESE + 1), TRUE)
        return {floor: self.circuit.pick(every) for floor in self.numbers.cheese_floors}

    @property
    def tokens(self) -> Mapping[int, int]:
        return {}

    def flip(self, turn: Turn, when: Bit) -> tuple[Number, Bit]:
        taken = turn.pick("token", dict.fromkeys(range(1, MOST_SINKING + 1), TRUE), when)
        return _value(taken), turn.pick("last", {False: TRUE, True: TRUE}, when)[True]

    def roll(self, turn: Turn) -> Side:
        rolled = any_of(turn.die.values())
        kind = turn.pick("kind", dict.fromkeys(KINDS, TRUE), rolled)
        pips = turn.pick("pips", dict.fromkeys(range(1, MOST_FLOORS + 1), TRUE), kind["number"])
        circled = turn.pick("circled", {False: ~turn.die[WHITE], True: TRUE}, rolled)
        crossed = turn.pick("crossed", {False: TRUE, True: TRUE}, rolled)
        return Side(kind, _value(pips), circled[True], crossed[True])


def _value(taken: Mapping[int, Bit]) -> Number:
    return Number.select((bit, value) for value, bit in taken.items())


def _present(pile: Mapping[K, Number]) -> dict[K, Bit]:
    return {kind: count.at_least(1) for kind, count in pile.items()}


def _less(pile: Mapping[K, Number], taken: Mapping[K, Bit]) -> dict[K, Number]:
    return {kind: (count - taken[kind]).clamp(0, count.most) for kind, count in pile.items()}
