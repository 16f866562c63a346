"""What Abandon Ship supplies to the search for plans. It has no cues, so a plan is a fixed list."""

from collections.abc import Mapping

from mermaid_rules.ship.verify.layout import ENGINE
from mermaid_rules.verify.best_play.plans.support import Support


class ShipSupport(Support):
    can_prove, engine = True, ENGINE

    def secrets(self) -> Mapping[str, bool]:
        return {"missions": True, "cheese": True}
