"""Set-up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from mermaid_rules.island.actions import Deal, Lurk
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import SPEC, Place
from mermaid_rules.verify.island.model.table import Face, Pawn, Table, draw, present
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, any_of, constant
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.tags import models

K = TypeVar("K")


def counts(cards: Iterable[K] | Mapping[K, int]) -> dict[K, Number]:
    """A pile, as a count of each kind."""
    return {kind: Number.of(count) for kind, count in Counter(cards).items()}


@models("setup.board", "setup.solo")
def set_up(table: Table) -> None:
    table.fire("setup.board", None, TRUE)
    table.deck = counts(table.numbers.tides)
    table.reserve = counts(table.numbers.reserve)
    seat_players(table)
    table.fire("setup.solo", table.pawns[0], constant(len(table.seats) == 1))
    deal_treasure(table)
    place_monsters(table)


@models("setup.players", "setup.hand", "variant.prank_fest")
def seat_players(table: Table) -> None:
    """Each seat takes any character that is still free, and the same hand."""
    fest = "prank_fest" in table.variants
    table.copies = dict(table.numbers.hand)
    table.copies["prank"] += table.numbers.prank_fest_cards if fest else 0
    free = dict.fromkeys(SPEC.ids("character"), TRUE)
    for seat in table.seats:
        character = table.cast(seat, free)
        free = {name: bit & ~character[name] for name, bit in free.items()}
        keeps = Number.of(character["hachiware"]).times(table.numbers.hachiware_keeps)
        pawn = Pawn(seat, character, counts(table.copies), keeps)
        table.pawns.append(pawn)
        table.fire("setup.players", pawn, TRUE)
        table.fire("setup.hand", pawn, TRUE)
        table.fire("variant.prank_fest", pawn, constant(fest))


@models("setup.treasure")
def deal_treasure(table: Table) -> None:
    """Each cell gets one of the cards left in its group."""
    table.fire("setup.treasure", None, TRUE)
    for group in table.numbers.treasure:
        left = counts(group.cards)
        for place, site in table.sites.items():
            if place.column in group.columns:
                dealt = table.decide(TRUE, present(left), lambda value, _: Deal(value), place)
                draw(left, dealt)
                value = Number.select((bit, value) for value, bit in dealt.items())
                site.has_card, site.card = TRUE, Face(value.known_within(min(left), max(left)))


@models("setup.monsters")
def place_monsters(table: Table) -> None:
    """Each listed column gets a monster from the box, on a cell that has none."""
    box = counts(table.numbers.monsters)
    for nth, column in enumerate(for_count(table.numbers.monster_columns, len(table.seats))):
        table.fire("setup.monsters", None, TRUE)
        cells = [Place(column, row) for row in range(1, table.numbers.rows + 1)]
        options = {
            Lurk(kind, cell): left & ~table.sites[cell].guarded
            for kind, left in present(box).items()
            for cell in cells
        }
        placed = table.decide(TRUE, options, lambda lurk, _: lurk, ("monster", nth))
        draw(box, {kind: any_of(placed[Lurk(kind, cell)] for cell in cells) for kind in box})
        for cell in cells:
            site = table.sites[cell]
            site.monster = {k: site.monster.get(k, FALSE) | placed[Lurk(k, cell)] for k in box}
            site.guarded = any_of(site.monster.values())
