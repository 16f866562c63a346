"""All that a game's `game.py` needs: a state, the tasks that change it, and a `Definition`."""

from mermaid_rules.core.edition import Edition, Rulings
from mermaid_rules.core.events import Event, Tell
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.state import Action, Choice, Deadlock, Lottery, Task
from mermaid_rules.core.tags import rule
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import put
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.options import number, ruling
from mermaid_rules.define.state import Outcome, Played, State, View, hidden, private

__all__ = [
    "Action",
    "Choice",
    "Deadlock",
    "Definition",
    "Edition",
    "Event",
    "Lottery",
    "Numbers",
    "Outcome",
    "Played",
    "Rulings",
    "State",
    "Task",
    "Tell",
    "Text",
    "View",
    "hidden",
    "invariant",
    "number",
    "private",
    "put",
    "rule",
    "ruling",
]
