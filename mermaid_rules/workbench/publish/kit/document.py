"""The kit as one HTML file: a cover, the board, the other pieces, their backs, and a reference."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Final

from jinja2 import Environment

from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.workbench import templating
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.components import Component, Kind
from mermaid_rules.workbench.publish.document import Section
from mermaid_rules.workbench.publish.kit import art, reference
from mermaid_rules.workbench.publish.kit.layout import SHEET, Sheet, packed, tiled
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import BOARD, Kit, Piece

_WORDS: Final = {
    "kit": Text("Print-and-play kit", "打印道具"),
    "contents": Text("Contents", "内容"),
    "component": Text("Component", "配件"),
    "count": Text("Number", "数量"),
    "sheets": Text("Sheets", "页码"),
    "stand_in": Text(" (stand-in)", "（代用）"),
    "made_up": Text(
        "Our source does not list these, so we made them up. They are not the publisher's.",
        "我们依据的资料没有列出这些配件，所以由我们自拟，并非出版方的原件。",
    ),
    "backs": Text("Backs, if you want them", "牌背（可不印）"),
    "reference": Text("Quick reference", "速查表"),
    "assembly": Text("Printing and assembly", "打印与组装"),
    "joining": Text("The board's sheets join like this", "图版各页的拼法"),
    "ruler": Text("This ruler is 100 mm long at true size.", "按实际大小打印时，此尺长 100 毫米。"),
    "no_kit": Text(
        "This game's definition does not describe its components, so there is nothing to print "
        "here. The rulebook has its rules.",
        "本游戏的定义没有描述配件，所以这里没有可打印的道具。规则请见规则书。",
    ),
}
_PRINT: Final = Text(
    "Print on one side of A4 or Letter, at 100% (actual size), with the default margins and no "
    "headers or footers. Check the ruler at the foot of a sheet. Greyscale will do.",
    "用 A4 或 Letter 纸单面打印，缩放选 100%（实际大小），页边距用默认值，不要页眉页脚。"
    "量一量页脚的标尺。黑白打印也可以。",
)
_JOIN: Final = Text(
    "Trim the board's sheets along their outlines. Lay them edge to edge so that like letters "
    "meet, and tape them from behind.",
    "图版各页沿外框裁好，让相同的字母对在一起，从背面用胶带粘牢。",
)
_CUT: Final = Text(
    "Print the other pieces on stiff card. Cut the blocks apart, and then each from mark to mark.",
    "其余配件印在卡纸上。先把各块分开，再对准裁切标记逐条裁开。",
)
_HIDE: Final = Text(
    "Face-down pieces must look alike from behind. Use card that nothing shows through, or opaque "
    "sleeves (the large cards are {wide} × {high} mm). The backs can stay blank; to print them, "
    "turn each sheet over its long edge and feed it again before you cut.",
    "扣着放的牌从背面不能看出区别：请用不透光的卡纸，"
    "或套上不透明的卡套（大卡为 {wide} × {high} 毫米）。"
    "背面可以留白；要印牌背，就在裁切之前把那一页沿长边翻面，再送进打印机。",
).format(wide=art.CARD.wide, high=art.CARD.high)
_BACK_OF: Final = Text("Back of sheet {n}", "第 {n} 页的背面")


def written(
    brief: Brief,
    kit: Kit,
    credit: Text,
    components: Sequence[Component],
    sections: Sequence[Section],
) -> str:
    """The file for a game that has a kit. `sections` are those of its quick reference."""
    language, caveat = brief.language, brief.edition.caveat
    grid, pieces = tiled(kit.board), _pieces(kit, components)
    fronts = [*(sheet for row in grid for sheet in row), *packed(pieces)]
    numbered = dict(enumerate(fronts, 2))
    backed = [n for n, sheet in numbered.items() if any(p.piece.design.back for p in sheet.placed)]
    backs = dict(enumerate(backed, len(fronts) + 2))
    pages = dict(enumerate(reference.sheets(sections, language), len(fronts) + len(backs) + 2))
    names = {component.key: component.name for component in components}

    def heading(sheet: Sheet) -> Text:
        return COMMA.join(names[key] for key in _keys(sheet))

    def holding(key: str) -> str:
        return _ranges(n for n, sheet in numbered.items() if key in _keys(sheet))[language]

    is_joined = len(grid) * len(grid[0]) > 1
    steps = [_PRINT, *[_JOIN] * is_joined, _CUT, _HIDE]
    steps += dict.fromkeys(piece.design.step for piece in pieces if piece.design.step)
    numbers = iter(numbered)
    return _render(
        "kit.html",
        brief,
        credit=credit[language],
        caveat=caveat[language] if caveat else "",
        contents=[(component, holding(component.key)) for component in components],
        grid=[[next(numbers) for _ in row] for row in grid] if is_joined else [],
        steps=[step[language] for step in steps],
        fronts=[(n, heading(sheet)[language], sheet) for n, sheet in numbered.items()],
        backs=[(n, _BACK_OF.format(n=of)[language], numbered[of]) for n, of in backs.items()],
        back_sheets=_ranges(backs)[language],
        reference=pages,
        reference_sheets=_ranges(pages)[language],
        total=1 + len(fronts) + len(backs) + len(pages),
    )


def no_kit(brief: Brief) -> str:
    """The page for a game that has none."""
    return _render("no-kit.html", brief)


def _pieces(kit: Kit, components: Sequence[Component]) -> list[Piece]:
    """Every copy of every component but the board."""
    return [
        Piece(component.key, kind.id, kit.designs[component.key](kind, copy))
        for component in components
        if component.key != BOARD
        for kind in component.kinds or (Kind("", component.name, component.count),)
        for copy in range(kind.count)
    ]


def _keys(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(placed.piece.component for placed in sheet.placed))


def _ranges(numbers: Iterable[int]) -> Text:
    """`2–4, 7`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return COMMA.join(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)


def _render(template: str, brief: Brief, **values: object) -> str:
    title, language = brief.definition.spec.book.title, brief.language
    words = {key: text[language] for key, text in _WORDS.items()}
    page = _templates().get_template(template)
    return page.render(title=title[language], language=language, words=words, **values)


@cache
def _templates() -> Environment:
    environment = templating.templates(__package__)
    environment.globals.update(art=art, lettered=lettered, Box=Box, SHEET=SHEET)
    return environment
