"""What a witness relies on. Two differ if one does without something that the other needs.

A need is a rule that takes effect, or an action, of which the game cannot spare one use: no change
to a single move has fewer of it and still makes the point. So a move that does not matter is never
a need, and nor is the order of the moves, or who sits where.
"""

from collections import Counter
from typing import NamedTuple

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.verify.improving.lines import (
    Line,
    Stage,
    places,
    reaches,
    script_of,
    with_move,
)


class Need(NamedTuple):
    """A rule by its id, or an action by its text."""

    is_action: bool
    name: str


def uses(line: Line, seat: Seat | None) -> Counter[Need]:
    """How often a line has each action, and each rule; with a `seat`, each rule that befalls it."""
    rules = (e.rule for each in line for e in each.events if seat in (None, e.seat))
    actions = (Need(True, str(move.action)) for each in line for move in each.moves)
    return Counter([*(Need(False, rule) for rule in rules), *actions])


def needs(stage: Stage, line: Line, seat: Seat | None, work: int) -> list[Need]:
    """A line's needs, rules first and each kind in order of play; none, if the work runs out."""
    limit, script, needed = stage.work + work, script_of(line), uses(line, seat)
    for number, at in places(line):
        move = line[number].moves[at]
        for other in move.alternatives():
            if move.is_chance and Need(True, str(move.action)) not in needed:
                break
            if stage.work >= limit:
                return []
            tried = stage.play(with_move(script, number, at, other), len(line), line[:number])
            if reaches(tried):
                for need in needed - uses(tried, seat):
                    del needed[need]
    return list(needed)


def action_of(line: Line, need: Need) -> Action:
    """The action that a need names."""
    return next(m.action for each in line for m in each.moves if str(m.action) == need.name)
