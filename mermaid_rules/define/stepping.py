"""Does an author's tasks as `core.state` does ours, and checks what each one gives back."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Tell
from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import Action, Agenda, Deadlock, Question, State, Task
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve
from mermaid_rules.define.mistakes import blame, refuse

S = TypeVar("S", bound=State)

MOST_TASKS: Final = 100_000
"""A step that has done so many tasks is taken never to end."""

_NO_OUTCOME: Final = Text(
    "{name} must return the state and a tuple of tasks, as in `return state, (Turn(0),)` or "
    "`return state, ()`, but it returned {found}",
    "{name} 须返回状态和一个任务元组，如 `return state, (Turn(0),)` 或 `return state, ()`，"
    "但它返回了 {found}",
)
_NO_OPTIONS: Final = Text(
    "{name} must return a tuple of actions, as in `return (Roll(),)`, but it returned {found}",
    "{name} 须返回一个动作元组，如 `return (Roll(),)`，但它返回了 {found}",
)
_ENDLESS: Final = Text(
    "{name} and the tasks that follow it go round for ever, and never come to a question",
    "{name} 与其后的任务无限循环，始终轮不到任何人行动",
)


def outcome(rule: Callable[..., Any], *args: object, kind: type[S]) -> tuple[S, Agenda]:
    """What a rule gives, which must be a state of this kind and a tuple of tasks."""
    found = _call(rule, *args)
    if type(found) is tuple and len(found) == 2 and isinstance(found[0], kind):
        if type(found[1]) is tuple and all(isinstance(task, Task) for task in found[1]):
            return found
        found = ..., found[1]
    refuse(rule, _NO_OUTCOME.format(name=rule.__qualname__, found=_sketch(found)))


def work_through(state: S, agenda: Agenda, tell: Tell) -> S:
    """Do the tasks up to the first question that has options, a deadlock, or the game's end."""
    for _ in range(MOST_TASKS):
        task = agenda[0] if agenda else None
        options: tuple[Action, ...] = ()
        if isinstance(task, Question):
            options = _call(task.options, state)
            if type(options) is not tuple or not all(isinstance(a, Action) for a in options):
                name = task.options.__qualname__
                refuse(task.options, _NO_OPTIONS.format(name=name, found=_sketch(options)))
        if task is None or options or isinstance(task, Deadlock):
            return evolve(state, agenda=agenda, _options=options)
        state, tasks = outcome(task.run, state, tell, kind=type(state))
        agenda = tasks + agenda[1:]
    refuse(type(task), _ENDLESS.format(name=type(task).__name__))


def _call(rule: Callable[..., Any], *args: object) -> Any:
    try:
        return rule(*args)
    except Exception as error:
        if mistake := blame(error, rule):
            raise BadInput(mistake) from error
        raise


def _sketch(value: object) -> str:
    """A value in a few words, with a state as `state`."""
    if value is ... or isinstance(value, State):
        return "state"
    if isinstance(value, type):
        return f"<the class {value.__name__}, with no ()>"
    if type(value) in (tuple, list) and isinstance(value, tuple | list):
        inner = ", ".join([*map(_sketch, value[:4]), *["..."] * (len(value) > 4)])
        return f"[{inner}]" if isinstance(value, list) else f"({inner}{',' * (len(value) == 1)})"
    return quoted(repr(value))[1:-1]
