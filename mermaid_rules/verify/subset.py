"""The error for rules that the solver cannot read. A search of the states can still decide them."""

from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import COLON, Text


class NotDerivable(BadInput):
    """Code outside the subset of Python from which a circuit can be derived."""

    def __init__(self, what: str, place: str | None = None) -> None:
        self.what, self.place = what, place
        said = Text("no circuit can be derived from {what}", "无法从这段代码导出电路：{what}")
        said = said.format(what=what)
        super().__init__(COLON.join([place, said]) if place else said)

    def __reduce__(self) -> tuple[Any, ...]:
        return NotDerivable, (self.what, self.place)
