"""How a person is asked to choose."""

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.ship import captions
from mermaid_rules.ship.actions import Move
from mermaid_rules.ship.state import View


def question(view: View) -> Text:
    """What the seat has to decide."""
    return Text("{who} must use a die:", "{who} 要选用一颗骰子：").format(who=letter(view.seat))


def label(view: View, action: Move) -> Text:
    """One option: the die with what it shows, and the rat if that is not the die's own."""
    words = Text("use {die} {face}", "用{die} {face}")
    if action.rat != action.die:
        words = Text("use {die} {face} on {rat}", "用{die} {face} 移动{rat}")
    return words.format(
        die=captions.colour(view.edition, action.die),
        face=captions.face(view.rolled[view.dice.index(action.die)]),
        rat=captions.colour(view.edition, action.rat),
    )
