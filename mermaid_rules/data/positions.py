"""States and views as data: their fields, what follows from those, and the checks on loading."""

from random import Random
from typing import Any, Final

from attrs import evolve, fields

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BrokenInvariant
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Choice, Question, State
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import native
from mermaid_rules.define import state as authored
from mermaid_rules.formats.shapes import Schema, an_object, refuse, shown
from mermaid_rules.formats.wire import Wire

DERIVED: Final[Schema] = {
    "actor": {"anyOf": [{"type": "integer", "minimum": 0}, {"enum": ["chance", None]}]},
    "scores": {"type": "array", "items": {"type": "integer"}},
}
"""Keys that follow from the others. We write them; they may be left out, but may not be wrong."""
_NOBODY: Final = Text("nobody sits at this seat", "这个座位没有玩家")
_MISFIT: Final = Text("does not fit the rest of the view", "与视图的其余部分不符")


def derived_keys(cls: type) -> list[str]:
    """Those of the `DERIVED` keys that a class has. A view has no scores if they are secret."""
    return [key for key in DERIVED if hasattr(cls, key)]


def derived(position: Any) -> dict[str, Any]:
    """The values of a position's `DERIVED` keys."""
    values = {"actor": "chance" if position.actor is CHANCE else position.actor}
    return values | ({"scores": list(position.scores())} if hasattr(position, "scores") else {})


def write_position(wire: Wire, kind: str, position: Any) -> dict[str, Any]:
    """A state or a view, as data."""
    return derived(position) | wire.shapes[kind].write(position)  # type: ignore[no-any-return]


def read_position(wire: Wire, kind: str, data: object, at: str) -> Any:
    """The state or view in some data, if the game could be in it."""
    own = dict(an_object(data, at))
    stated = {key: native(own.pop(key)) for key in derived_keys(getattr(wire, kind)) if key in own}
    position = wire.closed(own, at).shapes[kind].read(own, at)
    if isinstance(position, State):
        _check_state(position, at)
    elif isinstance(position, authored.View):
        position = _checked_table(wire, position, own, at)
    elif hasattr(position, "sample"):
        position = _checked_view(position, _sample(position, at), at)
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
    if isinstance(state, authored.State):
        _check_seats(state, len(state.scores()), at)
    try:
        definition_of(state.game).check_state(state)
    except BrokenInvariant as error:
        wrong = Text("breaks the invariant {name}: {detail}", "违反不变量 {name}：{detail}")
        refuse(at, wrong.format(name=error.invariant, detail=error.detail))


def _check_seats(state: Any, players: int, at: str) -> None:
    """What any author's state must satisfy before the author's own code can be asked about it."""
    state.edition.numbers.seating(players, Node(players, path=(at,)))
    for index, task in enumerate(state.agenda):
        seat = getattr(task, "seat", None)
        if (
            (isinstance(task, Choice) or index == 0)
            and type(seat) is int
            and not 0 <= seat < players
        ):
            refuse(f"{at}.agenda[{index}].seat", _NOBODY)
    if state.agenda and not isinstance(state.agenda[0], Question):
        refuse(f"{at}.agenda[0]", Text("the first task must be a question", "第一项任务必须是提问"))
    for each in authored.own_fields(type(state)):
        is_private = each.metadata.get(authored.SECRECY) == "private"
        if is_private and len(getattr(state, each.name)) > players:
            refuse(f"{at}.{each.name}[{players}]", _NOBODY)


def _checked_table(wire: Wire, view: Any, data: dict[str, Any], at: str) -> Any:
    """An author's view. If it hides something, the invariants cannot be asked."""
    table = view.table
    if type(table).view is not authored.State.view:  # Its author's own code says what it hides.
        return view
    if table.is_over or not authored.keeps_secrets(type(table)):
        return _checked_view(view, wire.shapes["state"].read(data["table"], f"{at}.table"), at)
    try:
        players = len(table.scores())
    except Exception:  # The scores depend on a secret.
        players = max(table.edition.numbers.players)
    _check_seats(table, players, f"{at}.table")
    if view.seat >= players:
        refuse(f"{at}.seat", _NOBODY)
    if authored.masked(table, view.seat) != table:
        refuse(f"{at}.table", Text("shows what this seat cannot see", "含有这个座位看不到的内容"))
    if bool(view.actions) != (view.actor == view.seat and not view.is_stuck):
        refuse(f"{at}.actions", _MISFIT)
    return view


def _sample(view: Any, at: str) -> Any:
    try:
        return view.sample(Random(0))
    except IndexError:
        refuse(at, Text("more is hidden than the game has", "隐藏的东西比游戏里有的还多"))


def _checked_view(view: Any, state: State, at: str) -> Any:
    """A view is sound if it is the view of a sound state."""
    _check_state(state, f"{at}.table" if isinstance(view, authored.View) else at)
    if view.seat >= len(state.scores()):
        refuse(f"{at}.seat", _NOBODY)
    ours: Any = state.view(view.seat)
    if sorted(map(str, view.actions)) == sorted(map(str, ours.actions)):
        view = evolve(view, actions=ours.actions)
    for field in fields(type(view)):
        if getattr(view, field.name) != getattr(ours, field.name):
            refuse(f"{at}.{field.name}", _MISFIT)
    return ours
