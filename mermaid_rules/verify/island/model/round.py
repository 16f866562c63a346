"""A round, and the end of the game."""

from mermaid_rules.island.actions import Commit
from mermaid_rules.verify.island.model.cargo import count_boat, unload
from mermaid_rules.verify.island.model.movement import prank, trek
from mermaid_rules.verify.island.model.rest import rest
from mermaid_rules.verify.island.model.table import Face, Pawn, Table, draw, present
from mermaid_rules.verify.island.model.treasure import gather, subdue
from mermaid_rules.verify.island.model.water import drift, flip, flood, refill, wash
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, any_of, constant
from mermaid_rules.verify.logic.number import ZERO
from mermaid_rules.verify.tags import models


@models("round.end")
def play_round(table: Table) -> Bit:
    """Play the next round of every game that has one. Gives the cases in which it is the last."""
    table.round += 1
    flip(table)
    refill(table)
    for pawn in table.pawns:
        pawn.gained, pawn.unloaded, pawn.most_load = Face(), ZERO, pawn.load.most + 1
        commit(table, pawn)
    resolve(table)
    for pawn in table.pawns:
        pawn.action_column = pawn.spot.column
        pawn.reached = pawn.reached.max(pawn.spot.column)
    drift(table, "before_flood")
    flood(table)
    drift(table, "after_flood")
    over = ending(table)
    for pawn in table.pawns:
        settle_carry(table, pawn, over & ~pawn.spot.at_dock)
        count_boat(table, pawn)
    table.fire("round.end", None, table.live)
    return over


@models("round.commit", "round.pass", "round.fatigue")
def commit(table: Table, pawn: Pawn) -> None:
    """Any card in hand is played and leaves the hand. With none, the player passes."""
    held = present(pawn.hand)
    pawn.played = table.decide(table.live, held, lambda card, _: Commit(card), ("card", pawn.seat))
    draw(pawn.hand, pawn.played)
    plays = table.live & any_of(held.values())
    table.fire("round.commit", pawn, plays)
    table.fire("round.resolve", pawn, plays)
    table.fire("round.pass", pawn, table.live & ~plays)
    table.fire("round.fatigue", pawn, plays & ~pawn.played["rest"])


@models("round.resolve")
def resolve(table: Table) -> None:
    """By kind, then clockwise.

    The seats before this round's rotating first seat come up twice, once in either order's place,
    and the ruling says at which of the two they act.
    """
    first = (table.round - 1) % len(table.seats)
    rotating = table.ruling("first_seat", "rotating")
    early, late = table.pawns[:first], table.pawns[first:]
    turns = (
        [(p, ~rotating) for p in early] + [(p, TRUE) for p in late] + [(p, rotating) for p in early]
    )
    for action in (rest, trek, prank, subdue, gather):
        for pawn, now in turns:
            if (when := now & pawn.played[action.__name__]) is not FALSE:
                action(table, pawn, when)


@models("end.flood", "end.rounds", "variant.prank_fest")
def ending(table: Table) -> Bit:
    """Whether the game ends with this round."""
    numbers = table.numbers
    limit = numbers.rounds + (numbers.prank_fest_rounds if "prank_fest" in table.variants else 0)
    waits = table.ruling("solo_length", "until_flood") & constant(len(table.seats) == 1)
    no_tides_left = constant(table.round == sum(numbers.tides.values()))
    last = no_tides_left | (~waits & constant(table.round >= limit))
    table.fire("end.flood", None, table.live & ~table.dry(1))
    table.fire("end.rounds", None, table.live & table.dry(1) & last)
    return table.live & (~table.dry(1) | last)


@models("end.carry")
def settle_carry(table: Table, pawn: Pawn, when: Bit) -> None:
    """A pawn on the island at the end loses its load, is washed, or keeps it."""
    lost, half, kept = (when & table.ruling("endgame_carry", o) for o in ("lost", "half", "kept"))
    table.fire("end.carry", pawn, half | (when & pawn.load.at_least(1)))
    wash(table, pawn, half)
    unload(pawn, kept)
    pawn.load = pawn.load.unless(lost, 0)


def longest_game(table: Table) -> int:
    """No game has more rounds: by then even the gentlest tides have flooded the island."""
    numbers = table.numbers
    advances = sorted(numbers.tide_columns[tide] for tide in numbers.tides.pile())
    flooding = (n for n in range(1, len(advances)) if sum(advances[:n]) >= numbers.columns)
    longest = next(flooding, len(advances))
    if len(table.seats) == 1:
        return longest
    extra = numbers.prank_fest_rounds if "prank_fest" in table.variants else 0
    return min(longest, numbers.rounds + extra)
