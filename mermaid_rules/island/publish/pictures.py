"""The book's own pictures: its cover, and the table as it is set up."""

from typing import Final

from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.drawing.svg import FAINT, INK, box, group, pawns, picture, tag, text
from mermaid_rules.island.picture import board, corner
from mermaid_rules.island.pieces import DOCK, Place
from mermaid_rules.island.publish.components import components, reserve
from mermaid_rules.island.state import State
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import Items, Paragraph, Picture, Section
from mermaid_rules.workbench.publish.seascape import seascape

_COVER: Final = Text("A boat sails toward an island.", "一只小舟驶向小岛。")
_TITLE: Final = Text("The table, ready for play", "摆好的桌面")
_CAPTION: Final = Text("One way in which a game for {n} may start.", "{n} 人游戏的一种开局。")
_LEGEND: Final = {
    "dock": (
        Text("The dock.", "码头"),
        Text("Every pawn starts here.", "棋子都从这里出发。"),
    ),
    "treasure": (
        Text("Treasure.", "宝物"),
        Text("Each card shows its value.", "牌上的数字是分值。"),
    ),
    "monster": (
        Text("A monster.", "海怪"),
        Text("The number is its ferocity.", "数字是它的凶暴度。"),
    ),
    "tide_marker": (
        Text("The tide marker.", "潮水标记"),
        Text("Move it along as the columns flood.", "随着涨潮逐列前移。"),
    ),
    "tide": (Text("The tide deck,", "潮汐堆"), Text("face down.", "背面朝上。")),
    "reserve": (Text("The reserve,", "备用堆"), Text("face down.", "背面朝上。")),
    "supply": (Text("The supply:", "公共区"), Text("{tokens}.", "放{tokens}。")),
    "hand": (
        Text("Your character and hand.", "角色与手牌"),
        Text("", "每人一份。"),
    ),
    "piles": (
        Text("Your piles.", "你面前的牌堆"),
        Text("All three start empty.", "开局时三处都是空的。"),
    ),
}
_PILES: Final = Text("fatigue", "疲劳区"), Text("carried", "携带"), Text("boat", "小舟")
_TOKENS: Final = ("certificate", "bento", "mark", "die")
_CORAL, _SEA, _WOOD = "#b9471b", "#17597f", "#6f4a25"


def cover(brief: Brief) -> Picture:
    land = "M250 196q40-30 96-34q40-46 104-44t92 44q34 8 50 34z"
    temple = "M418 121V84h8v35zM470 119V84h8v38zM406 72q42 8 84 0l-3 9H409zM413 90h70v6h-70z"
    boat = "M82 196h92l-18 20H100z"
    sails = "M130 190v-78l46 78zM124 190v-54l-36 54z"
    drawn = (
        tag("path", d=land, fill="#e8cd8e"),
        tag("path", d=temple, fill=_CORAL),
        *(
            tag("path", d=f"M{x} {y}l-9-9a11 11 0 0 1 18 0z", fill="#fff", stroke=_WOOD)
            for x, y in ((330, 186), (392, 160), (448, 174), (506, 158), (548, 184))
        ),
        tag("path", d=sails, fill="#fff", stroke=_WOOD, stroke_width=1.5),
        tag("path", d=boat, fill=_WOOD),
    )
    return Picture("cover", seascape(_COVER[brief.language], brief.language, *drawn), _COVER)


