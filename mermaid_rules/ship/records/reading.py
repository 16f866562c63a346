"""Reads a record's file into plain values: what it says, legal or not."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict, cached
from mermaid_rules.define import Definition
from mermaid_rules.ship.colours import Names
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.notation import parse_face, parse_rat, words
from mermaid_rules.ship.numbers import read_die, read_face, read_mission
from mermaid_rules.ship.pieces import SPEC, Die, Face, Mission, Rat
from mermaid_rules.ship.rules.setup import headcount

_KEY = Text("key", "键")


@frozen
class Use:
    """A move: `red 3`, or `white (11)x on blue`. The face may lack its marks."""

    die: Die
    face: Face | None
    rat: Rat


@frozen
class Turn:
    """One turn. It has no seat and no move if its sinking ended the game, or no rat is left."""

    seat: Seat | None
    sink: int | None
    roll: FrozenDict[Die, Face]
    """What was noted of the dice besides the move."""
    use: Use | None
    cheese: int | None


@frozen
class Record:
    """A whole record."""

    edition: Edition
    missions: tuple[Mission, ...]
    """One for each seat."""
    turns: tuple[Turn, ...]


def read_record(
    game: Definition[Any], document: Node, override: Callable[[Edition], Edition] | None = None
) -> Record:
    """The record in a file, under what `override` makes of its own edition, or `BadInput`."""
    top = document.document(
        game.name, ("players", "setup"), ("rulings", "variants", "house", "turn")
    )
    edition = game.stated_edition(top, override)
    # A record that names its colours is written in them, whatever house rules are laid over it.
    names = (
        game.stated_edition(top, None).numbers.glossary
        if override and _names_colours(top)
        else edition.numbers.glossary
    )
    seats = [letter(seat) for seat in range(headcount(top["players"], edition.numbers))]
    dealt = top["setup"].table(["missions"], chinese=SPEC.key_names)["missions"]
    if isinstance(dealt.value, list):
        missions = dealt.items(len(seats), len(seats))
    else:
        by_seat = dealt.table(seats)
        missions = [by_seat[seat] for seat in seats]
    turns = top["turn"].items(0, sys.maxsize) if "turn" in top else []
    return Record(
        edition,
        tuple(read_mission(mission, names) for mission in missions),
        tuple(_turn(t, seats, names) for t in turns),
    )


def _names_colours(top: dict[str, Node]) -> bool:
    return "house" in top and top["house"].get("colours", SPEC.number_names) is not None


def _turn(node: Node, seats: list[str], names: Names) -> Turn:
    keys = SPEC.spellings("key") | {seat: seat for seat in seats}
    entries = node.entries(lambda key: key.name(_KEY, keys))
    movers = [seat for seat in seats if seat in entries]
    if len(movers) > 1 or not (movers or "sink" in entries or "roll" in entries):
        node.fail(
            Text(
                'a turn has one player\'s move, as in A = "red 3"',
                '每个回合写一名玩家的移动，如 A = "红 3"',
            )
        )
    noted = entries["roll"].entries(partial(read_die, names=names)) if "roll" in entries else {}
    roll = FrozenDict({die: read_face(face) for die, face in noted.items()})
    return Turn(
        seats.index(movers[0]) if movers else None,
        entries["sink"].integer(0, 999) if "sink" in entries else None,
        roll,
        _use(entries[movers[0]], roll, names) if movers else None,
        entries["cheese"].integer(0, 999) if "cheese" in entries else None,
    )


def _use(node: Node, roll: FrozenDict[Die, Face], names: Names) -> Use:
    text = node.string()
    with node.blamed():
        use = parse_use(text, names)
        if use.face is None and use.die not in roll:
            bare = Text(
                "{text} lacks the die's face, as in {die} 3", "{text} 缺少骰面，应写成 {die} 3 这样"
            )
            raise BadInput(bare.format(text=quoted(text), die=names.name("colour", use.die)))
    return use


@cached
def parse_use(text: str, names: Names) -> Use:
    """The die, then its face, then the rat if it is not the die's own."""
    first, *rest = words(text, names) or [""]
    die = rat = names.colour(first)
    if rest and rest[-1].isalpha() and _names_a_rat(rest):
        rat = parse_rat(rest.pop(), names)
    return Use(die, parse_face(rest) if rest else None, rat)


def _names_a_rat(rest: list[str]) -> bool:
    """Whether the last word is a colour, or is meant as one since a whole face comes before it."""
    signs = SPEC.spellings("sign")
    has_face = any(word.isdigit() or signs.get(word) in ("arrow", "anchor") for word in rest[:-1])
    return rest[-1] in SPEC.spellings("colour") or (has_face and rest[-1] not in signs)
