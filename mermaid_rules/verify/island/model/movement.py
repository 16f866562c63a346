"""Trek and prank."""

from mermaid_rules.island.actions import Give, Jump, Move
from mermaid_rules.island.pieces import DOCK, Place
from mermaid_rules.verify.island.model.cargo import (
    gain,
    marked,
    move,
    part_with,
    pick_card,
    unload,
    with_room,
)
from mermaid_rules.verify.island.model.table import Face, Pawn, Spot, Table
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, any_of, constant
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.tags import models


@models("setup.board")
def within(table: Table, spot: Spot, place: Place, steps: int) -> Bit:
    """Whether a place is dry, and 1 to `steps` steps from a spot, on a walk that avoids the dock.

    The dry cells are a rectangle, so the distance between two is their columns' plus their rows'.
    """
    out_and_back = constant(steps >= 2)
    if place == DOCK:
        return spot.at_dock.choose(out_and_back, ~spot.column.at_least(steps + 1))
    near = spot.at_dock & constant(place.column <= steps)
    for row in range(1, table.numbers.rows + 1):
        if (sideways := steps - abs(row - place.row)) >= 0:
            least, most = max(1, place.column - sideways), place.column + sideways
            columns = spot.column.at_least(least) & ~spot.column.at_least(most + 1)
            near |= spot.row.exactly(row) & columns
    room_to_turn = TRUE if table.numbers.rows > 1 else table.dry(2)
    return table.dry(place.column) & near & (~spot.at(place) | (out_and_back & room_to_turn))


def walk(table: Table, pawn: Pawn, when: Bit, steps: int, past_dock: Bit) -> Bit:
    """Move a pawn by a walk of its choice. Gives the cases in which it passes through the dock."""
    here = pawn.spot
    options = {Move(place): within(table, here, place, steps) for place in (DOCK, *table.sites)}
    for place in table.sites:
        close = ~here.at_dock & ~here.column.at_least(steps - place.column + 1)
        if place.column < steps:
            options[Move(place, via_dock=True)] = past_dock & close & table.dry(place.column)
    taken = table.decide(when, options, lambda option, _: option, ("move", pawn.seat))
    via_dock = any_of(bit for option, bit in taken.items() if option.via_dock)
    table.fire("dock.unload", pawn, unload(pawn, via_dock))
    column = Number.select((bit, option.place.column) for option, bit in taken.items())
    row = Number.select((bit, option.place.row) for option, bit in taken.items())
    move(table, pawn, Spot(column, row), when)
    return via_dock


@models("action.trek", "trek.dock")
def trek(table: Table, pawn: Pawn, when: Bit) -> None:
    table.fire("action.trek", pawn, when)
    past_dock = table.ruling("dock_passage", "walk_on")
    table.fire("trek.dock", pawn, walk(table, pawn, when, table.numbers.trek_steps, past_dock))


@models("action.prank", "prank.step")
def prank(table: Table, pawn: Pawn, when: Bit) -> None:
    """Step if no other player carries anything; otherwise jump, and steal if one can."""
    others = [other for other in table.pawns if other is not pawn]
    loot = any_of(other.load.at_least(1) for other in others)
    table.fire("prank.step", pawn, when & ~loot)
    walk(table, pawn, when & ~loot, 1, FALSE)

    table.fire("action.prank", pawn, when & loot)
    options = {other.seat: is_target(table, other) for other in others}
    chosen = table.decide(when & loot, options, lambda seat, _: Jump(seat), ("jump", pawn.seat))
    targets = [(chosen[other.seat], other) for other in others]
    column = Number.select((bit, other.spot.column) for bit, other in targets)
    row = Number.select((bit, other.spot.row) for bit, other in targets)
    move(table, pawn, Spot(column, row), when & loot)
    steal(table, pawn, targets)


@models("action.prank")
def is_target(table: Table, other: Pawn) -> Bit:
    return (
        table.ruling("prank_target", "anyone")
        | (table.ruling("prank_target", "on_island") & ~other.spot.at_dock)
        | (table.ruling("prank_target", "carrier") & other.load.at_least(1))
    )


@models("prank.steal", "tide.mischief", "character.usagi")
def steal(table: Table, thief: Pawn, targets: list[tuple[Bit, Pawn]]) -> None:
    """The target, if they carry anything, hands over a card, which may gain marks."""
    load = Number.select((bit, other.load) for bit, other in targets)
    when = with_room(table, thief, load.at_least(1))
    if when is FALSE:
        return
    table.fire("prank.steal", thief, when)
    carry = [
        Face.select([(bit, other.carry[slot]) for bit, other in targets if slot < len(other.carry)])
        for slot in range(load.most)
    ]
    given = pick_card(table, load, carry, when, Give, ("steal", thief.seat))
    for bit, other in targets:
        part_with(other, given, when & bit)
    card = Face.select([(bit, carry[slot]) for slot, bit in given.items()])

    mischief = when & table.tide["mischief"]
    usagi = when & thief.character["usagi"] & constant(table.numbers.usagi_points)
    on_card = table.ruling("usagi_bonus", "card")
    table.fire("tide.mischief", thief, mischief)
    table.fire("character.usagi", thief, usagi)
    thief.thefts = (thief.thefts + (usagi & ~on_card)).known_within(0, table.round)  # One a round.
    card = marked(table, marked(table, card, mischief), usagi & on_card, table.numbers.usagi_points)
    gain(thief, card, when)
