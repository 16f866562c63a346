"""Reads a record's file. All that makes a file unreadable is found here, before any play."""

from collections.abc import Callable
from typing import Any

from mermaid_rules.core.document import Node
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict, cached
from mermaid_rules.define import Definition
from mermaid_rules.island.actions import Lurk
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.notation import parse_place, parse_treasure, words
from mermaid_rules.island.numbers import MOST_PLAYERS
from mermaid_rules.island.pieces import SPEC, Place, Treasure
from mermaid_rules.island.records.moves import SEAT_PREFIX, parse_play
from mermaid_rules.island.records.record import Play, Record, Round

_SEAT = Text("seat", "座位")
_HIGHEST = 999


def read_record(
    game: Definition[Any], document: Node, override: Callable[[Edition], Edition] | None = None
) -> Record:
    """The record in a file, under what `override` makes of its own edition, or `BadInput`."""
    entries = document.document(
        game.name, required=("players", "setup"), optional=("rulings", "variants", "house", "round")
    )
    edition = game.stated_edition(entries, override)
    things = edition.numbers.glossary
    players = tuple(
        things.read_name("character", name) for name in entries["players"].items(1, MOST_PLAYERS)
    )
    setup = entries["setup"].table(("treasure", "monsters"), chinese=SPEC.key_names)
    rows, columns = edition.numbers.rows, edition.numbers.columns
    treasure = tuple(
        tuple(map(_value, row.items(columns, columns)))
        for row in setup["treasure"].items(rows, rows)
    )
    monsters = tuple(
        Lurk(things.read_name("monster", monster), place)
        for place, monster in setup["monsters"].entries(_place).items()
    )
    seats = [letter(seat) for seat in range(len(players))]
    rounds = entries["round"].items() if "round" in entries else []
    return Record(
        edition, players, treasure, monsters, tuple(_round(r, seats, things) for r in rounds)
    )


def _round(node: Node, seats: list[str], things: Glossary) -> Round:
    names = {prefix + seat: seat for prefix in ("", SEAT_PREFIX) for seat in seats}
    keys = ("tide", "refill", "lost", *seats)
    entries = node.entries(lambda key: key.key(keys, _key_names))
    node.require(entries, ["tide"], _key_names)
    node.require(entries, seats)
    lost = entries["lost"].entries(lambda key: key.name(_SEAT, names)) if "lost" in entries else {}
    return Round(
        things.read_name("tide", entries["tide"]),
        tuple(_play(entries[seat]) for seat in seats),
        tuple(map(_value, entries["refill"].items())) if "refill" in entries else None,
        FrozenDict({seats.index(seat): tuple(map(_card, lost[seat].items())) for seat in lost}),
    )


def _key_names(key: str) -> tuple[str, ...]:
    return SPEC.key_names(key) or (SEAT_PREFIX + key,)


def _play(node: Node) -> Play:
    text = node.string()
    with node.blamed():
        return parse_play(text)


def _place(node: Node) -> Place:
    text = node.string()
    with node.blamed():
        return parse_place(" ".join(words(text)))


def _card(node: Node) -> Treasure:
    if not isinstance(node.value, str):
        return Treasure(node.integer(0, _HIGHEST))
    with node.blamed():
        return _parse_card(node.value)


@cached
def _parse_card(text: str) -> Treasure:
    return parse_treasure(" ".join(words(text)))


def _value(node: Node) -> int:
    card = _card(node)
    if card.marks:
        wrong = Text("{card}: a card is dealt without marks", "{card}：新铺的宝物不带标记")
        node.fail(wrong.format(card=quoted(card)))
    return card.value