def setup(brief: Brief, table: State) -> Section:
    """The picture, and its legend. Each number in the one is an entry of the other."""
    language, edition = brief.language, table.edition
    right, below = corner(table, Place(len(table.board) + 1, len(table.board[0]) + 1))
    cells = [Place(c, r) for c, rows in enumerate(table.board, 1) for r, _ in enumerate(rows, 1)]
    guarded = [place for place in cells if table.cell(place).monster]
    tokens = [each.name for each in components(edition) if each.key in _TOKENS]
    side, wide = right + 76, right + 150
    row = max(below, 236) + 22

    spots = {
        "dock": (corner(table, DOCK)[0], below - 2),
        "treasure": _beside(table, cells[0], 36, 15),
    }
    drawn = [board(table, language)]
    if guarded:
        spots["monster"] = _beside(table, guarded[0], 12, 53)
    if brief.has("flood.advance"):
        spots["tide_marker"] = right + 26, 22
        drawn.append(tag("path", d=f"M{right} 40l-9-11a11 11 0 1 1 18 0z", fill=_SEA))
    for key, y, paint, cards in (
        ("tide", 30, _SEA, len(edition.tide_deck)),
        ("reserve", 104, "#a1793b", len(reserve(edition))),
    ):
        if cards:
            spots[key] = side - 8, y + 8
            drawn.append(_deck(side + 6, y, paint, cards))
    if tokens:
        spots["supply"] = side - 8, 190
        drawn += (
            tag("circle", cx=side + x, cy=y, r=10, fill=paint, stroke=INK, stroke_width=0.7)
            for x, y, paint in ((20, 198, "#f3e2b8"), (38, 192, "#fff"), (34, 210, "#f6c431"))
        )
    piles = wide - 10 - 52 * len(_PILES)
    spots |= {"hand": (10, row), "piles": (piles - 2, row)}
    drawn += _player(table, language, row, piles)
    drawn += (_badge(number, *spot) for number, spot in enumerate(spots.values(), 1))

    caption = _CAPTION.format(n=len(table.players))
    svg = picture(wide + 8, row + 74, caption[language], language, group(*drawn, transform=_INSET))
    supply = COMMA.join(Text(token.en.lower(), token.zh) for token in tokens)
    legend = [Paragraph(_LEGEND[key][1].format(tokens=supply), _LEGEND[key][0]) for key in spots]
    return Section(_TITLE, [Picture("setup", svg, caption), Items(legend, True)], "legend")


_INSET: Final = "translate(6 0)"


def _beside(table: State, place: Place, across: int, down: int) -> tuple[int, int]:
    x, y = corner(table, place)
    return x + across, y + down


def _badge(number: int, x: int, y: int) -> str:
    square = box(x - 8, y - 8, 16, 16, 3, fill=INK, stroke="#fff", stroke_width=1.5)
    return square + text(x, y + 4, number, fill="#fff", font_size=11, font_weight=700)


def _deck(x: int, y: int, paint: str, cards: int) -> str:
    backs = (box(x + at, y + at, 42, 58, 4, fill=paint, stroke="#fff") for at in (4, 2, 0))
    return "".join(backs) + text(x + 21, y + 34, f"×{cards}", fill="#fff", font_weight=700)


def _player(table: State, language: Language, y: int, piles: int) -> list[str]:
    """Seat A's character, a card of each kind in its hand, and the places for its piles."""
    names, player = table.edition.numbers.glossary, table.players[0]
    who = names.name("character", player.character)[language]
    drawn = [
        box(12, y, 62, 62, 4, fill="#fff", stroke=INK),
        pawns(43, y + 22, [0], 20),
        text(43, y + 48, who, (11, 56), font_size=10),
    ]
    for index, card in enumerate(card for card in names.ids("card") if card in player.hand):
        x = 82 + 50 * index
        drawn += [
            box(x, y, 46, 62, 4, fill="#fff", stroke=_SEA),
            text(x + 23, y + 28, names.name("card", card)[language], (11, 42), font_size=10),
            text(x + 23, y + 46, f"×{player.hand.count(card)}", font_size=10, fill=FAINT),
        ]
    for index, pile in enumerate(_PILES):
        x = piles + 52 * index
        drawn += [
            box(x, y, 46, 62, 4, fill="none", stroke=FAINT, stroke_dasharray="3 2"),
            text(x + 23, y + 35, pile[language], font_size=10, fill=FAINT),
        ]
    return drawn
