"""A turn, the end of the game, and the score."""

from copy import copy

from mermaid_rules.core.state import Seat
from mermaid_rules.ship.pieces import RATS, Rat
from mermaid_rules.verify.logic.circuit import Bit, all_of, any_of
from mermaid_rules.verify.logic.number import ZERO, Number, total
from mermaid_rules.verify.ship.model import rats, water
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.table import Table, Turn, joined, only
from mermaid_rules.verify.ship.tally import Tally
from mermaid_rules.verify.tags import models


@models("turn.order", "end.share")
def play_turn(box: Box, before: Table) -> Turn:
    """Every turn that can follow a table. One in which no rat can be moved ends there, stuck."""
    table = copy(before)
    turn = Turn(box, before, table)
    due = water.sinking_due(box, table)
    water.sink(turn, due)
    cut_short = due & box.ruling("sudden_end", "at_once") & has_ended(box, table)
    water.recall(turn, due & ~cut_short)
    moves = rats.choose(turn, ~cut_short)
    rats.spend(turn, moves)
    rats.move(turn)

    complete = cut_short | moves
    turn.fire("turn.order", complete)
    turn.over = complete & has_ended(box, table)
    turn.fire("end.deck", turn.over & all_of(table.taken()))
    turn.fire("end.last", turn.over & ~all_of(table.taken()))
    last = only(turn.fired["end.last"], table.fleeing)
    table.rescued = joined(table.rescued, last)
    turn.fire("end.share", any_of(last.values()))
    rats.retire(turn, last)

    turn.stuck = ~turn.over & (~complete | ~can_roll(box, table))
    table.seat = {seat: before.seat[(seat - 1) % len(box.seats)] for seat in box.seats}
    table.turns += Tally(Number.of(1))
    return turn


def can_roll(box: Box, table: Table) -> Bit:
    """Whether the next player has a die, or a sinking that brings some back."""
    return any_of(table.dice.values()) | water.sinking_due(box, table)


@models("end.deck", "end.last")
def has_ended(box: Box, table: Table) -> Bit:
    left, few = total(table.fleeing.values()), box.numbers.last_rats
    literal = box.ruling("end_trigger", "exactly_two")
    return all_of(table.taken()) | (~left.at_least(few + 1) & (~literal | left.at_least(few)))


@models("end.share")
def points(box: Box, table: Table, rat: Rat) -> Number:
    """What a rat's place is worth."""
    places = box.numbers.places
    climbed = [(place[rat], worth) for place, worth in zip(table.deck, places, strict=True)]
    shared = [
        (table.rescued[rat] & is_next, max(places[index:]))
        for index, is_next in enumerate(rats.next_place(table))
    ]
    return Number.select([*climbed, *shared])


def backs(box: Box, seat: Seat, rat: Rat) -> Bit:
    """Whether a seat's mission names a rat."""
    return any_of(bit for mission, bit in box.missions[seat].items() if rat in mission)


@models("score.mission")
def mission_points(box: Box, table: Table, seat: Seat) -> Number:
    return total(ZERO.unless(backs(box, seat, rat), points(box, table, rat)) for rat in RATS)


@models("score.cheese")
def cheese_points(box: Box, table: Table, seat: Seat) -> Number:
    return total(ZERO.unless(held[seat], box.cheese(at)) for at, held in table.holder.items())
