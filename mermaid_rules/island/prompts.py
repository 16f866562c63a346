"""How a person is asked to choose."""

from mermaid_rules.core.state import Action, Question
from mermaid_rules.core.text import Text
from mermaid_rules.island.notation import action_text
from mermaid_rules.island.refusals import duty
from mermaid_rules.island.state import View


def question(view: View) -> Text:
    """What the seat has to decide."""
    head = view.agenda[0]
    assert isinstance(head, Question)
    asked = duty(head)
    return Text(f"{asked.en[0].upper()}{asked.en[1:]}:", f"{asked.zh}：")


def label(view: View, action: Action) -> Text:
    """One option."""
    return action_text(action)
