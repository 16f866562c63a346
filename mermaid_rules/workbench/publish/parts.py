"""What a shipped game adds to its printed edition."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.state import State
from mermaid_rules.core.text import COMMA, NOTHING, Language, Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.define.spec import declared
from mermaid_rules.workbench.publish import telling
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.choosing import Bot
from mermaid_rules.workbench.publish.components import Component
from mermaid_rules.workbench.publish.document import (
    Block,
    Picture,
    Section,
    Table,
    capital,
)
from mermaid_rules.workbench.publish.example import Example

_AT_THE_START: Final = Text("The table at the start.", "开局时的局面。")
_NUMBERS: Final = Text("The numbers", "各项数值")
_NUMBER_HEADS: Final = Text("What", "项目"), Text("In this edition", "本版")


class Corrections(NamedTuple):
    """What a game works out for its errata sheet."""

    figures: Mapping[str, object] = {}
    """For the placeholders of its replacement texts, besides the rules and their numbers."""
    otherwise: Text = NOTHING
    """What to read instead, where a replacement needs a figure that this edition cannot give."""
    appendix: Sequence[Section] = ()
    of_example: Sequence[str] = ()
    """The figures that are read from the corrected example, and so need all its corrections."""


if TYPE_CHECKING:
    from mermaid_rules.workbench.publish.kit.pieces import Kit


class PublishParts:
    """The plain defaults. A game's `publish_parts` gives an instance of a subclass."""

    credit: Text = NOTHING
    """Whose game it is. The rulebook, the errata and every sheet of the kit say so."""
    errata_for: Text = Text(
        "Errata and changes, for owners of the first printing", "初版勘误与改动"
    )
    """The errata sheet's subtitle, which says what text it corrects."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def components(self, edition: Any) -> Sequence[Component]:
        """All that the largest party needs. An author's game does not say."""
        return ()

    def kit(self, edition: Any, rules: Mapping[str, RuleText], language: Language) -> "Kit | None":
        """How those components look in print. An author's game has no kit."""
        return None

    # The rulebook.

    def cover(self, brief: Brief) -> Picture | None:
        """The picture on the title page."""
        return None

    def introduction(self, brief: Brief) -> Sequence[Block]:
        """What the game is about, and its aim."""
        return ()

    def chapter(self, brief: Brief, key: str, example: Example) -> Sequence[Block]:
        """One chapter of the rules. It must hold the text of each rule that is in the edition."""
        rules = brief.paragraphs(*brief.chapter(key))
        if self.components(brief.edition) or key != next(iter(self.definition.spec.chapters)):
            return rules
        return [*rules, brief.picture("0", example.setup.state, _AT_THE_START)]

    def reference(self, brief: Brief) -> Sequence[Section]:
        """What a player looks up during a game, for one page."""
        chapters = self.definition.spec.chapters.items()
        found = [Section(title, brief.paragraphs(*brief.chapter(key))) for key, title in chapters]
        return [*found, self.numbers(brief)]

    def numbers(self, brief: Brief) -> Section:
        """The numbers that an author declared, as no rule's text need mention them."""
        rows = [
            (capital(as_text(each.means)), _plain(getattr(brief.edition.numbers, key)))
            for key, each in declared(self.definition.numbers)
            if each.means
        ]
        return Section(_NUMBERS, [Table(_NUMBER_HEADS, rows)] if rows else [])

    # The worked example.

    def players(self, edition: Any) -> Any:
        """Who plays it: the smallest party, or one player if there is no party."""
        counts = self.definition.counts(edition)
        return min((count for count in counts if count > 1), default=counts[0])

    def bot(self, edition: Any) -> Bot:
        """What picks their moves."""
        return self.definition.bot

    def effort(self, edition: Any) -> int:
        """The steps of play that may go into choosing it."""
        return 400

    def merit(self, end: State, events: Sequence[Event]) -> float:
        """How well a game teaches: it shows many rules, has one winner, and is short."""
        shown = len({event.rule for event in events})
        return shown + 3 * (len(end.winners()) == 1) - len(events) / 200

    def story(self, brief: Brief, example: Example) -> Iterable[Block]:
        """The game in players' words, with its pictures and its scores."""
        return telling.story(brief, example)

    # The errata sheet.

    def corrections(self, brief: Brief) -> Corrections:
        return Corrections()


def parts_of(definition: Definition[Any]) -> PublishParts:
    """A game's own parts, or the defaults."""
    return definition.publish_parts() or PublishParts(definition)


def _plain(value: Any) -> Any:
    return COMMA.join(value) if isinstance(value, tuple) else value
