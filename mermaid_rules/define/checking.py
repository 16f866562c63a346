"""Finds the mistakes in a definition when it is loaded, and says where each is."""

import re
from typing import Any

from mermaid_rules.core.text import Text
from mermaid_rules.define import trial
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import refuse


def check_name(kind: type[Definition[Any]]) -> None:
    """Refuse a definition that has no name of its own, or one that is unfit for files."""
    name = vars(kind).get("name")
    if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name)):
        wrong = Text(
            'give it a name of lower-case letters, digits and hyphens, as in name = "my-game"',
            '请为游戏取一个由小写字母、数字和连字符组成的名字，如 name = "my-game"',
        )
        refuse(kind, wrong)


def checked(game: Definition[Any]) -> Definition[Any]:
    """A definition, unless it has a mistake: then `BadInput`."""
    for state in trial.states(game):
        game.check_state(state)
    return game
