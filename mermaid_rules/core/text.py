"""Words for people, in English and Chinese."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

Language = Literal["en", "zh"]


@frozen
class Text:
    """One statement in both languages. `str(text)` is the English."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.en

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def format(self, **values: object) -> "Text":
        """Fill the `{fields}`. A value that is a `Text` goes in in the matching language."""
        return Text(
            self.en.format(**{key: as_text(value).en for key, value in values.items()}),
            self.zh.format(**{key: as_text(value).zh for key, value in values.items()}),
        )

    def join(self, items: Iterable[object]) -> "Text":
        """The items, with this text between them."""
        texts = [as_text(item) for item in items]
        return Text(self.en.join(t.en for t in texts), self.zh.join(t.zh for t in texts))


def as_text(value: object) -> Text:
    """A `Text` as it is, and anything else as the same words in both languages."""
    return value if isinstance(value, Text) else Text(str(value), str(value))


COMMA = Text(", ", "、")
SEMICOLON = Text("; ", "；")
COLON = Text(": ", "：")
NOTHING = Text("", "")
SPACE = Text(" ", " ")
GAP = Text(" ", "")
"""What stands between two sentences."""


def sentences(parts: Iterable[Text | None]) -> Text:
    """Sentences as one paragraph. Those that are missing or empty leave no gap."""
    return GAP.join(part for part in parts if part and (part.en or part.zh))
