"""Abandon Ship's definition. Each part that is better than the default is loaded on demand."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from mermaid_rules.core.events import Event
from mermaid_rules.core.text import Text
from mermaid_rules.define.shipped import Parts, ShippedGame
from mermaid_rules.ship.edition import Edition, Rulings
from mermaid_rules.ship.events import Stuck, TurnEnded
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import GAME
from mermaid_rules.ship.rules.setup import headcount, start
from mermaid_rules.ship.state import State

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


class AbandonShip(ShippedGame[State]):
    """Abandon Ship. Derive a class from this, with a `name` of its own, to change the game."""

    name = GAME
    rulings: ClassVar[type[Rulings]] = Rulings
    numbers: ClassVar[type[Numbers]] = Numbers
    edition_class = Edition
    closing = (TurnEnded, Stuck)
    round_name = Text("turn", "回合")
    seating = staticmethod(headcount)
    first_state = staticmethod(start)

    def is_told(self, event: Event) -> bool:
        return not event.rule.startswith("setup.")

    @cached_property
    def parts(self) -> Parts:
        from mermaid_rules.ship import (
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
            random_house=steering.random_house,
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
        from mermaid_rules.ship.wire import WIRE

        return extended_wire(WIRE, self)

    @cached_property
    def claim_vocabulary(self) -> "Vocabulary":
        from mermaid_rules.define.vocabulary import extended
        from mermaid_rules.ship.verify.vocabulary import VOCABULARY

        return extended(VOCABULARY, self)

    def vocabulary_under(self, numbers: Numbers) -> "Vocabulary":
        from mermaid_rules.ship.verify.vocabulary import with_colours

        return with_colours(self.claim_vocabulary, numbers.glossary)

    def backend(self) -> "Backend":
        from mermaid_rules.ship.verify.backend import ShipBackend

        return ShipBackend(self)

    def reading_methods(self) -> "Methods":
        from mermaid_rules.ship.readings import ShipMethods

        return ShipMethods(self)

    def encoding_class(self) -> "type[Encoding[Any, Any]]":
        from mermaid_rules.ship.encoding import ShipEncoding

        return ShipEncoding

    def editor_tools(self) -> "EditorTools":
        from mermaid_rules.ship.editor import ShipTools

        return ShipTools(self)

    def site_parts(self) -> "SiteParts":
        from mermaid_rules.ship.site import ShipSite

        return ShipSite(self)

    def teller(self) -> "Teller":
        from mermaid_rules.ship.telling import ShipTeller

        return ShipTeller(self)

    def publish_parts(self) -> "PublishParts":
        from mermaid_rules.ship.publish.parts import ShipPublishing

        return ShipPublishing(self)
