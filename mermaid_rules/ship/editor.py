"""What the editor's tools do differently for Abandon Ship."""

from collections.abc import Mapping

from mermaid_rules.core.numbers import Numbers
from mermaid_rules.workbench.editor import EditorTools


class ShipTools(EditorTools):
    def reach(self, numbers: Numbers) -> Mapping[str, tuple[int, int]]:
        """None: each set of numbers takes a proof for each reading, so the user picks a few."""
        return {}
