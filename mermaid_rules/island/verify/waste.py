"""The moves of a round that no player would make on purpose."""

from collections.abc import Sequence

from mermaid_rules.core.events import Event
from mermaid_rules.island.events import Ate, Idled, Jumped, Moved, Recovered, Stole, Won


def wasted(events: Sequence[Event]) -> list[Event]:
    """Each card that did nothing, and each win with no points."""
    gainers = {event.seat for event in events if isinstance(event, Ate | Stole)}
    return [event for event in events if _is_pointless(event, event.seat in gainers)]


def _is_pointless(event: Event, has_gained: bool) -> bool:
    match event:
        case Idled():
            return True
        case Jumped(origin=origin, place=place):
            return origin == place and not has_gained
        case Moved(rule="action.trek", origin=origin, place=place):
            return origin == place
        case Recovered(rule="action.rest", cards=cards):
            return not (cards or has_gained)
        case Won(score=score):
            return not score
    return False
