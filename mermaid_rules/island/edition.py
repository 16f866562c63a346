"""Which game is being played: a reading of the book, its variants, and its numbers."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any, Literal

from attrs import asdict, evolve, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import plus
from mermaid_rules.island.numbers import Numbers, read_numbers, standard_numbers, too_few_tides
from mermaid_rules.island.pieces import SPEC, Card


@frozen(cache_hash=True)
class Rulings:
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

    def as_dict(self) -> dict[str, str]:
        """Each ruling's id, with its option."""
        return asdict(self)


@frozen(cache_hash=True)
class Edition:
    """All that is agreed before a game starts, but for who plays."""

    rulings: Rulings
    variants: tuple[str, ...]
    numbers: Numbers

    def changed(
        self,
        rulings: Mapping[str, str] | Node | None = None,
        variants: Iterable[str] | Node | None = None,
        house: Mapping[str, Any] | Node | None = None,
    ) -> "Edition":
        """This edition with some rulings overridden, variants added and numbers changed.

        Each argument is a user's input, and is checked. A `Node` names its file in any error.
        """
        edition = self
        if rulings is not None:
            chosen: dict[str, Any] = SPEC.read_rulings(_node(rulings, "rulings"))
            edition = evolve(edition, rulings=evolve(self.rulings, **chosen))
        if variants is not None:
            if isinstance(variants, Iterable) and not isinstance(variants, str | Mapping):
                variants = list(variants)
            added = {
                SPEC.read_name("variant", item) for item in _node(variants, "variants").items()
            }
            edition = evolve(edition, variants=tuple(sorted({*self.variants, *added})))
        if house is not None:
            edition = evolve(edition, numbers=read_numbers(_node(house, "house"), self.numbers))
        if edition.rounds > len(edition.tide_deck):
            cause = too_few_tides(edition.rounds, len(edition.tide_deck))
            for given in (house, variants):
                if isinstance(given, Node):
                    given.fail(cause)
            raise BadInput(cause)
        return edition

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


@cache
def standard_edition() -> Edition:
    """The book's numbers under the default rulings, with no variant."""
    defaults: dict[str, Any] = {ruling.id: ruling.default for ruling in SPEC.rulings.values()}
    return Edition(Rulings(**defaults), (), standard_numbers())


def _node(given: object, name: str) -> Node:
    return given if isinstance(given, Node) else Node(given, path=(name,))
