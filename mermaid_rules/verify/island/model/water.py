"""Tide cards, refills, the rip current, floods and washes."""

from mermaid_rules.island.actions import Draw, Flip, Lose
from mermaid_rules.island.pieces import Place
from mermaid_rules.verify.island.model.cargo import move, part_with, pick_card
from mermaid_rules.verify.island.model.table import Face, Pawn, Spot, Table, draw, present
from mermaid_rules.verify.logic.circuit import FALSE, Bit, any_of
from mermaid_rules.verify.logic.number import ZERO, Number
from mermaid_rules.verify.tags import models


@models("tide.flip")
def flip(table: Table) -> None:
    table.tide = table.decide(table.live, present(table.deck), lambda tide, _: Flip(tide), "tide")
    draw(table.deck, table.tide)
    table.fire("tide.flip", None, table.live)


@models("tide.shell", "tide.fish")
def refill(table: Table) -> None:
    """Row by row, a bare cell of the tide's column gets a reserve card, up to the tide's number."""
    shell, fish = table.tide["shell"], table.tide["fish"]
    columns = {
        column: fish & table.dry(column) & ~table.dry(column + 1)
        for column in range(1, table.numbers.columns + 1)
    }
    columns[1] |= shell
    most = Number.select((table.tide[tide], cells) for tide, cells in table.numbers.refill.items())
    placed = ZERO
    for row in range(1, table.numbers.rows + 1):
        cells = {Place(column, row): bit for column, bit in columns.items()}
        wanting = {place: bit & is_bare(table, place) for place, bit in cells.items()}
        left = present(table.reserve)
        when = any_of(wanting.values()) & ~placed.reaches(most) & any_of(left.values())
        drawn = table.decide(when, left, lambda value, _: Draw(value), ("refill", row))
        draw(table.reserve, drawn)
        placed += when
        table.fire("tide.shell", None, when & shell)
        table.fire("tide.fish", None, when & fish)
        card = Face(Number.select((bit, value) for value, bit in drawn.items()))
        for place, bit in wanting.items():
            site = table.sites[place]
            site.has_card, site.card = (
                site.has_card | (when & bit),
                site.card.unless(when & bit, card),
            )


def is_bare(table: Table, place: Place) -> Bit:
    littered = any_of(item.there & item.spot.at(place) for item in table.litter)
    return ~table.sites[place].has_card & ~littered


@models("tide.rip")
def drift(table: Table, timing: str) -> None:
    """If this is its time, the rip current moves each pawn on the island toward the dock."""
    now = table.tide["rip"] & table.ruling("rip_timing", timing) & table.dry(1)
    for pawn in table.pawns:
        when = now & ~pawn.spot.at_dock
        column = (pawn.spot.column - 1).clamp(0, table.numbers.columns)
        table.fire("tide.rip", pawn, when)
        move(table, pawn, Spot(column, pawn.spot.row.unless(~column.at_least(1), 0)), when)


@models("flood.advance", "flood.wash")
def flood(table: Table) -> None:
    """Columns go under with all that lies on them, and the pawns there are washed home."""
    numbers = table.numbers
    advance = Number.select((bit, numbers.tide_columns[tide]) for tide, bit in table.tide.items())
    table.fire("flood.advance", None, advance.at_least(1))
    table.flooded = (table.flooded + advance).clamp(0, numbers.columns)
    for place, site in table.sites.items():
        site.has_card &= table.dry(place.column)
        site.guarded &= table.dry(place.column)
    for item in table.litter:
        item.there &= ~under_water(table, item.spot, 1)
    spared = table.ruling("final_flood", "ends_at_once")
    for pawn in table.pawns:
        caught = spared.choose(under_water(table, pawn.spot, 2), under_water(table, pawn.spot, 1))
        wash(table, pawn, table.live & caught)


def under_water(table: Table, spot: Spot, least: int) -> Bit:
    """Whether a spot is in a flooded column, from column `least` on."""
    columns = range(least, table.numbers.columns + 1)
    return any_of(spot.column.at_least(column) & ~table.dry(column) for column in columns)


@models("flood.wash", "flood.loss", "character.otter", "character.momonga_wash")
def wash(table: Table, pawn: Pawn, when: Bit) -> None:
    """Lose half the load, a card at a time, then land at the dock."""
    if when is FALSE:
        return
    load, otter, momonga = pawn.load, pawn.character["otter"], pawn.character["momonga"]
    half = load.map({n: n // 2 for n in load.values}).unless(
        table.ruling("wash_rounding", "up"), load.map({n: n - n // 2 for n in load.values})
    )
    more = (half + table.numbers.momonga_loss).min(load)
    loss = half.unless(momonga, more).unless(otter, 0)
    table.fire("flood.wash", pawn, when)
    table.fire("flood.loss", pawn, when & loss.at_least(1))
    table.fire("character.otter", pawn, when & otter & half.at_least(1))
    table.fire("character.momonga_wash", pawn, when & momonga & ~half.reaches(more))
    for nth in range(1, loss.most + 1):
        loses = when & loss.at_least(nth)
        lost = pick_card(table, pawn.load, pawn.carry, loses, Lose, ("lose", pawn.seat, nth))
        part_with(pawn, lost, loses)
    move(table, pawn, Spot(), when)
