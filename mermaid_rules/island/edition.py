"""Which game is being played: a reading of the book, its variants, and its numbers."""

from functools import cached_property
from typing import Literal

from attrs import frozen

from mermaid_rules.core import edition as core
from mermaid_rules.core.tags import rule
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import plus
from mermaid_rules.island.numbers import Numbers, too_few_tides
from mermaid_rules.island.pieces import Card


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
        """Each player's action cards."""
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
        """How many cards a boat holds."""
        small = "small_boat" in self.variants
        return self.numbers.small_boat_size if small else self.numbers.boat_size
