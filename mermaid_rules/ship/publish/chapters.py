"""The chapters of the rules, with their pictures and tables, and the page of reference."""

from typing import Final

from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.drawing.svg import INK, tag
from mermaid_rules.ship.captions import face_in_words
from mermaid_rules.ship.state import State
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import (
    Block,
    Illustrated,
    Items,
    Paragraph,
    Picture,
    Section,
    Table,
    capital,
)
from mermaid_rules.workbench.publish.seascape import seascape

_COVER: Final = Text("A liner, low in the water.", "一艘正在下沉的游轮。")
_SETTING: Final = Text(
    "The liner is going down, and its rats are scrambling for the deck. Nobody owns a rat, but you "
    "secretly back some of them. Your aim is to score the most, by steering yours to the best "
    "places on the deck before the water catches them.",
    "游轮正在下沉，船上的老鼠争相逃向甲板。老鼠不归任何人所有，但你暗中支持其中几只。"
    "你的目标是赶在海水追上之前，把它们送上甲板最值钱的位置，拿到最高的分数。",
)
_COLOURS: Final = Text(
    "Apart from red and white, the colours in this book are our own choice. If your box has "
    "others, agree which stands for which.",
    "除红、白两色外，本书的颜色都是我们自定的。你盒中的颜色若不同，事先约定好对应关系即可。",
)
_TABLE: Final = Text("The table, ready for play", "摆好的桌面")
_CAPTION: Final = Text("The start of a game for {n}.", "{n} 人游戏的开局。")
_LEGEND: Final = (
    (Text("Funnels", "烟囱"), Text("are the places on the deck.", "是甲板上的位置。")),
    (Text("Wedges", "黄色三角"), Text("are cheese, face down.", "是背面朝上的起司。")),
    (Text("Each rat", "老鼠"), Text("shows the floor that it is on.", "身上的数字是所在楼层。")),
    (Text("The wavy line", "波浪线"), Text("is the water.", "是当前的水位。")),
    (Text("Squares", "方块"), Text("are the dice in play.", "是可用的骰子。")),
    (Text("Letters", "字母"), Text("are the players and their missions.", "是各位玩家及其任务。")),
)
_DICE_HEADS: Final = Text("Die", "骰子"), Text("Faces", "骰面")
_PLACE: Final = Text("Arrival on the deck", "登上甲板的次序")
_POINTS: Final = Text("Points", "分数")


def cover(brief: Brief) -> Picture:
    liner = (
        *(tag("path", d=f"M{x} 128l6-52h26l-2 52z", fill="#b9471b") for x in (330, 386, 442)),
        tag("path", d="M300 158v-32h200v32z", fill="#fff", stroke=INK, stroke_width=1.5),
        tag("path", d="M230 156h326l-44 84H250z", fill=INK),
        *(tag("circle", cx=x, cy=176, r=5, fill="#f6c431") for x in range(276, 520, 32)),
    )
    listing = tag("g", *liner, transform="rotate(-11 400 200) translate(0 -4)")
    return Picture("cover", seascape(_COVER[brief.language], brief.language, listing), _COVER)


def introduction() -> list[Block]:
    return [Paragraph(_SETTING)]


def chapter(brief: Brief, key: str, table: State) -> list[Block]:
    """One chapter. `table` is the example's, once it is set up."""
    rules = brief.paragraphs(*brief.chapter(key))
    match key:
        case "setup":
            ours = [] if brief.edition.numbers.colours else [Paragraph(_COLOURS, is_note=True)]
            return [*rules, *ours, _setup(brief, table)]
        case "turn":
            return [*rules[:2], _dice(brief), *rules[2:]]
        case "end":
            return [*rules, _places(brief)]
    return list(rules)


def reference(brief: Brief) -> list[Section]:
    """The rules of play. The faces of the dice are left to the dice."""
    return [
        Section(title, brief.paragraphs(*(r for r in brief.chapter(key) if r != "turn.roll")))
        for key, title in brief.definition.spec.chapters.items()
        if key != "setup"
    ]


def _setup(brief: Brief, table: State) -> Section:
    legend = [Paragraph(says, lead) for lead, says in _LEGEND]
    if not table.cheese_floors:
        del legend[1]
    picture = brief.picture("setup", table, _CAPTION.format(n=table.players))
    return Section(_TABLE, [Illustrated([Items(legend)], picture)], "scene")


def _dice(brief: Brief) -> Table:
    numbers = brief.edition.numbers
    rows = [
        (capital(numbers.glossary.name("colour", die)), COMMA.join(map(face_in_words, faces)))
        for die, faces in numbers.dice.items()
    ]
    return Table(_DICE_HEADS, rows)


def _places(brief: Brief) -> Table:
    places = brief.edition.numbers.places
    return Table((_PLACE, *range(1, len(places) + 1)), [(_POINTS, *places)])
