"""Carrying, marking and unloading treasure."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from mermaid_rules.core.state import Action
from mermaid_rules.island.pieces import Treasure
from mermaid_rules.verify.island.model.table import Face, Pawn, Spot, Table, fewer
from mermaid_rules.verify.logic.circuit import FALSE, Bit, constant
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.tags import models


@models("carry.limit", "character.momonga_carry", "tide.moonlit")
def with_room(table: Table, pawn: Pawn, when: Bit) -> Bit:
    """A player is about to gain a card `when`. Gives the cases in which there is room for it."""
    numbers = table.numbers
    momonga = pawn.character["momonga"] & constant(numbers.momonga_carry)
    own_limit = Number.of(momonga).times(numbers.momonga_carry) + numbers.carry_limit
    limit = own_limit + Number.of(table.tide["moonlit"]).times(numbers.moonlit_carry)
    full = pawn.load.reaches(limit)
    gains = when & ~full
    table.fire("carry.limit", pawn, when & full)
    beyond_usual = pawn.load.at_least(numbers.carry_limit)
    table.fire("character.momonga_carry", pawn, gains & momonga & beyond_usual)
    table.fire("tide.moonlit", pawn, gains & pawn.load.reaches(own_limit))
    return gains


def marked(table: Table, card: Face, when: Bit, marks: int = 1) -> Face:
    """The card with more marks.

    A card gains at most one mark in a dawn round, one from each thief in a mischief round, and
    Usagi's once a round. That bound keeps the count's encoding short.
    """
    numbers, players = table.numbers, len(table.seats)
    most = numbers.tides["dawn"] + numbers.tides["mischief"] * players
    most += numbers.usagi_points * table.round
    return Face(card.value, (card.marks + Number.of(when).times(marks)).known_within(0, most))


def gain(pawn: Pawn, card: Face, when: Bit) -> None:
    """Put a card after the last one carried."""
    if when is FALSE:
        return
    load = (pawn.load + when).known_within(0, pawn.most_load)
    slots = [*pawn.carry, card][: load.most]
    pawn.carry = [held.unless(when & pawn.load.exactly(i), card) for i, held in enumerate(slots)]
    pawn.load = load
    # Every card is worth something. Saying so spares the solver from tracing where this one began.
    pawn.gained = pawn.gained.unless(when, Face(card.value.max(Number.of(1)), card.marks))


def pick_card(
    table: Table,
    load: Number,
    carry: Sequence[Face],
    when: Bit,
    action: Callable[[Treasure], Action],
    about: Hashable,
) -> dict[int, Bit]:
    """The owner picks one card of a load."""
    slots = {slot: load.at_least(slot + 1) for slot in range(load.most)}
    return table.decide_card(when, slots, carry, action, about)


def part_with(pawn: Pawn, picked: Mapping[int, Bit], when: Bit) -> None:
    """Take out the picked card. Those after it close up."""
    closes, carry = FALSE, list(pawn.carry)
    for slot in range(len(carry) - 1):
        closes |= picked.get(slot, FALSE)
        carry[slot] = carry[slot].unless(when & closes, carry[slot + 1])
    pawn.carry, pawn.load = carry, fewer(pawn.load, when)


@models("dock.unload")
def move(table: Table, pawn: Pawn, spot: Spot, when: Bit) -> None:
    """Put a pawn at a place. At the dock it unloads."""
    column, row = pawn.spot
    pawn.spot = Spot(column.unless(when, spot.column), row.unless(when, spot.row))
    table.fire("dock.unload", pawn, unload(pawn, when & spot.at_dock))


def unload(pawn: Pawn, when: Bit) -> Bit:
    """Send the load to the boat. Gives the cases in which there was any.

    No player gains a card after unloading in the same round. So the cards stay in their slots,
    and `scoring` reads them there when the round ends.
    """
    laden = when & pawn.load.at_least(1)
    pawn.unloaded = pawn.unloaded.max(Number.select([(when, pawn.load)]))
    pawn.load = pawn.load.unless(when, 0)
    return laden


@models("boat.limit", "variant.small_boat")
def count_boat(table: Table, pawn: Pawn) -> None:
    """Count this round's cards into the boat, as far as it holds them."""
    small = "small_boat" in table.variants
    size = table.numbers.small_boat_size if small else table.numbers.boat_size
    aboard = (pawn.banked + pawn.unloaded).known_within(
        0, table.round
    )  # One card a round, at most.
    table.fire("boat.limit", pawn, aboard.at_least(size + 1))
    table.fire("variant.small_boat", pawn, aboard.at_least(size + 1) & constant(small))
    pawn.banked = aboard.clamp(0, size)
