"""What is true of the table before every turn. None of it is assumed: `induction` proves it."""

from itertools import pairwise

from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.verify.logic.circuit import TRUE, Bit, all_of, any_of
from mermaid_rules.verify.logic.number import total
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.table import Table, one
from mermaid_rules.verify.ship.model.turn import can_roll, has_ended


def of_the_ship(box: Box, table: Table) -> dict[str, Bit]:
    """The lemmas that are the same for any number of players."""
    deck, taken = box.numbers.deck_floor, table.taken()
    stocked = any_of(left.at_least(1) for left in table.tokens.values())
    return {
        "each number is in its range": box.in_range(table),
        "each rat flees, has boarded or has drowned": all_of(
            one([table.fleeing[rat], table.drowned[rat], *(place[rat] for place in table.deck)])
            & ~table.rescued[rat]
            for rat in RATS
        ),
        "the places fill in order, one rat each": all_of(
            [
                *(earlier | ~later for earlier, later in pairwise(taken)),
                *(~total(place.values()).at_least(2) for place in table.deck),
            ]
        ),
        "a die is in play or set aside for as long as its rat flees": all_of(
            ~(table.dice[die] & table.aside[die])
            & (table.dice[die] | table.aside[die]).iff(table.fleeing.get(die, TRUE))
            for die in DICE
        ),
        "the rats flee between the water and the deck": all_of(
            ~table.fleeing[rat] | (floor.reaches(table.water) & ~floor.at_least(deck))
            for rat, floor in table.floor.items()
        ),
        "the water is below the deck": ~table.water.at_least(deck),
        "the rats that tread water are those on its floor": all_of(
            table.treading[rat].iff(there) for rat, there in table.on(table.water).items()
        ),
        "no rat treads water alone": ~one(table.treading.values()),
        "the game has not ended, and the player can roll": ~has_ended(box, table)
        & can_roll(box, table),
        "the sinking tokens run out only if they are not reshuffled": (
            ~table.no_tokens | box.ruling("tokens_out", "no_more")
        )
        & (table.no_tokens.iff(~stocked) if table.tokens else TRUE),
        "the deck has its cheese until a rat boards": table.cheese.get(deck, ~taken[0]).iff(
            ~taken[0]
        ),
    }


def of_the_seats(table: Table) -> dict[str, Bit]:
    """The lemmas that speak of players."""
    return {
        "it is one player's turn": one(table.seat.values()),
        "each cheese is on its floor or with one player": all_of(
            one([there, *table.holder[at].values()]) for at, there in table.cheese.items()
        ),
    }
