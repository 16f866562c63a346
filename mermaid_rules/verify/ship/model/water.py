"""The sinking that may open a turn."""

from mermaid_rules.ship.pieces import RATS
from mermaid_rules.verify.logic.circuit import Bit, any_of
from mermaid_rules.verify.logic.number import total
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.rats import above, drown_if_alone, lowest
from mermaid_rules.verify.ship.model.table import Table, Turn, joined, only, without
from mermaid_rules.verify.tags import models


@models("sink.when")
def sinking_due(box: Box, table: Table) -> Bit:
    dice, few = total(table.dice.values()), box.numbers.sinking_dice
    literal = box.ruling("sink_trigger", "exactly_one")
    return ~dice.at_least(few + 1) & (~literal | dice.at_least(few))


@models("sink.when", "sink.tokens")
def sink(turn: Turn, when: Bit) -> None:
    """A token is turned, if one is left, and the water rises by it."""
    table, box = turn.table, turn.box
    flips = when & ~table.no_tokens
    turn.token, last = box.flip(turn, flips)
    again = last & box.ruling("tokens_out", "reshuffle")
    table.tokens = {v: left.unless(again, box.tokens[v]) for v, left in table.tokens.items()}
    table.no_tokens |= last & ~again
    turn.fire("sink.when", when)
    turn.fire("sink.tokens", again)
    rise(turn, flips)


@models("sink.rise", "sink.stop", "sink.again", "sink.tread")
def rise(turn: Turn, when: Bit) -> None:
    table, box = turn.table, turn.box
    afloat = table.treading
    again = when & any_of(afloat.values())
    rises = when & ~(again & box.ruling("second_sinking", "stays"))
    unchecked = table.water + turn.token
    limit = lowest(table, above(table, table.water), box.numbers.deck_floor - 1)
    table.water = table.water.unless(rises, unchecked.min(limit))
    reached = only(rises, table.on(table.water))
    caught = without(reached, afloat)
    table.floor = {rat: table.floor[rat].unless(afloat[rat], table.water) for rat in RATS}
    table.treading = joined(afloat, caught)
    turn.fire("sink.again", again)
    turn.fire("sink.rise", rises)
    turn.fire("sink.stop", any_of(reached.values()) & ~table.water.reaches(unchecked))
    turn.fire("sink.tread", total(caught.values()).at_least(2))
    drown_if_alone(turn, caught, "sink.lone")


@models("sink.recall")
def recall(turn: Turn, when: Bit) -> None:
    table = turn.table
    back = only(when, table.aside)
    table.dice, table.aside = joined(table.dice, back), without(table.aside, back)
    turn.fire("sink.recall", when)
