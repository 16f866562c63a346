"""How rats move, and how they leave."""

from collections.abc import Mapping
from functools import reduce

from mermaid_rules.ship.pieces import RATS, Rat
from mermaid_rules.verify.logic.circuit import TRUE, Bit, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.ship.model.table import Table, Turn, joined, one, only, without
from mermaid_rules.verify.tags import models


@models("turn.roll", "turn.choose", "face.circle")
def choose(turn: Turn, when: Bit) -> Bit:
    """Pick a die, its face, and a rat. Gives the cases in which there is anything to pick."""
    table = turn.table
    turn.rolled = only(when, table.dice)
    turn.fire("turn.roll", any_of(turn.rolled.values()))
    turn.die = turn.pick("die", turn.rolled, any_of(table.fleeing.values()))
    turn.side = turn.box.roll(turn)
    movable = {rat: table.fleeing[rat] & (turn.side.circled | turn.die[rat]) for rat in RATS}
    turn.rat = turn.pick("rat", movable)
    turn.fire("face.circle", any_of(without(turn.rat, turn.die).values()))
    turn.fire("turn.choose", any_of(turn.rat.values()))
    return turn.fired["turn.choose"]


@models("die.aside", "face.cross")
def spend(turn: Turn, when: Bit) -> None:
    table, crossed = turn.table, turn.side.crossed
    spent = only(when & ~crossed, turn.die)
    table.dice, table.aside = without(table.dice, spent), joined(table.aside, spent)
    turn.fire("face.cross", when & crossed)
    turn.fire("die.aside", when & ~crossed)


@models("sink.tread", "water.last")
def move(turn: Turn) -> None:
    """The chosen rat goes where the face says, and all that follows from it."""
    table = turn.table
    start = turn.start = Number.select((turn.rat[rat], table.floor[rat]) for rat in RATS)
    end = turn.end = destination(turn)
    moved = ~end.equals(start)
    table.floor = {rat: table.floor[rat].unless(turn.rat[rat], end) for rat in RATS}
    leaves = moved & any_of(turn.rat[rat] & table.treading[rat] for rat in RATS)
    joins = moved & end.equals(table.water)
    table.treading = joined(without(table.treading, only(moved, turn.rat)), only(joins, turn.rat))
    turn.fire("sink.tread", joins)
    board(turn, moved & end.at_least(turn.box.numbers.deck_floor))
    drown_if_alone(turn, only(leaves, table.treading), "water.last")
    take_cheese(turn, moved)


@models("face.number", "face.arrow", "face.anchor")
def destination(turn: Turn) -> Number:
    table, start, deck = turn.table, turn.start, turn.box.numbers.deck_floor
    higher, lower = above(table, start), below(table, start)
    floors = {
        "number": (start + turn.side.pips.clamp(0, deck)).clamp(0, deck),
        "arrow": start.unless(any_of(higher.values()), lowest(table, higher, deck)),
        "anchor": start.unless(any_of(lower.values()), highest(table, lower)),
    }
    for kind, bit in turn.side.kind.items():
        turn.fire(f"face.{kind}", bit)
    return Number.select((bit, floors[kind]) for kind, bit in turn.side.kind.items())


def above(table: Table, floor: Number) -> dict[Rat, Bit]:
    return {rat: table.fleeing[rat] & ~floor.reaches(table.floor[rat]) for rat in RATS}


def below(table: Table, floor: Number) -> dict[Rat, Bit]:
    return {rat: table.fleeing[rat] & ~table.floor[rat].reaches(floor) for rat in RATS}


def lowest(table: Table, rats: Mapping[Rat, Bit], ceiling: int) -> Number:
    """The lowest floor of these rats, or the ceiling if that is lower."""
    floors = (table.floor[rat].unless(~bit, ceiling) for rat, bit in rats.items())
    return reduce(Number.min, floors, Number.of(ceiling))


def highest(table: Table, rats: Mapping[Rat, Bit]) -> Number:
    """The highest floor of these rats, or 0."""
    return reduce(Number.max, (table.floor[rat].unless(~bit, 0) for rat, bit in rats.items()))


@models("cheese.take")
def take_cheese(turn: Turn, moved: Bit) -> None:
    table = turn.table
    found = {at: there & moved & turn.end.exactly(at) for at, there in table.cheese.items()}
    table.cheese = without(table.cheese, found)
    table.holder = {at: joined(table.holder[at], only(found[at], table.seat)) for at in found}
    turn.fire("cheese.take", any_of(found.values()))


@models("deck.board")
def board(turn: Turn, when: Bit) -> None:
    table = turn.table
    table.deck = tuple(
        joined(place, only(when & is_next, turn.rat))
        for place, is_next in zip(table.deck, next_place(table), strict=True)
    )
    turn.fire("deck.board", when)
    retire(turn, only(when, turn.rat))


def next_place(table: Table) -> list[Bit]:
    """For each place, whether it is the first that is free."""
    firsts, full = [], TRUE
    for taken in table.taken():
        firsts.append(full & ~taken)
        full &= taken
    return firsts


@models("sink.lone", "water.last")
def drown_if_alone(turn: Turn, rats: Mapping[Rat, Bit], rule: str) -> None:
    alone = one(rats.values())
    turn.table.drowned = joined(turn.table.drowned, only(alone, rats))
    turn.fire(rule, alone)
    retire(turn, only(alone, rats))


@models("die.box")
def retire(turn: Turn, rats: Mapping[Rat, Bit]) -> None:
    table = turn.table
    table.fleeing, table.treading = without(table.fleeing, rats), without(table.treading, rats)
    table.dice, table.aside = without(table.dice, rats), without(table.aside, rats)
    turn.fire("die.box", any_of(rats.values()))
