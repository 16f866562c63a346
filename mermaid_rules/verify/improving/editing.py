"""Local search for a line that reaches the target, or reaches it sooner. It proves nothing."""

from random import Random
from typing import Final

from mermaid_rules.verify.improving.lines import (
    Line,
    Script,
    Stage,
    reaches,
    script_of,
    with_move,
)

_PATIENCE: Final = 40
"""The edits that come no nearer, after which a line is given up."""
_DRIFT: Final = 8
"""The changes that are tried between two cuts."""


def edited(line: Line, rng: Random, before: int | None = None) -> tuple[int, Script]:
    """A line's script with one random change in its first rounds, and the first round changed."""
    script = script_of(line)
    number, way = rng.randrange(before or len(line)), rng.random()
    if way < 0.2 and number:  # The first round has the set-up.
        script[number] = ()
    elif way < 0.35 and 0 < number < len(line) - 1:
        other = rng.randrange(number + 1, len(line))
        script.insert(number, script.pop(other))
    else:
        moves = script[number]
        own = [at for at, move in enumerate(moves) if not move.is_chance]
        at = rng.choice(own) if own and way < 0.7 else rng.randrange(len(moves))
        if others := moves[at].alternatives():
            script = with_move(script, number, at, rng.choice(others))
    return number, script


def without(line: Line, number: int, count: int = 1) -> Script:
    """A line's script without some rounds. Their outcomes of chance may serve the next."""
    script = script_of(line)
    chance = [move for moves in script[number : number + count] for move in moves if move.is_chance]
    rest = script[number + count :]
    return [*script[:number], *([[*rest[0], *chance]] if rest else []), *rest[1:]]


def shortened(stage: Stage, line: Line, work: int, least: int = 1) -> Line:
    """The shortest line that so much work finds from this one. None has fewer rounds than `least`.

    Rounds are cut out, and what is left is mended. Where that fails, the line is changed in some
    way that keeps its length, since another cut may then succeed. Part of the work goes on a fresh
    start, since a far shorter game may be quite unlike this one.
    """
    limit, rng, given = stage.work + work, stage.rng, line
    line = _pruned(stage, line, stage.work + work // 3)
    if (half := len(line) // 2) > least:
        fresh = stage.play([], half, style="haste")
        fresh = mended(stage, fresh, half, stage.work + work // 3, patience=work)
        line = fresh if reaches(fresh) else line
    while len(line) > least and stage.work < limit:
        number = rng.randrange(len(line))
        cut = stage.play(without(line, number), len(line) - 1, line[:number], "haste")
        if reaches(cut := mended(stage, cut, len(line) - 1, limit, _PATIENCE // 10)):
            line = cut
            continue
        for _ in range(_DRIFT):
            number, script = edited(line, rng)
            if rng.random() < 0.3:  # A stretch is played anew.
                span = rng.choice((1, 2, 3, len(line)))
                first = [move for move in script[number] if move.is_chance] if not number else []
                script[number : number + span] = [first, *[()] * (span - 1)]
            if reaches(other := stage.play(script, len(line), line[:number], "haste")):
                line = other
    return line if len(line) < len(given) else given


def _pruned(stage: Stage, line: Line, limit: int) -> Line:
    """Cut out runs of rounds that are not needed, the longest first, as in delta debugging."""
    count = len(line) // 2
    while count:
        number = len(line) - count - 1
        while number >= 0 and stage.work < limit:
            cut = stage.play(without(line, number, count), len(line) - 1, line[:number])
            line = cut if reaches(cut) else line
            number = min(number - count, len(line) - count - 1)
        count //= 2
    return line


def mended(stage: Stage, line: Line, rounds: int, limit: int, patience: int = _PATIENCE) -> Line:
    """Edit a line towards the target, within so many rounds, while it keeps coming nearer."""
    stale = 0
    while line and not reaches(line) and stale < patience and stage.work < limit:
        number, script = edited(line, stage.rng)
        other = stage.play(script, rounds, line[:number], stage.rng.choice(("steer", "haste")))
        stale = 0 if other and _gap(other) < _gap(line) else stale + 1
        if other and _gap(other) <= _gap(line):
            line = other
    return line


def _gap(line: Line) -> int:
    return min(each.gap for each in line)
