"""The rulebook. Whatever it says of a rule is that rule's own text, or a figure of the edition."""

from collections.abc import Iterator, Sequence
from typing import Final

from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.wording import span
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.components import Component, Kind
from mermaid_rules.workbench.publish.document import (
    Block,
    Document,
    Paragraph,
    Section,
    Table,
)
from mermaid_rules.workbench.publish.example import Example
from mermaid_rules.workbench.publish.parts import PublishParts
from mermaid_rules.workbench.publish.questions import answers

_SUBTITLE: Final = Text("Rulebook · for {counts} player{s}", "规则书 · {counts} 人游戏")
_ABOUT: Final = Text("The game", "游戏简介")
_COMPONENTS: Final = Text("Components", "配件")
_COMPONENT_HEADS: Final = Text("Piece", "名称"), Text("Number", "数量"), Text("Made up of", "构成")
_STAND_INS: Final = Text(
    "The summary that we follow does not say what is printed on these pieces: {pieces}. What this "
    "book shows on them is our own invention, and is not the publisher's set. If you own the game, "
    "play with the pieces in your box.",
    "我们依据的摘要没有说明以下配件上印着什么：{pieces}。本书所列的内容是我们自拟的代用品，"
    "并非出版方的原配件。如果你有这款游戏，请以盒中的配件为准。",
)
_STAND_IN: Final = Text("Stand-in components", "代用配件")
_SEVERAL: Final = Text("{name}\u00a0×{n}", "{name}\u00a0×{n}")
_EXAMPLE: Final = Text("An example game", "对局示例")
_QUESTIONS: Final = Text("Questions and answers", "常见问题")
_REFERENCE: Final = Text("Quick reference", "速查表")


def rulebook(brief: Brief, parts: PublishParts, example: Example) -> Document:
    spec, counts = brief.definition.spec, brief.definition.counts(brief.edition)
    chapters = [
        Section(_ABOUT, parts.introduction(brief)),
        Section(_COMPONENTS, list(_components(parts.components(brief.edition)))),
        *(Section(title, parts.chapter(brief, k, example)) for k, title in spec.chapters.items()),
        parts.numbers(brief),
        Section(_EXAMPLE, list(parts.story(brief, example))),
        Section(_QUESTIONS, answers(brief), "faq"),
        Section(_REFERENCE, _filled(parts.reference(brief)), "reference"),
    ]
    return Document(
        spec.book.title,
        _SUBTITLE.format(counts=span(counts), s="s" * (counts != (1,))),
        _filled(chapters),
        parts.credit,
        parts.cover(brief),
        is_book=True,
    )


def _filled(sections: Sequence[Section]) -> list[Section]:
    return [section for section in sections if section.blocks]


def _components(components: Sequence[Component]) -> Iterator[Block]:
    if components:
        rows = [(each.name, each.count, _kinds(each.kinds)) for each in components]
        yield Table(_COMPONENT_HEADS, rows)
    if ours := [Text(c.name.en.lower(), c.name.zh) for c in components if c.is_stand_in]:
        yield Paragraph(_STAND_INS.format(pieces=COMMA.join(ours)), _STAND_IN, is_note=True)


def _kinds(kinds: Sequence[Kind]) -> Text:
    """Each with its count; but bare figures are listed one by one, and so are unique pieces."""
    if all(kind.count == 1 for kind in kinds) or all(kind.name.en.isdigit() for kind in kinds):
        return COMMA.join(kind.name for kind in kinds for _ in range(kind.count))
    return COMMA.join(_SEVERAL.format(name=kind.name, n=kind.count) for kind in kinds)
