"""Where a question begins: at every start of a game, or at all that a record lets the seat know."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from typing import Any, Final, NamedTuple

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, State
from mermaid_rules.game import Game
from mermaid_rules.verify.best_play.aims import Aim
from mermaid_rules.verify.best_play.arena import Arena, Position, Step, World
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.shortcuts import Shortcuts
from mermaid_rules.verify.moments import rounds_of

_MOST_READINGS: Final = 500_000
"""Of a state under a deal, for all the deals that fit a record."""


class TooManySecrets(Exception):
    """A record hides so much from the seat that the ways in which it may stand cannot be listed."""


class Outset(NamedTuple):
    """The positions at which play may begin. The worst of them counts."""

    positions: list[Position | int]
    """An `int` is what a game pays that is already settled."""
    is_dealt: bool = False
    """Whether its worlds differ in secrets that have no known odds, and that nobody can now change.

    A chance then has a value only if it is the same in each of them.
    """


def from_starts(arena: Arena, starts: Iterable[State]) -> Outset:
    """Before the first step."""
    steps: list[Any] = [Step(w, None, 1, (), w) for w in map(arena.start, starts)]  # type: ignore[arg-type]
    return Outset([arena.branch(alike) for alike in arena.classes(steps)])


def from_record(arena: Arena, game: Game[Any], shortcuts: Shortcuts, left: Allowance) -> Outset:
    """After a record. Its secrets give way to all that would have looked the same to the seat.

    `arena` forgets nothing, and draws on `left`.
    """
    world, steps = arena.start(game.start), list[Step]()
    for action in game.actions:
        steps.append(arena.play(world, action))
        world = steps[-1].result
    if isinstance(world.history, int):
        return Outset([world.history])
    if (deals := shortcuts.alternatives(world.state)) is not None:
        worlds = [(each, Fraction(1)) for each in _dealt(arena.aim, game, world, deals)]
        is_dealt = True
    else:
        worlds, is_dealt = _filtered(arena, arena.start(game.start), steps, left)
    worlds = [(each, n) for each, n in worlds if not isinstance(each.history, int)]
    is_dealt = is_dealt or arena.opposition == "helpful" or not any(n for _, n in worlds)
    position = arena.merged((each, 1 if is_dealt else n) for each, n in worlds if is_dealt or n)
    return Outset([position], is_dealt and not isinstance(position, World))


def _dealt(
    aim: Aim, game: Game[Any], last: World, deals: Iterable[Callable[[Any], State]]
) -> Iterator[World]:
    """A game's last world under each deal. The aim reads the game's rounds again, if need be."""
    closing, steps = definition_of(game.start.game).closing, list(game.steps())
    rounds = list(rounds_of(closing, game.start, steps)) if aim.looks_back else []
    since = [event for _, _, told in steps[rounds[-1][0] :] for event in told] if rounds else []
    for count, deal in enumerate(deals):
        if count * (1 + len(rounds)) > _MOST_READINGS:
            raise TooManySecrets
        state, history = deal(last.state), aim.begin(game.start) if rounds else last.history
        for _, now in rounds:
            if not isinstance(history, int):
                history = aim.after(history, deal(now.state), now.events)
        if since and not isinstance(history, int):
            history = aim.after(history, state, since)
        yield last._replace(state=state, history=history)


def _filtered(
    arena: Arena, start: World, steps: Iterable[Step], left: Allowance
) -> tuple[list[tuple[World, Fraction]], bool]:
    """Each world that fits what the seat saw of these steps, with odds; and if chance hid any."""
    worlds, is_dealt = [(start, Fraction(1))], False
    for played in steps:
        actor, tried = played.source.state.actor, list[Step]()
        for world, weight in worlds:
            options = [played.action] if actor == arena.seat else world.state.legal_actions()
            tried += [arena.play(world, action, weight) for action in options]
            if left.lack and len(worlds) > 1:
                raise TooManySecrets
        _, *alike = arena.classes([played, *tried])[0]
        found: dict[Hashable, list[Any]] = {}
        for step in alike:
            has_odds = len(alike) > 1 and actor != arena.seat and not is_dealt
            odds = dict(arena.odds(step.source)) if has_odds else {step.action: 1}
            weight = step.weight * Fraction(odds.get(step.action, 0), sum(odds.values()))
            found.setdefault(arena.identity(step.result), [step.result, 0])[1] += weight
        is_dealt = is_dealt or (actor is CHANCE and len(alike) > len({id(s.source) for s in alike}))
        worlds = [(world, weight) for world, weight in found.values()]
        if len(worlds) == 1:
            worlds, is_dealt = [(worlds[0][0], Fraction(1))], False
    return worlds, is_dealt
