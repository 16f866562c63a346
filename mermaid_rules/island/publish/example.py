"""Who plays the worked example, and what makes one game teach better than another."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import prod
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.define import Definition
from mermaid_rules.island import bot
from mermaid_rules.island import events as e
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import Character
from mermaid_rules.island.state import State
from mermaid_rules.workbench.publish.choosing import Bot

_STEPS: Final = 6000
_LARGE: Final = 1.8
"""The size of an edition above which the bot looks only `_AHEAD` rounds ahead, to save time."""
_AHEAD: Final = 2
_TREK: Final = "action.trek"
_LESSONS: Final = {
    "subdue.success": 14,
    **dict.fromkeys(("action.gather", _TREK, "action.rest", "prank.steal", "flood.advance"), 6),
    **dict.fromkeys(("flood.wash", "flood.loss", "rest.bento", "rest.shared"), 2),
}
"""What it is worth that a rule comes up at all. Any other is worth a half, and a new card's 4."""


def cast(edition: Edition, players: int) -> list[Character]:
    """The edition's new characters, as far as they leave a seat for one of the book's."""
    new = list(edition.numbers.new_characters)[: max(players - 1, 1)]
    usual = [each for each in edition.numbers.names.ids("character") if each not in new]
    return [*usual[: players - len(new)], *new]


def effort(edition: Edition) -> int:
    """The bot thinks longer in a larger edition, so it is given fewer steps."""
    size = _size(edition)
    return int(_STEPS / size if size <= _LARGE else min(max(4 * _STEPS / size, 300), _STEPS / 3))


def example_bot(definition: Definition[Any], edition: Edition) -> Bot:
    """The game's bot. A derived game's may be its author's, and so is never cut short."""
    is_large = _size(edition) > _LARGE and definition.is_shipped
    return partial(bot.choose, ahead=_AHEAD) if is_large else definition.bot


def _size(edition: Edition) -> float:
    """Roughly, how many times as many positions the bot must weigh as in the book's own game."""
    numbers = edition.numbers
    hands = map(edition.hand_of, numbers.names.ids("character"))
    kinds = max(prod(n + 1 for n in Counter(hand).values()) for hand in hands)
    values = {value for group in numbers.treasure for value in group.cards}
    reach = min(edition.extremes("trek_steps")[1], numbers.columns)
    ratios = kinds / 48, edition.rounds / 6, (len(values) / 5) ** 2, reach / 2
    return prod(max(ratio, 1) for ratio in ratios)


def merit(end: State, events: Sequence[Event]) -> float:
    """Many rules come up, no card is wasted, all bring treasure home, and one wins clearly."""
    waste = wasted(events)
    shown = {event.rule for event in events if event not in waste}
    shown |= {f"tide.{event.tide}" for event in events if isinstance(event, e.Flipped)}
    lessons = dict.fromkeys(end.edition.numbers.new_rules, 4) | _LESSONS
    scores = sorted(end.scores())
    return (
        sum(lessons.get(rule, 0.5) for rule in shown)
        - 8 * len(waste)
        + 8 * sum(bool(player.boat) for player in end.players)
        + 4 * any(_walks_home(*pair) for pair in pairwise(events))
        - 2 * max(sum(isinstance(event, e.Stole) for event in events) - 2, 0)
        + (4 * min(scores[-1] - scores[-2], 2) if scores[1:] else 0)
        + min(sum(scores), 30) / 4
        + 4 * min(end.round, 6)
    )


def wasted(events: Sequence[Event]) -> list[Event]:
    """The signs of a pointless move: a card that does nothing, or treasure that is left behind."""
    found: list[Event] = []
    for index, event in enumerate(events):
        match event:
            case e.Idled() | e.Passed() | e.Lost(rule="end.carry"):
                found.append(event)
            case e.Recovered(cards=()) if not isinstance(events[index + 1], e.Ate):
                found.append(event)
            case e.Jumped() if not _steals(event, events[index:]):
                found.append(event)
            case e.Moved(origin=origin, place=place) if origin == place and event.rule == _TREK:
                found.append(event)
    return found + _strolls(events)


def _walks_home(step: Event, then: Event) -> bool:
    return step.rule == _TREK and isinstance(then, e.Unloaded)


def _steals(jump: e.Jumped, later: Sequence[Event]) -> bool:
    ends = (event for event in later[1:] if isinstance(event, e.Stole | e.Stowed | e.Flipped))
    return isinstance(first := next(ends, None), e.Stole) and first.seat == jump.seat


def _strolls(events: Sequence[Event]) -> list[Event]:
    """Each player's last walk, if nothing comes of it: nothing is won, eaten or brought home."""
    last: dict[int | None, Event] = {}
    for event in events:
        if isinstance(event, e.Moved) and event.rule in (_TREK, "trek.dock", "prank.step"):
            last[event.seat] = event
        elif isinstance(event, e.Took | e.Rolled | e.Unloaded | e.Ate):
            last.pop(event.seat, None)
    return list(last.values())
