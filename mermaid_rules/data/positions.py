"""States and views as data: their fields, what follows from those, and the checks on loading."""

from random import Random
from typing import Any, Final

from attrs import evolve, fields

from mermaid_rules.core.errors import BrokenInvariant
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, State
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import native
from mermaid_rules.formats.shapes import Schema, an_object, refuse, shown
from mermaid_rules.formats.wire import Wire

DERIVED: Final[Schema] = {
    "actor": {"anyOf": [{"type": "integer", "minimum": 0}, {"enum": ["chance", None]}]},
    "scores": {"type": "array", "items": {"type": "integer"}},
}
"""Keys that follow from the others. We write them; they may be left out, but may not be wrong."""


def derived_keys(cls: type) -> list[str]:
    """Those of them that a class has. A view has no scores if they are secret."""
    return [key for key in DERIVED if hasattr(cls, key)]


def derived(position: Any) -> dict[str, Any]:
    """Their values."""
    values = {"actor": "chance" if position.actor is CHANCE else position.actor}
    return values | ({"scores": list(position.scores())} if hasattr(position, "scores") else {})


def write_position(wire: Wire, kind: str, position: Any) -> dict[str, Any]:
    """A state or a view, as data."""
    return derived(position) | wire.shapes[kind].write(position)  # type: ignore[no-any-return]


def read_position(wire: Wire, kind: str, data: object, at: str) -> Any:
    """The state or view in some data, if the game could be in it."""
    own = dict(an_object(data, at))
    stated = {key: native(own.pop(key)) for key in derived_keys(getattr(wire, kind)) if key in own}
    position = wire.shapes[kind].read(own, at)
    if isinstance(position, State):
        _check_state(position, at)
    else:
        position = _checked_view(position, at)
    for key, value in derived(position).items():
        if key in stated and not same(stated[key], value):
            wrong = Text("should be {ours}, not {theirs}", "应为 {ours}，而不是 {theirs}")
            refuse(f"{at}.{key}", wrong.format(ours=shown(value), theirs=shown(stated[key])))
    return position


def same(theirs: object, ours: object) -> bool:
    """Whether two flat pieces of data are equal as JSON, in which `true` is not `1`."""
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(same, theirs, ours))
    return theirs == ours and isinstance(theirs, bool) == isinstance(ours, bool)


def _check_state(state: State, at: str) -> None:
    try:
        definition_of(state.game).check_state(state)
    except BrokenInvariant as error:
        wrong = Text("breaks the invariant {name}: {detail}", "违反不变量 {name}：{detail}")
        refuse(at, wrong.format(name=error.invariant, detail=error.detail))


def _checked_view(view: Any, at: str) -> Any:
    """A view is sound if it is the view of a sound state."""
    try:
        state = view.sample(Random(0))
    except IndexError:
        refuse(at, Text("more is hidden than the game has", "隐藏的东西比游戏里有的还多"))
    _check_state(state, at)
    if view.seat >= len(state.scores()):
        refuse(f"{at}.seat", Text("nobody sits at this seat", "这个座位没有玩家"))
    ours = state.view(view.seat)
    if sorted(map(str, view.actions)) == sorted(map(str, ours.actions)):
        view = evolve(view, actions=ours.actions)
    for field in fields(type(view)):
        if getattr(view, field.name) != getattr(ours, field.name):
            refuse(
                f"{at}.{field.name}",
                Text("does not fit the rest of the view", "与视图的其余部分不符"),
            )
    return ours
