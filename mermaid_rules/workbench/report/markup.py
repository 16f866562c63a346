"""Builds HTML. Whatever is not `Markup` is text, and is escaped."""

from collections.abc import Iterable, Iterator
from typing import Final

from attrs import frozen

from mermaid_rules.core.text import Language, Text, as_text
from mermaid_rules.drawing.svg import escaped
from mermaid_rules.verify.claim_words import claim_name, formula
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.sampling.estimates import EXACT, SAMPLED
from mermaid_rules.verify.wording import VERDICTS

LABELS: Final = VERDICTS | {"exact": EXACT, "sampled": SAMPLED}


class Markup(str):
    """HTML or SVG that this package built."""

    def __html__(self) -> str:
        return self


@frozen
class Html:
    """Makes elements in one language: `h("p.note", "words", id="x")`."""

    language: Language

    def __call__(self, selector: str, *content: object, **attributes: object) -> Markup:
        name, *classes = selector.split(".")
        written = "".join(
            f' {key}="{self.words(value)}"'
            for key, value in ({"class": " ".join(classes) or None} | attributes).items()
            if value is not None
        )
        return Markup(f"<{name}{written}>{self.join(*content)}</{name}>")

    def some(self, selector: str, words: Text | None) -> Markup | None:
        """An element, unless there are no words for it."""
        return self(selector, words) if words and words[self.language].strip() else None

    def words(self, text: object) -> str:
        return escaped(as_text(text)[self.language])

    def join(self, *content: object) -> Markup:
        """Content in a row. Lists and generators are flattened, and `None` is left out."""
        return Markup("".join(map(self._one, content)))

    def _one(self, part: object) -> str:
        if isinstance(part, list | tuple | Iterator):
            return self.join(*part)
        return part if isinstance(part, Markup) else "" if part is None else self.words(part)

    def label(self, kind: str) -> Markup:
        """What a figure rests on: a verdict, `exact` or `sampled`."""
        return self(f"span.label.{kind}", LABELS[kind])

    def named(self, claim: Claim) -> Markup:
        """What a user types to ask about a claim."""
        return self("code", claim_name(claim))

    def asked(self, claim: Claim) -> Markup:
        """What a verdict answers: the formula, and what it ranges over."""
        return self(
            "div.asked", self("p", claim.question), self("pre", self("code", formula(claim)))
        )

    def items(self, entries: Iterable[object]) -> Markup:
        return self("ul", (self("li", entry) for entry in entries))

    def outline(self, lines: Iterable[tuple[int, Text]]) -> Markup:
        """Lines, each indented by its depth."""
        return self("ul.outline", (self("li", w, style=f"margin-left:{d}em") for d, w in lines))

    def table(self, heads: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
        head = self("thead", self("tr", (self("th", each, scope="col") for each in heads)))
        body = self("tbody", (self("tr", (self("td", cell) for cell in row)) for row in rows))
        return self("div.table", self("table", head, body))

    def folded(self, title: object, *content: object, is_open: bool = False) -> Markup:
        """Detail that a reader opens. It needs no script. If it starts open, it always prints."""
        tag, state = ("details.cited", "") if is_open else ("details", None)
        return self(tag, self("summary", title), *content, open=state)

    def figure(self, picture: str, *caption: object) -> Markup:
        return self("figure", Markup(picture), self("figcaption", *caption))


def counted(n: int, en: str, zh: str) -> Text:
    """As in `3 claims`. The Chinese noun comes with its measure word."""
    return Text(f"{n:,} {en}{'s' * (n != 1)}", f"{n:,} {zh}")
