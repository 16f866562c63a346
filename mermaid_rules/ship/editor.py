"""What the editor's tools do differently for Abandon Ship."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Text
from mermaid_rules.ship import captions
from mermaid_rules.ship.state import State
from mermaid_rules.workbench.editor import EditorTools, Example


class ShipTools(EditorTools):
    summary_names: ClassVar[Mapping[str, Text]] = {
        "water": Text("water", "水位"),
        "rats": Text("rats", "老鼠"),
        "deck": Text("on deck", "甲板"),
        "rescued": Text("rescued", "获救"),
        "drowned": Text("drowned", "被冲走"),
        "cheese": Text("cheese", "起司"),
    }

    def house_examples(self) -> Mapping[str, Example]:
        how = Text(
            "The colours of the seven rats in your box, in any order. An example:",
            "你盒中七只老鼠的颜色，顺序不限。例如：",
        )
        box = ["red", "pink", "yellow", "green", "blue", "grey", "black"]
        return {
            **super().house_examples(),
            "colours": Example([how], "colours", box, [*"红粉黄绿蓝灰黑"]),
        }

    def missions(self, end: State) -> Sequence[str]:
        return [" ".join(mission) for mission in end.missions]

    def mission_name(self, mission: str, edition: Any) -> Text:
        return captions.slashed(edition, mission.split(), "-")

    def reach(self, numbers: Numbers) -> Mapping[str, tuple[int, int]]:
        """None: each set of numbers takes a proof for each reading, so the user picks a few."""
        return {}
