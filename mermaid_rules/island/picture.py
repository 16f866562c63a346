"""The open table as an SVG picture: the island above, and each player's belongings below."""

from typing import Final

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.core.values import cached
from mermaid_rules.drawing.svg import (
    FAINT,
    LEGIBLE,
    LINE,
    box,
    group,
    length,
    pawns,
    picture,
    tag,
    text,
)
from mermaid_rules.island import captions
from mermaid_rules.island.pieces import DOCK, Monster, Place, Treasure
from mermaid_rules.island.state import Position

# The board starts at (_LEFT, _TOP), with the dock and the row numbers beside it.
_MARGIN, _LEFT, _TOP = 8, 50, 44
_CELL, _ROW, _PLAYER = 62, 64, 48
_LEAST_COLUMNS = 5
_MONSTER: Final = "#9f1239"
_ICONS: Final[dict[Monster, str]] = {
    "seaweed": "M8 21q-7-4-5-9t-2-7q7 2 6 7t3 6q-3-6-1-10t1-8q6 4 4 9t-1 9q3-2 3-6t6-7"
    "q-2 4-1 8t-6 8z",
    "crab": "M4 14a7 5 0 0 1 14 0l4 2-4 0 3 4-5-2q-5 2-10 0l-5 2 3-4-4 0zM5 12q-6-3-4-9l3 3 1-4"
    "q4 4 1 6l1 3zM17 12q6-3 4-9l-3 3-1-4q-4 4-1 6l-1 3z",
    "octopus": "M5 11a7 7 0 1 1 12 0q1 5 5 5-3 3-6-1 0 4 2 6-5 0-6-6h-2q-1 6-6 6 2-2 2-6-3 4-6 1"
    " 4 0 5-5z",
    "shark": "M0 13q4-4 9-5l4-6 1 7 4 2 4-5-1 7 1 6-4-4-5 2v4l-4-4q-6 0-9-4z",
}
"""Each monster's outline, in a square of 22 units."""
_ANY_MONSTER: Final = (
    "M2 21v-11l-1-9 6 4q4-2 8 0l6-4-1 9v11l-3-3-3 3-3-3-3 3-3-3z"
    "M6 11a2 2 0 0 0 4 0 2 2 0 0 0-4 0zM12 11a2 2 0 0 0 4 0 2 2 0 0 0-4 0z"
)
"""That of an edition's own monsters."""
_LONGEST_MONSTER = 10
_BOAT: Final = "l-6-7h30l-6 7zm8-9v-18l12 18zm-2 0v-12l-8 12z"


def svg(position: Position, language: Language) -> str:
    """A self-contained picture, legible on a phone. Nothing in it is told by colour alone."""
    columns, rows = len(position.board), len(position.board[0])
    right = _LEFT + _CELL * max(columns, _LEAST_COLUMNS)
    below = _TOP + _ROW * rows + 18
    stage, news = captions.stage(position)[language], captions.news(position)
    room = right - 14 - length(stage, 15)
    return picture(
        right + 16,
        below + 8 + _PLAYER * len(position.players),
        _title(position)[language],
        language,
        text(10, 21, stage, text_anchor="start", font_size=14, font_weight=700),
        group(
            text(right + 6, 21, news[language], (LEGIBLE, room), text_anchor="end") if news else "",
            _board(position, language, _cell_width(position)),
            _players(position, language, below, right + 6),
            font_size=LEGIBLE,
        ),
    )


def board(position: Position, language: Language) -> str:
    """The markup of the island and the dock alone, for another picture."""
    return group(_board(position, language, _cell_width(position)), font_size=LEGIBLE)


def corner(position: Position, place: Place) -> tuple[int, int]:
    """The top left corner of a place in that markup."""
    if place == DOCK:
        return _MARGIN, _TOP
    return _LEFT + _cell_width(position) * (place.column - 1), _TOP + _ROW * (place.row - 1)


def _cell_width(position: Position) -> int:
    return _CELL * max(len(position.board), _LEAST_COLUMNS) // len(position.board)


def _title(position: Position) -> Text:
    """The picture in words, for those who cannot see it."""
    places = COMMA.join(
        Text("{who} at {place}", "{who} 在 {place}").format(
            who=letter(seat), place=captions.place_label(player.place)
        )
        for seat, player in enumerate(position.players)
    )
    return Text(
        "{heading}. Columns under water: {n}. {places}.", "{heading}。已淹 {n} 列。{places}。"
    ).format(heading=captions.heading(position), n=position.flooded, places=places)


