"""The three ways in which things go wrong: bad input, an illegal move, a broken state."""

from mermaid_rules.core.text import Text, as_text


class BadInput(ValueError):
    """A file or an argument that cannot be read. The message gives the file, place and cause."""

    def __init__(self, message: Text | str) -> None:
        super().__init__(message)
        self.message = as_text(message)


class IllegalAction(ValueError):
    """An action that the rules do not allow now. `rule` is the id of the rule that forbids it."""

    def __init__(self, reason: Text, rule: str) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})"


class BrokenInvariant(ValueError):
    """A state or step that no legal game contains. `invariant` is the name of what fails."""

    def __init__(self, invariant: str, detail: str) -> None:
        super().__init__(invariant, detail)
        self.invariant = invariant
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.invariant}: {self.detail}"
