"""What a seat, a spectator or a referee sees of a state and of a step. A seat sees its view."""

from typing import Any, Final, Literal, TypeAlias

from mermaid_rules.adapters.encoding.default.domain import field_names
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.define.state import SECRECY, View, masked, own_fields

Viewer: TypeAlias = Seat | Literal["none", "all"]
"""A seat, a spectator who knows no secret, or a referee who knows all."""
Sight: TypeAlias = dict[str, Any]
"""Values by name: `agenda`, and `table.f` for each field `f` of the state."""

_NO_SEAT: Final = -1


def sight(state: Any, viewer: Viewer) -> Sight:
    """What a viewer sees of a state, with `None` for each secret."""
    if viewer == "all":
        return _fields(state)
    if viewer != "none":
        view = state.view(viewer)
        return _fields(view.table if isinstance(view, View) else view)
    # An author's own `view` may hide more, so a spectator sees only what all the seats agree on.
    views = [state.view(seat) for seat in range(len(state.scores()))]
    first, *others = [_fields(masked(v.table, None) if isinstance(v, View) else v) for v in views]
    return {k: v if all(other[k] == v for other in others) else None for k, v in first.items()}


def heard(events: tuple[Event, ...], viewer: Viewer) -> tuple[Event, ...]:
    """A step's events as a viewer may know them. The first is `Played`."""
    if viewer == "all":
        return events
    return tuple(event.redacted(_NO_SEAT if viewer == "none" else viewer) for event in events)


def secret_fields(kind: type, *secrecies: str) -> list[str]:
    """The names, in a sight, of a state's fields that are `"private"` or `"hidden"`."""
    return [f"table.{f.name}" for f in own_fields(kind) if f.metadata.get(SECRECY) in secrecies]


def _fields(table: Any) -> Sight:
    names = field_names(type(table)) or ()
    seen = {f"table.{n}": getattr(table, n) for n in names if n not in ("edition", "agenda")}
    return seen | {"agenda": table.agenda}
