"""The open table as plain text. All but Chinese words is ASCII, whose width no terminal doubts."""

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import SPACE, Language, Text, as_text
from mermaid_rules.drawing.columns import aligned, pad, widths
from mermaid_rules.island import captions
from mermaid_rules.island.pieces import DOCK, Place, Treasure
from mermaid_rules.island.state import Position

_WATER = "~~~"


def draw(position: Position, language: Language, with_hands: bool = True) -> str:
    """A heading, the board, and a line for each player.

    A cell shows its treasure, its monster and `[AB]` for its pawns; water is `~`.
    """
    heading = captions.heading(position)[language]
    players = _players(position, language, with_hands)
    return "\n".join([heading, *_board(position, language), *players])


def _board(position: Position, language: Language) -> list[str]:
    columns, rows = range(1, len(position.board) + 1), range(1, len(position.board[0]) + 1)
    labels = captions.place_label(DOCK), *(captions.column_label(position, n) for n in columns)
    head = [label[language] for label in labels]
    body = [
        [
            _pawns(position, DOCK, language) if row == (len(rows) + 1) // 2 else "",
            *(_cell(position, Place(column, row), language) for column in columns),
        ]
        for row in rows
    ]
    cells = widths([head, *body])
    fillers = ["~" if column > position.shore else " " for column in (0, *columns)]
    border = "  +" + "+".join("-" * (n + 2) for n in cells) + "+"
    return [
        ("    " + "   ".join(map(pad, head, cells))).rstrip(),
        border,
        *(
            f"{row} | {' | '.join(map(pad, entries, cells, fillers))} |"
            for row, entries in enumerate(body, 1)
        ),
        border,
    ]


def _cell(position: Position, place: Place, language: Language) -> str:
    pawns = _pawns(position, place, language)
    if place.column > position.shore:
        return f"~{pawns}~" if pawns else _WATER
    treasure, monster = position.cell(place)
    guard = captions.name_of(position, "monster", monster)[language] if monster else ""
    return " ".join(filter(None, (_pile(treasure, "."), guard, pawns)))


def _pawns(position: Position, place: Place, language: Language) -> str:
    seats = captions.pawns(position, place)
    letters = Text("", " ").join(map(letter, seats))  # In Chinese, `BC` would read as a word.
    return f"[{letters[language]}]" if seats else ""


def _pile(cards: tuple[Treasure, ...], empty: str = "-") -> str:
    return ",".join(map(str, cards)) or empty


def _players(position: Position, language: Language, with_hands: bool) -> list[str]:
    rows: list[dict[Text, object]] = []
    for seat, (player, score) in enumerate(zip(position.players, position.scores(), strict=True)):
        name = captions.name_of(position, "character", player.character)
        rows.append(
            {
                Text("player", "玩家"): SPACE.join([letter(seat), name]),
                Text("at", "位置"): captions.place_label(player.place),
                captions.CARRY: _pile(player.carry),
                captions.BOAT: _pile(player.boat),
                captions.CERTIFICATES: player.certificates,
                captions.BENTO: player.bento,
                captions.SCORE: score,
                captions.HAND: captions.action_cards(player.hand, "*"),
                captions.FATIGUE: captions.action_cards(player.fatigue, "*"),
            }
        )
    # Certificates and bento take no room until somebody has one.
    shown = [key for key in rows[0] if key == captions.SCORE or any(row[key] for row in rows)]
    shown = [key for key in shown if with_hands or key not in (captions.HAND, captions.FATIGUE)]
    table = [shown, *([as_text(row[key]) for key in shown] for row in rows)]
    return aligned([[entry[language] for entry in line] for line in table])
