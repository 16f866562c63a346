"""Chooses the witnesses that a person is shown. No verdict depends on anything that is done here.

All work is counted in steps of the engine or units of the solver, in proportion to the budget, so
the outcome depends on no clock. Whatever fails or runs out leaves the witness as it was.
"""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from attrs import evolve

from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.state import Action
from mermaid_rules.game import Game
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import Earliest, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.improving.editing import mended, shortened
from mermaid_rules.verify.improving.lines import Line, Stage, reaches, script_of
from mermaid_rules.verify.improving.needs import Need, action_of, needs, uses
from mermaid_rules.verify.improving.tidying import tidied
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver_process import SolverLost
from mermaid_rules.verify.subset import NotDerivable
from mermaid_rules.verify.witness import Witness, best_witness, play

SOLVER_SHARE: Final = 1 / 30
"""Of the budget, what the solver gets for each round that it is to rule out."""
GLANCE, SHORTEN, TIDY, VARY = 5, 50, 40, 400
"""For each unit of the budget, the steps for a first try at a shorter game, for a second if the
solver cannot tell, for making its moves sensible, and for finding what it relies on."""
FEW_ROUNDS: Final = 13
"""The solver is not asked about a longer witness: it could hardly rule out so many rounds."""
_TRIES: Final = 8
"""For each further witness that is wanted, how many ways to differ are tried."""
_FAILURES: Final = (BadInput, IllegalAction, NotDerivable, SolverLost, TooLarge)


class _Aim:
    """The point that a witness makes, and what another game must do without."""

    def __init__(
        self,
        claim: Claim,
        value: int | None,
        scope: Scope,
        rules: Sequence[str] = (),
        actions: Sequence[Action] = (),
    ) -> None:
        self.claim, self.value, self.scope = claim, value, scope
        self.rules, self.actions = rules, actions
        self.backend = backend_of(claim.game)
        showing = claim.showing(value)
        self.is_personal = showing.mentions(BARE)
        whom = (Term("player", label=BARE),) if self.is_personal else ()
        for rule in rules:
            showing &= ~Term("ever", (Term("fired", whom, rule),))
        self.target = showing.for_some(BARE)

    def steps(self, share: int) -> int:
        return round(self.scope.budget * share)

    def stage(self, game: Game[Any]) -> Stage:
        """One for lines that start as this game does."""
        opening = self.scope.origin.game if self.scope.origin else Game(game.start)
        return Stage(self.backend, opening, self.target, self.actions)

    def follow(self, game: Game[Any]) -> tuple[Stage, Line]:
        stage = self.stage(game)
        script = stage.script(game)
        return stage, stage.play(script, len(script))

    def earliest(self, rounds: int) -> Earliest:
        """What the solver can tell of so many rounds after any origin."""
        scope = evolve(self.scope, budget=self.scope.budget * SOLVER_SHARE, any_components=False)
        if rounds and scope.method != "search":
            with suppress(*_FAILURES):
                return self.backend.earliest(self.target, rounds, scope)
        return Earliest()

    def witness(self, stage: Stage, line: Line) -> Witness | None:
        """A line as the prover sees it, in its plainest form, if it makes the point."""
        game, scope = stage.game(line), self.scope
        games = [game]
        with suppress(*_FAILURES):
            games.insert(0, self.backend.plain(game, len(stage.past.game.actions)))
        for each in games:
            found = best_witness(
                self.claim, [play(self.backend, each)], scope.players, scope.origin
            )
            if found and (found.value, found.rounds) == (self.value, stage.past.rounds + len(line)):
                return found
        return None


def improved(claim: Claim, witness: Witness, scope: Scope, ask: bool = True) -> Witness:
    """A witness of the same point, as short and as sensibly played as the budget allows.

    Without `ask`, the solver is not asked for a shorter one.
    """
    past = backend_of(claim.game).past(scope)
    done = past.rounds if past else 0
    if (
        witness.rounds <= done + 1
    ):  # Every game has the origin's rounds, and they show it no sooner.
        witness = evolve(witness, is_shortest=True)
    if witness.rounds > done:
        with suppress(*_FAILURES):
            aim = _Aim(claim, witness.value, scope)
            clear = witness.rounds - done - 1 if witness.is_shortest else 0
            return _best(aim, *aim.follow(witness.game), clear, ask) or witness
    return witness