def _board(position: Position, language: Language, wide: int) -> str:
    columns, rows = range(1, len(position.board) + 1), range(1, len(position.board[0]) + 1)
    corners = {
        Place(column, row): (_LEFT + wide * (column - 1), _TOP + _ROW * (row - 1))
        for column in columns
        for row in rows
    }
    shore, right, high = (
        _LEFT + wide * position.shore,
        _LEFT + wide * len(columns),
        _ROW * len(rows),
    )
    labels = {n: captions.column_label(position, n)[language] for n in columns}
    grid = "".join(f"M{_LEFT + wide * n} {_TOP}v{high}" for n in columns[: position.shore])
    grid += "".join(f"M{_LEFT} {_TOP + _ROW * n}H{shore}" for n in rows[:-1])
    waves = "".join(
        f"M{x + wide // 2 + shift} {y + down}q4-5 8 0t8 0 8 0"
        for place, (x, y) in corners.items()
        if place.column > position.shore
        for shift, down in ((-20, 18), (-4, 38))
    )
    return "".join(
        [
            group(
                text(_MARGIN + 20, _TOP - 5, captions.place_label(DOCK)[language]),
                *(text(_LEFT + wide * n - wide // 2, _TOP - 5, labels[n]) for n in columns),
                *(text(right + 8, _TOP + _ROW * n - 28, n) for n in rows),
                fill=FAINT,
            ),
            box(_LEFT, _TOP, right - _LEFT, high, 4, fill="#f3e2b8"),
            tag("path", d=grid, stroke="#fdfaf2", stroke_width=2),
            box(shore, _TOP, right - shore, high, 4, fill="#8ecae6") if waves else "",
            tag("path", d=waves, fill="none", stroke="#1b6f9c", stroke_width=1.5) if waves else "",
            group(
                _dock(position, high),
                *(_cell(position, language, at, x, y, wide) for at, (x, y) in corners.items()),
                font_weight=700,
            ),
        ]
    )


def _dock(position: Position, high: int) -> str:
    seats = captions.pawns(position, DOCK)
    pairs = [seats[index : index + 2] for index in range(0, len(seats), 2)]
    roomy = high > _ROW
    top = _TOP + high // 2 - 10 * len(pairs) + (20 if roomy else 10)
    return (
        box(_MARGIN, _TOP, 40, high, 4, fill="#dcc09a")
        + (tag("path", d=f"M{_MARGIN + 11} {_TOP + 36}{_BOAT}", fill="#6f4a25") if roomy else "")
        + "".join(pawns(_MARGIN + 20, top + 20 * n, pair, 40) for n, pair in enumerate(pairs))
    )


def _cell(position: Position, language: Language, place: Place, x: int, y: int, wide: int) -> str:
    """Treasure at the top, a monster beside it and named under it, and pawns at the foot."""
    treasure, monster = position.cell(place)
    drawn = [_cards(x + 4, y + 5, treasure, wide - 8)]
    if monster:
        if sum(map(_card_width, treasure)) <= wide - 28:  # A wide pile leaves only the name.
            at = f"translate({x + wide - 26} {y + 4})"
            icon = _ICONS.get(monster, _ANY_MONSTER)
            drawn.append(tag("path", d=icon, transform=at, fill=_MONSTER))
        name = captions.name_of(position, "monster", monster, _LONGEST_MONSTER)[language]
        label = f"{name} {position.edition.numbers.ferocity[monster]}"
        fit = LEGIBLE, wide - 4
        drawn.append(text(x + wide / 2, y + 38, label, fit, fill=_MONSTER, font_weight=400))
    return "".join(drawn) + pawns(x + wide / 2, y + 52, captions.pawns(position, place), wide - 4)


def _card_width(card: Treasure) -> int:
    return 9 + 8 * len(str(card))


@cached
def _cards(x: int, y: int, cards: tuple[Treasure, ...], room: int) -> str:
    """Cards side by side; or, if they do not fit, their values on one long card."""
    faces = [(str(card), _card_width(card)) for card in cards]
    if sum(wide for _, wide in faces) > room:
        values = ",".join(map(str, cards))
        faces = [(values, min(room, round(length(values, 14)) + 8))]
    drawn = []
    for face, wide in faces:
        drawn.append(box(x, y, wide - 1, 20, 3, fill="#fff", stroke="#a1793b"))
        drawn.append(text(x + (wide - 1) / 2, y + 14, face, (14, wide - 6)))
        x += wide
    return "".join(drawn)


def _players(position: Position, language: Language, top: int, right: int) -> str:
    """A table with two lines for each player: what they have won, then their action cards."""
    carry, boat, counts = 108, 176, (right - 101, right - 59, right - 17)
    headings = (captions.CERTIFICATES, captions.BENTO, captions.SCORE)
    bold, small, rules = [], [], ""
    for seat, (player, score) in enumerate(zip(position.players, position.scores(), strict=True)):
        y = top + 4 + _PLAYER * seat
        rules += f"M{_MARGIN} {y}H{right + 2}"
        bold += [
            pawns(19, y + 14, [seat], 20),
            text(
                33,
                y + 18,
                captions.name_of(position, "character", player.character)[language],
                (15, 71),
                text_anchor="start",
            ),
            _cards(carry, y + 4, player.carry, boat - carry - 4),
            _cards(boat, y + 4, player.boat, counts[0] - boat - 10),
            *(
                text(x, y + 18, n)
                for x, n in zip(counts, (player.certificates, player.bento, score), strict=True)
                if n or x == counts[-1]
            ),
        ]
        piles = Text("{hand}: {held} | {fatigue}: {tired}", "{hand}：{held} | {fatigue}：{tired}")
        line = piles.format(
            hand=captions.HAND,
            held=captions.action_cards(player.hand, "×"),
            fatigue=captions.FATIGUE,
            tired=captions.action_cards(player.fatigue, "×"),
        )
        small.append(text(10, y + 41, line[language], (LEGIBLE, right - 10)))
    return (
        tag("path", d=rules, stroke=LINE)
        + group(*bold, font_weight=700)
        + group(
            *(text(x, top, words[language]) for x, words in zip(counts, headings, strict=True)),
            group(
                text(carry, top, captions.CARRY[language]),
                text(boat, top, captions.BOAT[language]),
                *small,
                text_anchor="start",
            ),
            fill=FAINT,
        )
    )
