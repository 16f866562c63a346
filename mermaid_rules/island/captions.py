"""The words that the terminal drawing and the picture share."""

from mermaid_rules.core.events import ignore
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COLON, COMMA, NOTHING, SPACE, Text, as_text
from mermaid_rules.core.ties import winning
from mermaid_rules.core.values import cached
from mermaid_rules.drawing.columns import clipped
from mermaid_rules.island.pieces import DOCK, SPEC, Card, Place
from mermaid_rules.island.state import Position

CARRY = Text("carry", "携带")
BOAT = Text("boat", "小舟")
CERTIFICATES = Text("certs", "讨伐证")
BENTO = Text("bento", "便当")
SCORE = Text("score", "得分")
HAND = Text("hand", "手牌")
FATIGUE = Text("fatigue", "疲劳")
_LONGEST_NAME = 14
"""The cells that a monster's or a character's name may take."""
_LONGEST_TIDE = 20


def stage(position: Position) -> Text:
    """How far the game has come."""
    if position.is_over:
        words = Text("Game over after round {n}", "第 {n} 轮后终局")
    elif position.tide:
        words = Text("Round {n}", "第 {n} 轮")
    else:
        words = Text("After round {n}", "第 {n} 轮后") if position.round else Text("Set-up", "开局")
    return words.format(n=position.round)


def name_of(position: Position, kind: str, thing: str, cells: int = _LONGEST_NAME) -> Text:
    """A card's name, cut short if it takes more than so many cells of a terminal."""
    name = position.edition.numbers.glossary.called(kind, thing)
    return Text(clipped(name.en, cells), clipped(name.zh, cells))


def news(position: Position) -> Text | None:
    """The round's tide card, or who has won; nothing between rounds."""
    if position.is_over:
        ahead = winning(position, position.scores(), ignore)
        best = [letter(seat) for seat, wins in enumerate(ahead) if wins]
        won = Text("{who} win{s}", "{who} 获胜")
        return won.format(who=COMMA.join(best), s="s" * (len(best) == 1))
    if position.tide is None:
        return None
    return Text("{tide} tide, floods {n}", "{tide}，淹 {n} 列").format(
        tide=name_of(position, "tide", position.tide, _LONGEST_TIDE),
        n=position.edition.numbers.tide_columns[position.tide],
    )


def heading(position: Position) -> Text:
    """The stage and the news, in one line."""
    return COLON.join(filter(None, (stage(position), news(position))))


def place_label(place: Place) -> Text:
    """A place, as a label."""
    return SPEC.name("place", "dock") if place == DOCK else as_text(place)


def column_label(position: Position, column: int) -> Text:
    """A column's number. The last of several is named as the temple."""
    is_temple = column == len(position.board) > 1
    return Text("{n} temple", "{n} 神殿").format(n=column) if is_temple else as_text(column)


def pawns(position: Position, place: Place) -> list[int]:
    """The seats whose pawns stand at a place."""
    return [seat for seat, player in enumerate(position.players) if player.place == place]


@cached
def action_cards(pile: tuple[Card, ...], times: str) -> Text:
    """A hand or a fatigue pile, with `times` before the count of any card held twice or more."""
    counts = {SPEC.name("card", card): pile.count(card) for card in SPEC.ids("card")}
    names = [NOTHING.join([name, times, n]) if n > 1 else name for name, n in counts.items() if n]
    return SPACE.join(names or ["-"])
