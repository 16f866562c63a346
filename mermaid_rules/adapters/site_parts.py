"""What a shipped game adds to its part of the site. It needs no Sphinx."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from mermaid_rules.core.text import Language, Text
from mermaid_rules.define import Definition


class OwnPage(NamedTuple):
    """A page that only one game has. Its Jinja `template` may import the site's `parts.html`."""

    name: str
    title: Text
    blurb: Text
    """What the game's front page says of it."""
    template: Path
    values: Mapping[str, object]


class SiteParts:
    """The default adds nothing. A game's `site_parts` gives an instance of a subclass."""

    chapters: ClassVar[dict[str, Text]] = {}
    """The title of each file of the game's ledger."""
    invariants_in_chinese: ClassVar[dict[str, str]] = {
        "odds_sum_to_one": "轮到随机步骤时，每个合法行动的概率都为正，且总和为 1。"
    }
    """A translation of each invariant's docstring, by its name."""
    card_chapters: ClassVar[tuple[str, ...]] = ()
    """The chapters whose rules belong to cards that may bend other rules."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def adjusted(self, edition: Any) -> Iterable[tuple[str, str]]:
        """Each card's rule, with a rule of which the card adjusts a number in this edition."""
        return ()

    def record_in_chinese(self, record: str) -> str:
        """A record, which may have faults, as a Chinese reader would write it."""
        return record

    def pages(self, language: Language) -> Sequence[OwnPage]:
        """The game's own pages, which are about its standard edition."""
        return ()
