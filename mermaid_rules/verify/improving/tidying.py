"""Makes the moves that do not matter to a target sensible ones. A line never gets longer."""

from mermaid_rules.verify.improving.editing import edited
from mermaid_rules.verify.improving.lines import (
    Line,
    Move,
    Script,
    Stage,
    places,
    reaches,
    script_of,
    waste,
    with_move,
)


def tidied(stage: Stage, line: Line, work: int) -> Line:
    """A line in which chance is quiet, the bot plays where it can, and few moves are wasted."""
    line = _quieted(stage, line, stage.work + work // 6)
    line = _advised(stage, line, stage.work + work // 3)
    if (thriftier := _thrifty(stage, line, stage.work + work // 3)) is not line:
        line = _quieted(stage, thriftier, stage.work + work // 12)
        line = _advised(stage, line, stage.work + work // 3)
    return line


def _quieted(stage: Stage, line: Line, limit: int) -> Line:
    """Give chance the outcomes that leave least to tell, above all in the deciding round."""
    is_told = stage.backend.definition.is_told

    def noise(line: Line) -> tuple[int, ...]:
        told = [sum(map(is_told, each.events)) for each in line]
        return len(line), waste(line), told[-1], sum(told)

    least = noise(line)
    for number, at in reversed(list(places(line))):
        if stage.work >= limit:
            break
        if (move := _at(line, number, at)) and move.is_chance:
            for other in move.alternatives():
                script = with_move(script_of(line), number, at, other)
                tried = stage.play(script, len(line), line[:number])
                if reaches(tried) and (heard := noise(tried)) < least:
                    line, least = tried, heard
                if stage.work >= limit or not _at(line, number, at):
                    break
    return line


def _advised(stage: Stage, line: Line, limit: int) -> Line:
    """Hand each player over to the bot, or failing that, each of their moves."""
    number, at, handed = 0, 0, set[object]()
    while number < len(line) and stage.work < limit:
        move, script = line[number].moves[at], script_of(line)
        if not (move.is_chance or move.is_advised) and move.alternatives():
            tries = []
            if (seat := move.before.actor) not in handed:
                handed.add(seat)
                tries.append(_resigned(script, number, at))
            if (action := stage.advice(move.before)) and action != move.action:
                tries.append(with_move(script, number, at, Move(move.before, action)))
            for each in tries:
                tried = stage.play(each, len(line), line[:number], "bot")
                if reaches(tried) and (len(tried), waste(tried)) <= (len(line), waste(line)):
                    line = tried
                    break
        number, at = (number, at + 1) if _at(line, number, at + 1) else (number + 1, 0)
    return line


def _resigned(script: Script, number: int, at: int) -> Script:
    """A script without one move, and without the later moves of the same player."""
    moves, seat = script[number], script[number][at].before.actor
    rest = [
        [m for m in each if m.before.actor != seat] for each in (moves[at:], *script[number + 1 :])
    ]
    return [*script[:number], [*moves[:at], *rest[0]], *rest[1:]]


def _thrifty(stage: Stage, line: Line, limit: int) -> Line:
    """Search near a line for one that wastes fewer moves. Gives the same line if none is found."""
    best, rng = line, stage.rng
    while waste(best) and stage.work < limit:
        wasteful = rng.choice([n for n, each in enumerate(line) if each.wasted])
        number, script = edited(line, rng, wasteful + 1)
        culprit = rng.choice(line[wasteful].wasted).seat
        own = [at for at, move in enumerate(line[number].moves) if move.before.actor == culprit]
        if own and rng.random() < 0.6:
            script = _resigned(script_of(line), number, rng.choice(own))
        tried = stage.play(script, len(line), line[:number])
        if tried and not reaches(tried):  # A second change may make up for the first.
            number, script = edited(tried, rng)
            tried = stage.play(script, len(line), tried[:number])
        if reaches(tried) and (len(tried), waste(tried)) <= (len(line), waste(line)):
            line = tried
            if (len(line), waste(line)) < (len(best), waste(best)):
                best = line
    return best


def _at(line: Line, number: int, at: int) -> Move | None:
    return line[number].moves[at] if number < len(line) and at < len(line[number].moves) else None
