"""How a person is asked to choose."""

from mermaid_rules.core.state import Action, Question, letter
from mermaid_rules.core.text import Text
from mermaid_rules.island import actions
from mermaid_rules.island.pieces import DOCK, SPEC
from mermaid_rules.island.refusals import duty
from mermaid_rules.island.state import View

_LABELS: dict[type, str] = {
    actions.Commit: "暗置{card}",
    actions.Recover: "收回{card}",
    actions.Decline: "不收回",
    actions.Move: "走到 {place}",
    actions.Jump: "跳向 {target}",
    actions.Give: "交出 {card}",
    actions.Take: "拿 {card}",
    actions.Drop: "掉落 {card}",
    actions.Keep: "保留",
    actions.Lose: "冲掉 {card}",
}
"""In Chinese. In English an action reads as its notation does."""


def question(view: View) -> Text:
    """What the seat has to decide."""
    head = view.agenda[0]
    assert isinstance(head, Question)
    asked = duty(head)
    return Text(f"{asked.en[0].upper()}{asked.en[1:]}:", f"{asked.zh}：")


def label(view: View, action: Action) -> Text:
    """One option."""
    words = _LABELS[type(action)]
    match action:
        case actions.Commit(card) | actions.Recover(card):
            words = words.format(card=SPEC.name("card", card).zh)
        case actions.Move(place, via_dock):
            dock = SPEC.name("place", "dock").zh
            words = f"经{dock}" * via_dock + words.format(place=dock if place == DOCK else place)
        case actions.Jump(target):
            words = words.format(target=letter(target))
        case _:
            words = words.format(card=getattr(action, "card", ""))
    return Text(str(action), words)
