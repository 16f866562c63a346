"""Points. Few questions are about them, so they are worked out only when one is."""

from collections.abc import Sequence

from mermaid_rules.island.numbers import Numbers
from mermaid_rules.verify.island.model.table import Face, Pawn
from mermaid_rules.verify.logic.circuit import Bit
from mermaid_rules.verify.logic.number import ZERO, Number, total
from mermaid_rules.verify.tags import models


def first(count: Number, cards: Sequence[Face]) -> list[Face]:
    """The first `count` cards of a row of slots. The slots after them are worth nothing."""
    return [
        Face.select([(count.at_least(n), card)]) for n, card in enumerate(cards[: count.most], 1)
    ]


@models("boat.limit")
def stow(boat: Sequence[Number], pawn: Pawn, by_card: bool) -> list[Number]:
    """A boat's points with this round's cards: in one sum, or card by card, best first."""
    if not by_card:
        return [total([*boat, total(c.value + c.marks for c in first(pawn.unloaded, pawn.carry))])]
    places = [*boat, *[ZERO] * pawn.banked.most][: pawn.banked.most]
    for card in first(pawn.unloaded, pawn.carry):
        points = card.value + card.marks
        for index, held in enumerate(places):
            places[index], points = held.max(points), held.min(points)
    return places


@models("score.treasure", "score.certificates", "score.tiers", "score.bento", "score.thefts")
def earnings(boat: Sequence[Number], pawn: Pawn, numbers: Numbers) -> dict[str, Number]:
    """A player's points under each scoring rule."""
    tiers = numbers.certificate_tiers.items()
    return {
        "score.treasure": total(boat),
        "score.certificates": pawn.certificates.times(numbers.certificate_points),
        "score.tiers": total(Number.of(pawn.certificates.at_least(n)).times(b) for n, b in tiers),
        "score.bento": pawn.bento.times(numbers.bento_points),
        "score.thefts": pawn.thefts.times(numbers.usagi_points),
    }


def income(pawn: Pawn, numbers: Numbers, wins: Bit, eats: Bit, profits: Bit) -> Number:
    """The most that this round's action can add to a score, certificate tiers apart.

    A card keeps its marks while it is held, so it is banked for what it was worth when gained. No
    score passes the sum of these. That sum follows the rounds, and not the cards through their
    slots, which lets the solver rule out a high score many times sooner.
    """
    earned = [
        pawn.gained.value,
        pawn.gained.marks,
        Number.of(wins).times(numbers.certificate_points),
        Number.of(profits).times(numbers.usagi_points),
    ]
    return total(earned).max(Number.of(eats).times(numbers.bento_points))
