"""Who plays the worked example, and what makes one game teach better than another."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf, prod
from random import Random
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action
from mermaid_rules.define import Definition
from mermaid_rules.island import bot
from mermaid_rules.island import events as e
from mermaid_rules.island.actions import Commit, Move
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import Character
from mermaid_rules.island.planner import HORIZON
from mermaid_rules.island.state import State, View
from mermaid_rules.workbench.publish.choosing import Bot

_BUDGETS: Final = (
    (1.3, HORIZON - 1, 6000),
    (3, 3, 4000),
    (10, 3, 1500),
    (100, 2, 800),
    (inf, 2, 300),
)
"""For editions up to each size: how many rounds the bot looks ahead, and the steps it is given."""
_TREK: Final = "action.trek"
_LESSONS: Final = {
    "subdue.success": 40,  # The start decides it, while a wasted card can be mended later.
    "prank.steal": 12,
    **dict.fromkeys(("action.gather", _TREK, "action.rest", "flood.advance"), 6),
    **dict.fromkeys(("flood.wash", "flood.loss", "rest.bento", "rest.shared"), 2),
}
"""What it is worth that a rule comes up at all. Any other is worth a half, and a new card's 4."""


def cast(edition: Edition, players: int) -> list[Character]:
    """The edition's new characters, as far as they leave a seat for one of the book's."""
    new = list(edition.numbers.new_characters)[: max(players - 1, 1)]
    usual = [each for each in edition.numbers.glossary.ids("character") if each not in new]
    return [*usual[: players - len(new)], *new]


def effort(edition: Edition) -> int:
    """The bot thinks longer in a larger edition, so it is given fewer steps."""
    return _budget(edition)[1]


def example_bot(definition: Definition[Any], edition: Edition) -> Bot:
    """The game's bot, but that it does not mark time. A derived game's is left as it is."""
    ahead, _ = _budget(edition)

    def choose(view: View, rng: Random) -> Action:
        action = bot.choose(view, rng, ahead)
        others = [each for each in view.legal_actions() if not _marks_time(view, each)]
        return rng.choice(others) if others and action not in others else action

    return choose if definition.is_shipped else definition.bot


def _marks_time(view: View, action: Action) -> bool:
    """Whether a move plainly does nothing, which is a way to stay put but no way to teach."""
    place = view.players[view.seat].place
    treasure, monster = view.cell(place)
    if isinstance(action, Commit):
        is_idle = {"gather": monster or not treasure, "subdue": not monster}
        return bool(is_idle.get(action.card))
    return action == Move(place)


def _budget(edition: Edition) -> tuple[int, int]:
    size = _size(edition)
    return next((ahead, steps) for most, ahead, steps in _BUDGETS if size <= most)


def _size(edition: Edition) -> float:
    """Roughly, how many times as many positions the bot must weigh as in the book's own game."""
    numbers = edition.numbers
    hands = map(edition.hand_of, numbers.glossary.ids("character"))
    kinds = max(prod(n + 1 for n in Counter(hand).values()) for hand in hands)
    values = {value for group in numbers.treasure for value in group.cards}
    reach = min(edition.extremes("trek_steps")[1], numbers.columns)
    seats = min((count for count in numbers.players if count > 1), default=1)
    ratios = kinds / 48, edition.rounds / 6, (len(values) / 5) ** 2, reach / 2, seats / 3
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
        - sum(10 if isinstance(event, e.Moved) else 20 for event in waste)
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
    last: dict[int | None, e.Moved] = {}
    for event in events:
        if isinstance(event, e.Moved) and event.rule in (_TREK, "trek.dock", "prank.step"):
            last[event.seat] = event
        elif walk := last.get(event.seat):
            is_nearer = isinstance(event, e.Unloaded) and walk.origin.column > walk.place.column
            if is_nearer or isinstance(event, e.Took | e.Rolled | e.Ate):
                del last[event.seat]
    return list(last.values())
