"""The claim language's values after a turn, read from the model. Only what is used is built."""

from collections.abc import Mapping
from functools import cache, partial

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.ship.pieces import RATS, Die, Rat
from mermaid_rules.verify.language.vocabulary import Frame
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, all_of, any_of
from mermaid_rules.verify.logic.number import ZERO, Number, total
from mermaid_rules.verify.ship.model.rats import highest, lowest
from mermaid_rules.verify.ship.model.table import Table, Turn, only
from mermaid_rules.verify.ship.model.turn import backs, cheese_points, mission_points, points
from mermaid_rules.verify.ship.tally import exact
from mermaid_rules.verify.tags import models

_NOBODYS = ("setup.players", "setup.ship", "setup.tokens", "end.deck", "end.last", "end.share")
"""The rules that take effect on no player."""


def frame(turn: Turn) -> Frame:
    return Frame(
        cache(lambda name: exact(_name(turn, name))),
        cache(lambda seat, name: exact(_field(turn, seat, name))),
        cache(partial(_fired, turn)),
        len(turn.box.seats),
    )


def _name(turn: Turn, name: str) -> object:
    table, fired = turn.table, turn.fired
    match name.split("_"):
        case [rat] if rat in RATS:
            return _standing(table, rat)
        case [rat, "floor"] if rat in RATS:
            return ZERO.unless(table.fleeing[rat], table.floor[rat])
        case [rat, "points"]:
            return points(turn.box, table, rat)
        case [die, "die"]:
            return _whereabouts(table, die)
    match name:
        case "turn":
            return table.turns
        case "idle":
            return ~fired["sink.when"] & fired["face.cross"] & turn.end.equals(turn.start)
        case "water":
            return table.water
        case "water_before":
            return turn.before.water
        case "die" | "rat":
            return _or_none(getattr(turn, name))
        case "pips":
            return turn.side.pips
        case "from_floor":
            return turn.start
        case "to_floor":
            return turn.end
        case "boarded":
            return total(bit for place in table.deck for bit in place.values())
        case "lowest":
            floor = lowest(table, table.fleeing, turn.box.numbers.deck_floor)
            return ZERO.unless(any_of(table.fleeing.values()), floor)
        case "last_rats":
            return Number.of(turn.box.numbers.last_rats)
        case "highest":
            return highest(table, table.fleeing)
        case "fleeing" | "treading" | "rescued" | "drowned" | "dice" | "aside" | "cheese":
            return total(getattr(table, name).values())
    return getattr(turn, name)


def _or_none(options: Mapping[str, Bit]) -> dict[str, Bit]:
    return {**options, "none": ~any_of(options.values())}


def _standing(table: Table, rat: Rat) -> dict[str, Bit]:
    climbed = [place[rat] for place in table.deck]
    words = {word: getattr(table, word)[rat] for word in ("fleeing", "rescued", "drowned")}
    found = total([*words.values(), *climbed])
    sound = only(found.exactly(1), words | {"boarded": any_of(climbed)})
    return sound | {"lost": found.exactly(0), "doubled": found.at_least(2)}


def _whereabouts(table: Table, die: Die) -> dict[str, Bit]:
    rolled, aside = table.dice[die], table.aside[die]
    return {"in_play": rolled, "aside": aside & ~rolled, "boxed": ~aside & ~rolled}


def _field(turn: Turn, seat: Seat, name: str) -> object:
    match name:
        case "seat":
            return {letter(seat): TRUE}
        case "active":
            return turn.before.seat[seat]
        case "mission":
            return mission_points(turn.box, turn.table, seat)
        case "cheese":
            return total(held[seat] for held in turn.table.holder.values())
        case "cheese_points":
            return cheese_points(turn.box, turn.table, seat)
        case "score":
            return _score(turn, seat)
    return backs(turn.box, seat, name)


def _score(turn: Turn, seat: Seat) -> Number:
    if seat not in turn.scores:
        mission = mission_points(turn.box, turn.table, seat)
        turn.scores[seat] = mission + cheese_points(turn.box, turn.table, seat)
    return turn.scores[seat]


@models("end.winner")
def _fired(turn: Turn, rule: str, seat: Seat | None) -> Bit:
    if seat is not None and rule in _NOBODYS:
        return FALSE
    if rule.startswith("setup."):
        return turn.before.turns.near.exactly(0)
    if rule == "score.cheese":
        tokens = turn.table.cheese.items()
        held = (~there if seat is None else turn.table.holder[at][seat] for at, there in tokens)
        return turn.over & any_of(held)
    if rule == "end.winner" and seat is not None:
        ours = _score(turn, seat)
        return turn.over & all_of(
            ours.reaches(_score(turn, s)) for s in turn.box.seats if s != seat
        )
    if rule in ("score.mission", "end.winner"):
        return turn.over
    return turn.fired[rule] & (TRUE if seat is None else turn.before.seat[seat])
