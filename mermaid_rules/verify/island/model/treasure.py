"""Subdue and gather."""

from mermaid_rules.island.actions import Drop, Roll, Take
from mermaid_rules.verify.island.model.cargo import gain, marked, part_with, with_room
from mermaid_rules.verify.island.model.table import KEEP, Face, Litter, Pawn, Table, fewer
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.tags import models


def guarded(table: Table, pawn: Pawn) -> Bit:
    """Whether a monster is in the pawn's cell."""
    return any_of(pawn.spot.at(place) & site.guarded for place, site in table.sites.items())


@models("action.subdue", "subdue.nothing", "subdue.success", "subdue.failure", "subdue.take")
def subdue(table: Table, pawn: Pawn, when: Bit) -> None:
    fights = when & guarded(table, pawn)
    table.fire("subdue.nothing", pawn, when & ~fights)
    table.fire("action.subdue", pawn, fights)
    if fights is FALSE:
        return
    wins = fights & roll(table, pawn, fights).reaches(ferocity(table, pawn))
    table.fire("subdue.success", pawn, wins)
    table.fire("subdue.failure", pawn, fights & ~wins)
    pawn.certificates = (pawn.certificates + wins).known_within(
        0, table.round
    )  # One subdue a round.
    for place, site in table.sites.items():
        site.guarded &= ~(wins & pawn.spot.at(place))
    table.fire("subdue.take", pawn, take(table, pawn, wins, table.ruling("dawn_subdue", "marked")))
    drop(table, pawn, fights & ~wins & pawn.load.at_least(1))


def ferocity(table: Table, pawn: Pawn) -> Number:
    """The ferocity of the monster that was placed in the pawn's cell."""
    return Number.select(
        (pawn.spot.at(place) & bit, table.numbers.ferocity[kind])
        for place, site in table.sites.items()
        for kind, bit in site.monster.items()
    )


@models("character.armor", "tide.armor")
def roll(table: Table, pawn: Pawn, when: Bit) -> Number:
    """The die with its bonuses."""
    numbers = table.numbers
    faces = dict.fromkeys(range(1, numbers.die + 1), TRUE)
    rolled = table.decide(when, faces, lambda pips, _: Roll(pips), ("roll", pawn.seat))
    own = Number.of(pawn.character["armor"]).times(numbers.armor_roll)
    tide = Number.of(table.tide["armor"]).times(numbers.armor_tide_roll)
    table.fire("character.armor", pawn, when & own.at_least(1))
    table.fire("tide.armor", pawn, when & tide.at_least(1))
    return Number.select((bit, pips) for pips, bit in rolled.items()) + own + tide


@models("subdue.drop", "character.hachiware")
def drop(table: Table, pawn: Pawn, when: Bit) -> None:
    """One carried card falls on the cell, unless the player uses up a keep."""
    if when is FALSE:
        return
    carry = pawn.carry
    slots = {slot: pawn.load.at_least(slot + 1) for slot in range(pawn.load.most)}
    options = slots | {KEEP: pawn.keeps.at_least(1)}
    picked = table.decide_card(when, options, carry, Drop, ("drop", pawn.seat))
    drops = when & ~picked[KEEP]
    table.fire("character.hachiware", pawn, picked[KEEP])
    table.fire("subdue.drop", pawn, drops)
    pawn.keeps = fewer(pawn.keeps, picked[KEEP])
    card = Face.select([(picked[slot], carry[slot]) for slot in slots])
    table.litter.append(Litter(drops, pawn.spot, card))
    part_with(pawn, picked, drops)


@models("action.gather", "gather.blocked")
def gather(table: Table, pawn: Pawn, when: Bit) -> None:
    blocked = guarded(table, pawn)
    table.fire("gather.blocked", pawn, when & blocked)
    table.fire("action.gather", pawn, take(table, pawn, when & ~blocked, TRUE))


@models("gather.empty", "tide.dawn")
def take(table: Table, pawn: Pawn, when: Bit, dawn_counts: Bit) -> Bit:
    """Take the cell's own card or a dropped one. Gives the cases in which one is taken."""
    here = [(pawn.spot.at(place), site) for place, site in table.sites.items()]
    own = any_of(at & site.has_card for at, site in here)
    lying = [own, *(item.there & item.spot.equals(pawn.spot) for item in table.litter)]
    table.fire("gather.empty", pawn, when & ~any_of(lying))
    takes = with_room(table, pawn, when & any_of(lying))
    if takes is FALSE:
        return takes

    cards = [Face.select([(at, site.card) for at, site in here])]
    cards += [item.card for item in table.litter]
    taken = table.decide_card(takes, dict(enumerate(lying)), cards, Take, ("take", pawn.seat))
    for at, site in here:
        site.has_card &= ~(taken[0] & at)
    for number, item in enumerate(table.litter, 1):
        item.there &= ~taken[number]

    card = Face.select([(bit, cards[number]) for number, bit in taken.items()])
    dawn = takes & table.tide["dawn"] & dawn_counts & card.value.at_least(table.numbers.dawn_value)
    table.fire("tide.dawn", pawn, dawn)
    gain(pawn, marked(table, card, dawn), takes)
    return takes
