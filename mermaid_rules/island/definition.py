"""Mermaid Island's definition. Each part that is better than the default is loaded on demand."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.define.shipped import Parts, ShippedGame
from mermaid_rules.island.edition import Edition, Rulings
from mermaid_rules.island.events import RoundEnded
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import GAME
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.state import State

if TYPE_CHECKING:
    from mermaid_rules.adapters.encoding.base import Encoding
    from mermaid_rules.adapters.site_parts import SiteParts
    from mermaid_rules.formats.wire import Wire
    from mermaid_rules.language.vocabulary import Vocabulary
    from mermaid_rules.verify.backend import Backend
    from mermaid_rules.workbench.editor import EditorTools
    from mermaid_rules.workbench.explaining.teller import Teller
    from mermaid_rules.workbench.publish.parts import PublishParts
    from mermaid_rules.workbench.readings.survey import Methods


_BOOKKEEPING: Final = ("round.commit", "round.resolve", "round.fatigue", "round.end")


class MermaidIsland(ShippedGame[State]):
    """Mermaid Island. Derive a class from this, with a `name` of its own, to change the game."""

    name = GAME
    rulings: ClassVar[type[Rulings]] = Rulings
    numbers: ClassVar[type[Numbers]] = Numbers
    edition_class = Edition
    closing = (RoundEnded,)
    character_kind = "character"
    seating = staticmethod(cast)
    first_state = staticmethod(start)

    def seated(self, state: State) -> list[str]:
        return [player.character for player in state.players]

    def is_told(self, event: Event) -> bool:
        return not event.rule.startswith("setup.") and event.rule not in _BOOKKEEPING

    def new_rules(self, edition: Edition, rules: Mapping[str, RuleText]) -> Iterable[RuleText]:
        from mermaid_rules.island.effects import new_rules

        return (*new_rules(edition, rules), *super().new_rules(edition, rules))

    @cached_property
    def parts(self) -> Parts:
        from mermaid_rules.island import (
            bot,
            drawing,
            invariants,
            narration,
            notation,
            picture,
            prompts,
            records,
            refusals,
            rulebook,
            steering,
        )

        return Parts(
            parse_action=notation.parse_action,
            action_text=notation.action_text,
            refusal=refusals.refusal,
            question=prompts.question,
            label=prompts.label,
            narrate=narration.narrate,
            sentences=narration.SENTENCES,
            draw=drawing.draw,
            svg=picture.svg,
            placeholders=rulebook.placeholders,
            bot=bot.choose,
            steer=steering.steer,
            # An author's own rules and invariants need not allow for cards that nobody asked for.
            random_house=steering.random_house if self.is_shipped else steering.random_numbers,
            read_record=records.read_record,
            referee_record=records.referee_record,
            write_record=records.write_record,
            record_cells=records.record_cells,
            summary=records.summary,
            invariants=(*invariants.STATE_INVARIANTS, *invariants.STEP_INVARIANTS),
        )

    @cached_property
    def wire(self) -> "Wire":
        from mermaid_rules.define.wire import extended_wire
        from mermaid_rules.island.wire import WIRE

        return extended_wire(WIRE, self)

    @cached_property
    def claim_vocabulary(self) -> "Vocabulary":
        from mermaid_rules.define.vocabulary import extended
        from mermaid_rules.island.verify.vocabulary import VOCABULARY

        return extended(VOCABULARY, self)

    def vocabulary_under(self, numbers: Numbers) -> "Vocabulary":
        from mermaid_rules.island.verify.vocabulary import with_new_cards

        return with_new_cards(self.claim_vocabulary, numbers)

    def backend(self) -> "Backend":
        from mermaid_rules.island.verify.backend import IslandBackend

        return IslandBackend(self)

    def reading_methods(self) -> "Methods":
        from mermaid_rules.island import readings

        return readings

    def encoding_class(self) -> "type[Encoding[Any, Any]]":
        from mermaid_rules.island.encoding import IslandEncoding

        return IslandEncoding

    def editor_tools(self) -> "EditorTools":
        from mermaid_rules.island.editor import IslandTools

        return IslandTools(self)

    def site_parts(self) -> "SiteParts":
        from mermaid_rules.island.site import IslandSite

        return IslandSite(self)

    def teller(self) -> "Teller":
        from mermaid_rules.island.telling import IslandTeller

        return IslandTeller(self)

    def publish_parts(self) -> "PublishParts":
        from mermaid_rules.island.publish.parts import IslandPublishing

        return IslandPublishing(self)
