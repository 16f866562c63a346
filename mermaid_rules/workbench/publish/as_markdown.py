"""A document as Markdown, for layout. Tables are in GitHub's form, and pictures are files."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, assert_never

from mermaid_rules.core.text import Language, as_text
from mermaid_rules.drawing.svg import well_formed
from mermaid_rules.workbench.publish.document import (
    Block,
    Document,
    Illustrated,
    Items,
    Paragraph,
    Picture,
    Section,
    Table,
    Words,
)

_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|&~#${}^@]|:(?=//)|(?<=www)\.")
"""What has a meaning anywhere in a line, in some dialect, or makes an address a link."""
_OPENER: Final = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+=:]))")
"""What comes before a sign that would start a list or a rule."""


def picture_file(name: str) -> str:
    """The name of a picture's file, which lies beside the Markdown."""
    return f"rulebook-{name}.svg"


def markdown(document: Document, language: Language) -> str:
    writer = _Writer(language)
    front: list[Block] = [Paragraph(document.subtitle), *filter(None, [document.cover])]
    front.append(Paragraph(document.credit))
    whole = Section(document.title, [*front, *document.chapters])
    return "\n\n".join(filter(None, writer.blocks([whole], 1))) + "\n"


class _Writer:
    def __init__(self, language: Language) -> None:
        self.language = language

    def blocks(self, blocks: Iterable[Block], depth: int) -> Iterator[str]:
        for block in blocks:
            match block:
                case Section():
                    yield f"{'#' * depth} {self.plain(block.title)}"
                    yield from self.blocks(block.blocks, depth + 1)
                case Paragraph():
                    yield "> " * block.is_note + self.paragraph(block)
                case Items():
                    yield "\n".join(
                        f"{f'{number}.' if block.is_numbered else '-'} {self.paragraph(entry)}"
                        for number, entry in enumerate(block.entries, 1)
                    )
                case Table():
                    yield self.table(block)
                case Picture():
                    yield f"![{self.plain(block.caption)}]({picture_file(block.name)})"
                case Illustrated():
                    yield from self.blocks([*block.blocks, block.picture], depth)
                case _:
                    assert_never(block)

    def paragraph(self, paragraph: Paragraph) -> str:
        lead, says = self.plain(paragraph.lead), self.plain(paragraph.says)
        return f"**{lead}** {says}".rstrip() if lead else says

    def table(self, table: Table) -> str:
        rule = ["--:" if table.is_figures(at) else "---" for at in range(len(table.heads))]
        head, *rows = ([self.plain(cell) for cell in row] for row in (table.heads, *table.rows))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))

    def plain(self, words: Words) -> str:
        """Words on one line, which no reader of Markdown takes for anything else."""
        line = " ".join(well_formed(as_text(words)[self.language]).split())
        return _OPENER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))
