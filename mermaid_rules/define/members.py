"""Checks that what an author's class puts in the place of one of ours can stand there."""

import inspect
from functools import cached_property
from typing import Any, Final

from mermaid_rules.core.state import GameName, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import is_authored, place_in, refuse

_PROPERTIES: Final = (property, cached_property, GameName)

_TAKEN: Final = Text(
    "`{name}` is used by the library; call yours something else",
    "`{name}` 已被本库占用，请另取名字",
)
_ENDING: Final = Text(
    "`is_over` is the engine's. To end the game, leave no task: `return state, ()`",
    "`is_over` 由引擎决定。要结束游戏，不留任务即可：`return state, ()`",
)
_A_METHOD: Final = Text(
    "`{name}` must be a plain method, as in `def {name}({parameters})`",
    "`{name}` 须为普通方法，如 `def {name}({parameters})`",
)


def check_members(kind: type) -> None:
    """Refuse a field that hides a method or a property, and a method that cannot be called."""
    ours = [base for base in kind.__mro__ if not is_authored(base)]
    fields = inspect.get_annotations(kind)
    for name in (name for name in {**vars(kind), **fields} if not name.startswith("_")):
        usual = next((vars(base)[name] for base in ours if name in vars(base)), None)
        if isinstance(usual, _PROPERTIES):
            if issubclass(kind, State) or not isinstance(vars(kind).get(name), _PROPERTIES):
                taken = _ENDING if name == "is_over" else _TAKEN.format(name=name)
                refuse(place_in(kind, name), taken)
        elif inspect.isfunction(usual):
            if name in fields:
                refuse(place_in(kind, name), _TAKEN.format(name=name))
            parameters = list(inspect.signature(usual).parameters)
            if not _takes(vars(kind)[name], parameters):
                wrong = _A_METHOD.format(name=name, parameters=", ".join(parameters))
                refuse(place_in(kind, name), wrong)


def _takes(method: Any, parameters: list[str]) -> bool:
    if not inspect.isfunction(method):
        return not isinstance(method, _PROPERTIES) and (
            callable(method) or hasattr(method, "__get__")
        )
    try:
        inspect.signature(method, follow_wrapped=False).bind(*parameters)
    except TypeError:
        return False
    return True
