"""Rest."""

from mermaid_rules.island.actions import Decline, Recover
from mermaid_rules.island.pieces import Card
from mermaid_rules.verify.island.model.table import Pawn, Table, fewer
from mermaid_rules.verify.logic.circuit import TRUE, Bit, any_of, constant
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.tags import models


@models("action.rest")
def rest(table: Table, pawn: Pawn, when: Bit) -> None:
    """Every tired card comes back."""
    table.fire("action.rest", pawn, when)
    for card, copies in table.copies.items():
        back = (
            (pawn.hand[card] + pawn.tired_rests).known_within(0, copies)
            if card == "rest"
            else copies
        )
        pawn.hand[card] = pawn.hand[card].unless(when, back)
    pawn.tired_rests = pawn.tired_rests.unless(when, 0)
    eat(table, pawn, when)
    for other in table.pawns:
        if other is not pawn:
            share(table, other, pawn, when)
    put_away(table, pawn, when)


@models("rest.bento", "tide.bento")
def eat(table: Table, pawn: Pawn, when: Bit) -> None:
    home = when & pawn.spot.at_dock
    picnic = when & ~pawn.spot.at_dock & table.tide["bento"]
    table.fire("rest.bento", pawn, home)
    table.fire("tide.bento", pawn, picnic)
    pawn.bento = (pawn.bento + (home | picnic)).known_within(0, table.round)  # One rest a round.


@models("rest.shared", "character.chiikawa")
def share(table: Table, pawn: Pawn, rester: Pawn, when: Bit) -> None:
    """A neighbour takes back tired cards, one at a time, until they decline or may take no more."""
    numbers = table.numbers
    on_island = table.ruling("shared_rest", "island_only") & ~rester.spot.at_dock
    allowed = on_island | table.ruling("shared_rest", "anywhere")
    going_on = when & allowed & pawn.spot.equals(rester.spot)
    helped = table.ruling("chiikawa", "gives").choose(
        rester.character["chiikawa"], pawn.character["chiikawa"]
    )
    allowance = Number.of(numbers.shared_cards).unless(helped, numbers.chiikawa_cards)
    for nth in range(1, allowance.most + 1):
        tired: dict[Card | None, Bit] = {card: is_tired(table, pawn, card) for card in table.copies}
        asked = going_on & allowance.at_least(nth) & any_of(tired.values())
        taken = table.decide(
            asked,
            tired | {None: TRUE},
            lambda card, _: Recover(card) if card else Decline(),
            ("share", rester.seat, pawn.seat, nth),
        )
        for card, copies in table.copies.items():
            pawn.hand[card] = (pawn.hand[card] + taken[card]).known_within(0, copies)
        pawn.tired_rests = fewer(pawn.tired_rests, taken["rest"])
        going_on = any_of(taken[card] for card in table.copies)
        table.fire("rest.shared", pawn, going_on)
        table.fire("character.chiikawa", pawn, going_on & constant(nth > numbers.shared_cards))


@models("round.fatigue")
def is_tired(table: Table, pawn: Pawn, card: Card) -> Bit:
    """Whether a copy of the card is in the fatigue pile while the rests resolve."""
    if card == "rest":
        return pawn.tired_rests.at_least(1)
    on_table = pawn.played[card] & table.ruling("fatigue_timing", "on_resolve")
    return ~(pawn.hand[card] + on_table).at_least(table.copies[card])


@models("rest.card")
def put_away(table: Table, pawn: Pawn, when: Bit) -> None:
    table.fire("rest.card", pawn, when)
    copies = table.copies["rest"]
    returns, tires = (
        when & table.ruling("rest_card", option) for option in ("returns", "fatigued")
    )
    pawn.hand["rest"] = (pawn.hand["rest"] + returns).known_within(0, copies)
    pawn.tired_rests = (pawn.tired_rests + tires).known_within(0, copies)
