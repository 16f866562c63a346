"""What the editor's tools can do for this game alone."""

from mermaid_rules.workbench.editor import EditorTools


class ShipTools(EditorTools):
    """This game's own."""
