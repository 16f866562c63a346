"""What the editor's tools can do for this game alone."""

from mermaid_rules.workbench.editor import EditorTools


class IslandTools(EditorTools):
    """This game's own."""
