"""The kinds of question that a game's engine can ask."""

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Question


def kinds_of_question(game, base=Question):
    """Every subclass of `base` that the game's package defines."""
    package, found, pending = f"{definition_of(game).package}.", set(), [base]
    while pending:
        subclasses = pending.pop().__subclasses__()
        pending += subclasses
        found |= {kind.__name__ for kind in subclasses if kind.__module__.startswith(package)}
    return found


def kind_of_question(state):
    """What a state waits for, as `kinds_of_question` names it; `None` if the game is over."""
    return type(state.agenda[0]).__name__ if state.agenda else None
