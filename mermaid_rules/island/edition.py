"""Which game is being played: a reading of the book, its variants, and its numbers."""

from functools import cached_property
from typing import Literal

from attrs import frozen

from mermaid_rules.core import edition as core
from mermaid_rules.core.tags import rule
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict, plus
from mermaid_rules.island.adjustments import total
from mermaid_rules.island.numbers import Numbers, too_few_tides
from mermaid_rules.island.pieces import Card, Character, Tide


@frozen(cache_hash=True)
class Rulings(core.Rulings):
    """One option of each ruling in `rulings.toml`: a reading of the book."""

    rest_card: Literal["spent", "returns", "fatigued"]
    fatigue_timing: Literal["on_resolve", "on_reveal"]
    shared_rest: Literal["island_only", "anywhere", "off"]
    chiikawa: Literal["receives", "gives"]
    prank_target: Literal["on_island", "anyone", "carrier"]
    usagi_bonus: Literal["player", "card"]
    dock_passage: Literal["walk_on", "stops"]
    dawn_subdue: Literal["marked", "plain"]
    wash_rounding: Literal["down", "up"]
    rip_timing: Literal["after_flood", "before_flood"]
    final_flood: Literal["washes", "ends_at_once"]
    endgame_carry: Literal["lost", "half", "kept"]
    first_seat: Literal["fixed", "rotating"]
    solo_length: Literal["six", "until_flood"]


@frozen(cache_hash=True, slots=False, getstate_setstate=True)
class Edition(core.Edition[Rulings, Numbers]):
    """All that is agreed before a game starts, but for who plays."""

    def impossibility(self) -> Text | None:
        tides = len(self.tide_deck)
        return too_few_tides(self.rounds, tides) if self.rounds > tides else None

    @cached_property
    def tide_deck(self) -> tuple[str, ...]:
        """Every tide card."""
        return self.numbers.tides.pile()

    @cached_property
    @rule("setup.hand", "variant.prank_fest")
    def hand(self) -> tuple[Card, ...]:
        """Each player's action cards, unless their character adjusts them."""
        extra = self.numbers.prank_fest_cards if "prank_fest" in self.variants else 0
        return plus(self.numbers.hand.pile(), *["prank"] * extra)

    @cached_property
    @rule("variant.prank_fest")
    def rounds(self) -> int:
        """The round limit."""
        extra = self.numbers.prank_fest_rounds if "prank_fest" in self.variants else 0
        return self.numbers.rounds + extra

    @cached_property
    @rule("variant.small_boat")
    def boat_size(self) -> int:
        """How many cards a boat holds, unless its owner's character adjusts that."""
        small = "small_boat" in self.variants
        return self.numbers.small_boat_size if small else self.numbers.boat_size

    def adjusted(self, number: str, character: Character | None, tide: Tide | None = None) -> int:
        """One of the numbers in `adjustments`, for a character under a tide.

        :meta private:
        """
        usual, every = self.unadjusted[number], self.numbers.adjustments[number]
        return total(usual, every, character, tide) if every else usual

    def values(self, number: str, character: Character | None) -> list[int]:
        """What a number may be for a character: under no tide, and under each that adjusts it.

        :meta private:
        """
        tides = [each.card for each in self.numbers.adjustments[number] if each.kind == "tide"]
        in_play = [None, *[tide for tide in tides if tide in self.tide_deck]]
        return [self.adjusted(number, character, tide) for tide in in_play]

    def extremes(self, number: str) -> tuple[int, int]:
        """The least and the most that a number is for any character, under any tide or none.

        :meta private:
        """
        characters = [a.card for a in self.numbers.adjustments[number] if a.kind == "character"]
        values = [value for who in (None, *characters) for value in self.values(number, who)]
        return min(values), max(values)

    def hand_of(self, character: Character) -> tuple[Card, ...]:
        """A character's action cards.

        :meta private:
        """
        return self._hands.get(character, self.hand)

    @cached_property
    def _hands(self) -> dict[Character, tuple[Card, ...]]:
        cards = self.numbers.hand
        return {
            who: FrozenDict({card: self.adjusted(f"hand.{card}", who) for card in cards}).pile()
            for who in self.numbers.new_characters
        }

    @cached_property
    def unadjusted(self) -> FrozenDict[str, int]:
        """Each number that cards may adjust, as the variants leave it.

        :meta private:
        """
        hand = {f"hand.{card}": self.hand.count(card) for card in self.numbers.hand}
        return FrozenDict(self.numbers.unadjusted | hand | {"boat_size": self.boat_size})
