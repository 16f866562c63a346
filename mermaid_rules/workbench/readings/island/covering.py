"""Decides a claim under every reading, with the rulings as the model's variables.

Each game found is followed under all readings at once, and settles those under which it makes its
point. The solver is then asked for a game that does better under any reading, until there is none.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import Any, cast

from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.island.model.frames import Frames
from mermaid_rules.verify.island.model.games import Model, model
from mermaid_rules.verify.language.evaluate import SYMBOLIC, evaluate
from mermaid_rules.verify.language.parser import BARE
from mermaid_rules.verify.logic.circuit import Bit, Run, any_of
from mermaid_rules.verify.logic.number import ZERO, Number
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.prover import Job, at_hand
from mermaid_rules.verify.theory import Scope
from mermaid_rules.workbench.readings.asking import series
from mermaid_rules.workbench.readings.circuits import Cone, among, fingerprint, plan
from mermaid_rules.workbench.readings.space import Reading, Readings, Space
from mermaid_rules.workbench.readings.survey import Survey

_LONG_SHARE = 1 / 2
"""Of the budget, what a question about many readings gets if their solo games run long."""
_NEAR_SHARE = 1 / 5
_EASY = 4.0
"""The budget after which a question goes to a fresh solver, which is better at hard ones."""


def survey(claim: Claim, scope: Scope, space: Space) -> Survey:
    """Decide a claim about play under every reading."""
    with ExitStack() as stack:
        games = stack.enter_context(model(scope.players, cast(Edition, scope.edition)))
        assumed = games.assuming(space.fixed)
        stack.enter_context(games.circuit.scratch())
        cover = _Cover(games, _goals(claim, games), space)
        if known := at_hand(Job(claim, scope)):
            cover.add(_run_of(known.game, games))
        settled = 0
        for readings, share in _stages(scope, space):
            settled |= cover.exhaust(readings & ~settled, assumed, scope.budget * share)
    best: dict[int, Readings] = {}
    above = 0
    for value in reversed(cover.reached):
        # Nothing lies beyond the last goal, so a reading that reaches it needs no proof.
        best[value] = cover.reached[value] & ~above & (settled if best else space.all)
        above = cover.reached[value]
    return Survey(best, settled & ~above, cover.game)


def _stages(scope: Scope, space: Space) -> list[tuple[Readings, float]]:
    """Sets of readings to settle in turn, each with its share of the budget.

    Scores are far harder to bound in a solo game that waits for the flood, so those readings are
    kept apart. Whatever else is too hard, the reading in force and its neighbours get their turn.
    """
    base = scope.edition.rulings.as_dict()
    near = sum({space.only(base | {name: option}) for name, option in space.having})
    long = space.only({"solo_length": "until_flood"}) if scope.players == 1 else 0
    return [(space.all & ~long, 1), (long, _LONG_SHARE), (space.only(base), 1), (near, _NEAR_SHARE)]


def question(claim: Claim, scope: Scope) -> str:
    """A digest of the circuit, and of the claim's goals in it."""
    with model(scope.players, cast(Edition, scope.edition)) as games:
        shared, size = _digest(games), len(games.circuit.nodes)
        with games.circuit.scratch():
            goals = [(value, goal.code) for value, goal in _goals(claim, games).items()]
            return fingerprint(games.circuit.nodes[size:], shared, goals)


@lru_cache(maxsize=1)
def _digest(games: Model) -> str:
    options = [(name, *options) for name, options in games.table.reading.items()]
    return fingerprint(games.circuit.nodes, options)


def _goals(claim: Claim, games: Model) -> dict[int, Bit]:
    """For each value in rising order, whether a game shows the claim's point with at least it."""
    points = list(_points(claim, games))
    values = sorted({value for _, number in points for value in number.values})
    return {v: any_of(shown & number.at_least(v) for shown, number in points) for v in values}


def _points(claim: Claim, games: Model) -> Iterator[tuple[Bit, Number]]:
    frames = Frames(games).all
    for seat in games.table.seats:
        read = partial(evaluate, frames=frames, algebra=SYMBOLIC, bindings=((BARE, seat),))
        numbers = read(claim.term) if claim.is_extreme else [ZERO] * len(frames)
        for now, shown, number in zip(games.rounds, read(claim.showing()), numbers, strict=True):
            yield now.live & shown, number


class _Cover:
    """The games found so far, and the readings under which they reach each goal."""

    def __init__(self, games: Model, goals: dict[int, Bit], space: Space) -> None:
        self.games, self.goals, self.space = games, goals, space
        self.cone = Cone(games.circuit, goals.values())
        self.reached = dict.fromkeys(goals, 0)
        self.plans: list[tuple[set[int], Readings]] = []
        """Each plan, with the readings under which it did better than all before it."""

    def add(self, run: Run) -> bool:
        """Count a run under every reading. Says whether it does better under any."""
        table = self.games.table
        wanted = plan(table.decisions, run)
        wanted |= {pawn.character[run.which(pawn.character)].code >> 1 for pawn in table.pawns}
        gained = 0
        truths = self.cone.truth(wanted, self.space, table.reading)
        for value, readings in zip(self.goals, truths, strict=True):
            gained |= readings & ~self.reached[value]
            self.reached[value] |= readings
        self.plans.append((wanted, gained))
        return bool(gained)

    def exhaust(self, readings: Readings, assumed: Assumptions, budget: float) -> Readings:
        """Find the best game under each reading, until a question is too hard for the budget.

        Gives the readings under which none is better.
        """
        space, variables = self.space, self.games.table.reading
        settled, ask, easy = 0, None, bool(self.plans)
        with ExitStack() as stack:
            while wanted := self._next_goal(readings & ~settled):
                value, stuck = wanted
                answer = None
                if easy:
                    goals = {v: goal for v, goal in self.goals.items() if v >= value}
                    ask = ask or stack.enter_context(series(goals, assumed, space, variables))
                    answer = ask(value, stuck, min(_EASY, budget))
                if answer is None or not (answer.run or answer.impossible):
                    goal = self.goals[value] & among(stuck, space, variables)
                    answer, easy = solve(goal, assumed, budget), False
                if answer.impossible:
                    settled |= stuck
                elif not (easy := bool(answer.run and self.add(answer.run))):
                    break
        return settled

    def _next_goal(self, readings: Readings) -> tuple[int, Readings] | None:
        """The lowest goal that is not reached under all of these, with those that fall short."""
        short = ((value, readings & ~reached) for value, reached in self.reached.items())
        return next((each for each in short if each[1]), None)

    def game(self, reading: Reading) -> Game[Any]:
        """The best game under a reading, played by the engine.

        It reads only nodes that never change, so the model need not still be on loan.
        """
        one, table = self.space.only(reading), self.games.table
        wanted = next(wanted for wanted, gained in reversed(self.plans) if gained & one)
        options = (table.ruling(*choice).code >> 1 for choice in reading.items())
        return self.games.game(Run(self.games.circuit, [*wanted, *options]))


def _run_of(game: Game[Any], games: Model) -> Run:
    """A run that begins as a game does."""
    run, table = Run(games.circuit), games.table
    for choice in game.start.edition.rulings.as_dict().items():
        run.want(table.ruling(*choice))
    for pawn, player in zip(table.pawns, game.start.players, strict=True):
        run.want(pawn.character[player.character])
    offers = filter(None, (decision.options(run) for decision in table.decisions))
    for action, options in zip(game.actions, offers, strict=False):
        if action in options:
            run.want(options[action])
    return run
