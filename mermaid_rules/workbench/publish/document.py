"""A document as plain values, from which both the HTML and the Markdown are written.

Words are only ever words here. The one piece of markup is a picture's SVG.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from attrs import frozen

from mermaid_rules.core.text import NOTHING, Text

Words: TypeAlias = Text | str | int


@frozen
class Paragraph:
    """Some sentences, after a few words in bold if it has a `lead`."""

    says: Words
    lead: Words = ""
    is_note: bool = False
    """Whether it stands out from the text around it."""


@frozen
class Items:
    """A list."""

    entries: Sequence[Paragraph]
    is_numbered: bool = False


@frozen
class Table:
    """The first cell of a row names it. A column of nothing but `int`s is set as figures."""

    heads: Sequence[Words]
    rows: Sequence[Sequence[Words]]

    def is_figures(self, column: int) -> bool:
        return all(isinstance(row[column], int) for row in self.rows)

    @property
    def is_wordy(self) -> bool:
        """Whether it has whole sentences, which need a phone's whole width."""
        return any(len(str(cell)) > 80 for row in self.rows for cell in row)


@frozen
class Picture:
    """An SVG picture. Its `name` is `cover`, `setup` or a number, and names its file."""

    name: str
    svg: str
    caption: Text


@frozen
class Illustrated:
    """Some text, and the picture that stands beside it."""

    blocks: Sequence["Block"]
    picture: Picture


@frozen
class Section:
    """A heading and what stands under it. `style` is its class in the style sheet."""

    title: Words
    blocks: Sequence["Block"]
    style: str = ""


Block: TypeAlias = Paragraph | Items | Table | Picture | Illustrated | Section


@frozen
class Document:
    """A title, what stands around it, and the chapters."""

    title: Text
    subtitle: Text
    chapters: Sequence[Section]
    credit: Text = NOTHING
    cover: Picture | None = None
    is_book: bool = False
    """Whether it has a title page, with the contents."""

    def pictures(self) -> list[Picture]:
        found = (block for block in walk(self.chapters) if isinstance(block, Picture))
        return [*filter(None, [self.cover]), *found]


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, and then those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Section | Illustrated):
            yield from walk(block.blocks)
        if isinstance(block, Illustrated):
            yield block.picture


def capital(words: Text) -> Text:
    """Words that begin a line or a cell."""
    return Text(words.en[:1].upper() + words.en[1:], words.zh)
