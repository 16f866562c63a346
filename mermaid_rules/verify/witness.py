"""Games that make a claim's point. Whatever its source, a game counts only once it is replayed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Seat
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import CONCRETE, evaluate
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import Backend, Moment, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.origin import Origin

SAMPLES = 12
"""Random games tried before the solver is asked."""


class Played(NamedTuple):
    """A game that the engine has played, with the end of each of its rounds."""

    game: Game[Any]
    moments: tuple[Moment, ...]

    def values(self, term: Term, seat: Seat = 0) -> list[Any]:
        """A term's value at each round's end, with that seat as the bare `p`."""
        frames = (moment.frame for moment in self.moments)
        return list(evaluate(term, frames, CONCRETE, ((BARE, seat),)))


@frozen
class Witness:
    """A game that stops at the round in which it shows the point, or else with its origin."""

    game: Game[Any]
    rounds: int
    seat: Seat | None
    """The player who shows it, if the claim is about one."""
    value: int | None = None
    is_shortest: bool = False
    """Whether it is proved that no game shows the point, at this value, in fewer rounds."""


def play(backend: Backend, game: Game[Any]) -> Played:
    return Played(game, tuple(backend.moments(game)))


@lru_cache(maxsize=16)
def samples(backend: Backend, scope: Scope) -> tuple[Played, ...]:
    """A few random games, the same in every run."""
    return tuple(play(backend, backend.sample(scope, seed)) for seed in range(SAMPLES))


def from_record(backend: Backend, record: Node, scope: Scope) -> Played | None:
    """The legal rounds of a record, if they are a game of this scope when played by its rulings."""
    edition = scope.edition
    with suppress(BadInput):
        terms = Terms(edition.rulings.as_dict(), edition.variants, edition.numbers.changes())
        replay = backend.definition.referee(record, terms)
        fits = replay.start.edition == edition and len(replay.start.scores()) == scope.players
        if fits and not replay.faults:
            game = Game(replay.start, replay.actions)
            if scope.origin is None or scope.origin.is_continued_by(game):
                return play(backend, game)
    return None


def best_witness(
    claim: Claim, games: Iterable[Played], players: int, origin: Origin | None = None
) -> Witness | None:
    """The earliest point in these games that shows the claim's target; or its greatest value.

    With an `origin`, only games that continue it count, and none is cut off before its end.
    """
    games = (each for each in games if origin is None or origin.is_continued_by(each.game))
    points = (point for played in games for point in _points(claim, played, players))
    best = min(points, key=lambda point: (-(point.value or 0), point.rounds), default=None)
    if best is None:
        return None
    game, moments = best.played
    least = len(origin.game.actions) if origin else 0
    ends = (moment.actions for moment in moments[best.rounds - 1 :] if moment.actions >= least)
    cut = Game(game.start, game.actions[: next(ends, least)])
    return Witness(cut, best.rounds, best.seat, best.value)


def witness_in(claim: Claim, record: Node, scope: Scope) -> Witness | None:
    """The witness that a record holds, if it is a legal game of this scope and has one."""
    played = from_record(backend_of(claim.game), record, scope)
    return best_witness(claim, filter(None, [played]), scope.players, scope.origin)


def read_back(claim: Claim, witness: Witness, scope: Scope) -> tuple[str, Witness] | None:
    """A witness's record, and what that shows; or `None` if it does not make the same point."""
    record = witness.game.dumps()
    again = witness_in(claim, parse_toml(record, "witness"), scope)
    if again is None or (again.rounds, again.value) != (witness.rounds, witness.value):
        return None
    return record, evolve(again, is_shortest=witness.is_shortest)


class _Point(NamedTuple):
    played: Played
    rounds: int
    seat: Seat | None
    value: int | None


def _points(claim: Claim, played: Played, players: int) -> Iterator[_Point]:
    showing = claim.showing()
    personal = showing.mentions(BARE) or claim.term.mentions(BARE)
    for seat in range(players if personal else 1):
        values = played.values(claim.term, seat) if claim.is_extreme else None
        for index, shown in enumerate(played.values(showing, seat)):
            if shown:
                who = seat if personal else _protagonist(claim, played, index, players)
                yield _Point(played, index + 1, who, values[index] if values else None)


def _protagonist(claim: Claim, played: Played, index: int, players: int) -> Seat | None:
    """For a claim of the form `any(... for p in players)` or `all(...)`, who decides it."""
    term = (
        claim.term.parts[0]
        if claim.kind == "always" and claim.term.operation == "not"
        else claim.term
    )
    if term.operation != "any":
        return None
    frames = [moment.frame for moment in played.moments[: index + 1]]
    for seat in range(players):
        *_, shown = evaluate(Term("and", term.parts), frames, CONCRETE, ((term.label, seat),))
        if shown:
            return seat
    return None
