"""What the site shows of one game alone."""

from typing import Any

from mermaid_rules.define import Definition


class SiteParts:
    """A game derives its own from this."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition
