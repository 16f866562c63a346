"""What a plan for Mermaid Island may depend on. All of it lies open on the table."""

from collections.abc import Callable, Iterator
from typing import Final

from attrs import evolve

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Text
from mermaid_rules.core.wording import closed_up
from mermaid_rules.island.pieces import DOCK, Place
from mermaid_rules.island.state import Position
from mermaid_rules.verify.best_play.plans.plan import Cue


def _tide_is(table: Position, tide: str) -> bool:
    return table.tide == tide


def _is_dry(table: Position, column: int) -> bool:
    return table.shore >= column


def _is_playing(table: Position, seat: Seat, character: str) -> bool:
    return table.players[seat].character == character


def _stands_at(table: Position, seat: Seat, place: Place) -> bool:
    return table.players[seat].place == place


def _stands_in(table: Position, seat: Seat, column: int) -> bool:
    return table.players[seat].place.column == column


def _carries(table: Position, seat: Seat, cards: int) -> bool:
    return len(table.players[seat].carry) >= cards


def _has_banked(table: Position, seat: Seat) -> bool:
    return len(table.players[seat].boat) > 0


def _holds(table: Position, seat: Seat, card: str) -> bool:
    return card in table.players[seat].hand


def _offers(table: Position, place: Place, value: int) -> bool:
    return any(card.value >= value for card in table.cell(place).treasure)


def _is_guarded(table: Position, place: Place) -> bool:
    return table.cell(place).monster is not None


_WORDS: Final[dict[Callable[..., bool], tuple[Text, Text]]] = {
    _tide_is: (Text("the tide is {x}", "潮汐是{x}"), Text("the tide is not {x}", "潮汐不是{x}")),
    _is_dry: (
        Text("column {x} is dry", "第 {x} 列未被淹"),
        Text("column {x} is flooded", "第 {x} 列已被淹"),
    ),
    _is_playing: (Text("{it} is {x}", "{it} 是{x}"), Text("{it} is not {x}", "{it} 不是{x}")),
    _stands_at: (
        Text("{it} is at {x}", "{it} 在 {x}"),
        Text("{it} is not at {x}", "{it} 不在 {x}"),
    ),
    _stands_in: (
        Text("{it} is in column {x}", "{it} 在第 {x} 列"),
        Text("{it} is not in column {x}", "{it} 不在第 {x} 列"),
    ),
    _carries: (
        Text("{it} carries {x} or more cards", "{it} 携带至少 {x} 张宝物"),
        Text("{it} carries fewer cards than {x}", "{it} 携带的宝物不足 {x} 张"),
    ),
    _has_banked: (
        Text("{it} has treasure in the boat", "{it} 的小舟里有宝物"),
        Text("{it}'s boat is empty", "{it} 的小舟是空的"),
    ),
    _holds: (
        Text("{it} has {x} in hand", "{it} 手里有{x}"),
        Text("{it} has no {x} in hand", "{it} 手里没有{x}"),
    ),
    _offers: (
        Text("{it} has a card of {x} or more", "{it} 有面值至少为 {x} 的宝物"),
        Text("{it} has no card of {x} or more", "{it} 没有面值至少为 {x} 的宝物"),
    ),
    _is_guarded: (
        Text("{it} has a monster", "{it} 有海怪"),
        Text("{it} has no monster", "{it} 没有海怪"),
    ),
}


def cues(table: Position, seat: Seat) -> Iterator[Cue]:
    """The tide, then the seat's own pawn and belongings, the board, and the other players."""
    numbers = table.edition.numbers
    names = numbers.glossary
    columns, rows = range(1, numbers.columns + 1), range(1, numbers.rows + 1)
    places = [Place(column, row) for column in columns for row in rows]
    values = sorted(
        {*numbers.reserve, *(card for group in numbers.treasure for card in group.cards)}
    )

    def of_player(who: Seat) -> Iterator[Cue]:
        it = letter(who)
        dock = Text("the dock", names.name("place", "dock").zh)
        yield _cue(_stands_at, who, DOCK, it=it, x=dock)
        yield from (_cue(_stands_in, who, n, it=it, x=n) for n in columns)
        yield from (_cue(_carries, who, n + 1, it=it, x=n + 1) for n in range(numbers.carry_limit))
        yield _cue(_has_banked, who, it=it)
        for test, kind in ((_holds, "card"), (_is_playing, "character")):
            yield from (_cue(test, who, x, it=it, x=names.name(kind, x)) for x in names.ids(kind))

    for tide in dict.fromkeys(table.edition.tide_deck):
        yield _cue(_tide_is, tide, x=names.name("tide", tide))
    yield from (_cue(_is_dry, column, x=column) for column in columns)
    yield from of_player(seat)
    yield from (_cue(_stands_at, seat, place, it=letter(seat), x=place) for place in places)
    for place in places:
        yield from (_cue(_offers, place, value, about=place, it=place, x=value) for value in values)
        yield _cue(_is_guarded, place, about=place, it=place)
    for other in range(len(table.players)):
        if other != seat:
            yield from (evolve(cue, about=other) for cue in of_player(other))


def _cue(
    read: Callable[..., bool],
    *arguments: int | str | Place,
    about: Place | None = None,
    **named: object,
) -> Cue:
    yes, no = (closed_up(words.format(**named)) for words in _WORDS[read])
    return Cue(read, arguments, yes, no, about)