def is_shortest(claim: Claim, witness: Witness, scope: Scope) -> bool:
    """Whether the solver proves that no game makes a witness's point sooner."""
    past = backend_of(claim.game).past(scope)
    earlier = max(witness.rounds - (past.rounds if past else 0) - 1, 0)
    return _Aim(claim, witness.value, scope).earliest(earlier).clear == earlier


def _best(aim: _Aim, stage: Stage, line: Line, clear: int, ask: bool = True) -> Witness | None:
    """Shorten and tidy a line. No game reaches its target within the first `clear` rounds."""
    if not reaches(line):
        return None
    if len(line) > clear + 1:
        line = shortened(stage, line, aim.steps(GLANCE), clear + 1)
    if is_long := len(line) > max(FEW_ROUNDS, clear + 1):
        line = shortened(stage, line, aim.steps(SHORTEN), clear + 1)
    if ask and clear + 1 < len(line) <= FEW_ROUNDS:
        clear, game = aim.earliest(len(line) - 1)
        if game and reaches((sooner := aim.follow(game))[1]) and len(sooner[1]) < len(line):
            stage, line = sooner
    if len(line) > clear + 1 and not is_long:
        line = shortened(stage, line, aim.steps(SHORTEN), clear + 1)
    for each in (tidied(stage, line, aim.steps(TIDY)), line):
        if found := aim.witness(stage, each):
            return evolve(found, is_shortest=len(each) == clear + 1)
    return None


class _Known(NamedTuple):
    """A witness that has been chosen, with what it uses and what it relies on."""

    witness: Witness
    aim: _Aim
    line: Line
    used: set[Need]
    needs: list[Need]


def different(claim: Claim, witness: Witness, scope: Scope, count: int) -> list[Witness]:
    """Up to so many more witnesses. Each does without something on which each earlier one relies.

    A ban on one need of a witness gives the next, which keeps that ban. Rules are tried first.
    """
    known = list[_Known]()
    with suppress(*_FAILURES):
        plain = _Aim(claim, witness.value, scope)
        known.append(_study(plain, plain, witness))
        waiting = deque(_bans(known[0]))
        for _ in range(count * _TRIES):
            if not waiting or len(known) > count:
                break
            source, need = min(waiting, key=lambda each: each[1].is_action)
            waiting.remove((source, need))
            aim = _banning(source, need)
            if found := _another(aim, source):
                new = _study(plain, aim, found)
                if all(set(old.needs) - new.used for old in known):
                    known.append(new)
                    waiting += _bans(new)
    return [evolve(each.witness, is_shortest=False) for each in known[1:]]


def _study(plain: _Aim, aim: _Aim, witness: Witness) -> _Known:
    stage, line = plain.follow(witness.game)
    seat = witness.seat if plain.is_personal else None
    needed = needs(stage, line, seat, plain.steps(VARY)) if reaches(line) else []
    return _Known(witness, aim, line, set(uses(line, seat)), needed)


def _bans(known: _Known) -> list[tuple[_Known, Need]]:
    """The needs that are worth a try: not the bookkeeping, nor a rule that the claim names."""
    backend, line = known.aim.backend, known.line
    told = {e.rule for each in line for e in each.events if backend.definition.is_told(e)}
    told -= {term.label for term in known.aim.target.walk() if term.operation == "fired"}
    return [(known, need) for need in known.needs if need.is_action or need.name in told]


def _banning(source: _Known, need: Need) -> _Aim:
    aim = source.aim
    rules, actions = list(aim.rules), list(aim.actions)
    if need.is_action:
        actions.append(action_of(source.line, need))
    else:
        rules.append(need.name)
    return _Aim(aim.claim, aim.value, aim.scope, rules, actions)


def _another(aim: _Aim, source: _Known) -> Witness | None:
    """A witness within an aim's bans: by edits to one that breaks them, or else from the solver."""
    stage, rounds = aim.stage(source.witness.game), 2 * len(source.line) + 2
    limit = aim.steps(SHORTEN)
    while stage.work < limit:
        line = mended(stage, stage.play(script_of(source.line), rounds), rounds, limit)
        if reaches(line):
            return _best(aim, stage, line, 0, ask=not aim.actions)
    if aim.actions or len(source.line) > FEW_ROUNDS:  # The solver cannot be told of actions.
        return None
    clear, game = aim.earliest(min(rounds, FEW_ROUNDS))
    return _best(aim, *aim.follow(game), clear) if game else None
