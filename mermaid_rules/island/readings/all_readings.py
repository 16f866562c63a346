"""Decides a claim under every reading, with the rulings as the circuit's variables.

Each game found is followed under all readings at once, and settles those under which it makes its
point. The solver is then asked for a game that does better under any reading, until there is none.
"""

from contextlib import AbstractContextManager, ExitStack, suppress
from functools import reduce
from operator import or_
from typing import Any

from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.games import definition_under
from mermaid_rules.game import Game
from mermaid_rules.island.verify import backend
from mermaid_rules.island.verify.relaxation import is_costly
from mermaid_rules.language.parser import BARE
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.solving import Finding, Inquiry
from mermaid_rules.verify.derive.terms import Num, Truth
from mermaid_rules.verify.prover import Job, at_hand
from mermaid_rules.workbench.readings.asking import Ask, series
from mermaid_rules.workbench.readings.circuits import Plan, among, plan, reaching, under
from mermaid_rules.workbench.readings.space import Reading, Readings, Space
from mermaid_rules.workbench.readings.stored import stored_rows
from mermaid_rules.workbench.readings.survey import Survey

_LONG_SHARE = 4.0
"""How many budgets a question gets that is about thousands of readings of the longest games."""
_NEAR_SHARE = 1 / 5
"""Of the budget, what the neighbours of the reading in force get if all else is too hard."""
_EASY = 10.0
"""The budget after which a question goes to a fresh solver, which is better at hard ones."""


def survey(claim: Claim, scope: Scope, space: Space) -> Survey:
    """Decide a claim about play under every reading."""
    known = at_hand(Job(claim, scope))
    with _games(scope) as games:
        cover = _Search(games, _goals(claim, games), space, scope.budget)
        if known:
            cover.add(games.run_of(known.game))
        if definition_under(scope.edition).is_shipped:
            _follow_stored(cover, claim, scope)
        settled = 0
        for readings, share in _stages(scope, space):
            settled |= cover.exhaust(readings & ~settled, share)
    best: dict[int, Readings] = {}
    above = 0
    for value in reversed(cover.reached):
        # Nothing lies beyond the last goal, so a reading that reaches it needs no proof.
        best[value] = cover.reached[value] & ~above & (settled if best else space.all)
        above = cover.reached[value]
    return Survey(best, settled & ~above, cover.game)


def _follow_stored(cover: "_Search", claim: Claim, scope: Scope) -> None:
    """Look first where the stored matrix found its games. Nothing is taken from it on trust."""
    ours = scope.players, scope.edition.numbers, scope.edition.variants
    rows = [
        row
        for row in stored_rows(claim.game)
        if (row.players, row.edition.numbers, row.edition.variants) == ours
    ]
    of_points = [row for row in rows if is_costly(claim.term) and is_costly(row.claim.term)]
    alike = of_points or [row for row in rows if row.claim == claim]
    for record in [outcome.witness for row in alike for outcome in row.outcomes]:
        with suppress(BadInput, IllegalAction):
            if record:
                cover.add(cover.games.run_of(Game.loads(record)))
    for outcome in [outcome for row in rows if row.claim == claim for outcome in row.outcomes]:
        if isinstance(outcome.value, int):
            cover.aim(
                claim.reported(outcome.value), reduce(or_, map(cover.space.where, outcome.when))
            )


def _games(scope: Scope) -> AbstractContextManager[AllGames]:
    return backend.games(scope.players, scope.edition, tuple(scope.edition.rulings.as_dict()))


def _stages(scope: Scope, space: Space) -> list[tuple[Readings, float]]:
    """Sets of readings to settle in turn, each with its share of the budget.

    Scores are far harder to bound in a solo game that waits for the flood, so those readings are
    kept apart, and divided. Whatever else is too hard, the reading in force and its neighbours get
    their turn.
    """
    base = scope.edition.rulings.as_dict()
    near = sum({space.only(base | {name: option}) for name, option in space.having})
    long = space.only({"solo_length": "until_flood"}) if scope.players == 1 else 0
    parts = [long & space.only({"rest_card": option}) for option in space.options["rest_card"]]
    whole = [(space.all & ~long, 1.0), *((part, _LONG_SHARE) for part in parts)]
    return [*whole, (space.only(base), 1.0), (near, _NEAR_SHARE)]


def question(claim: Claim, scope: Scope) -> str:
    """A digest of the claim's goals, and so of all the rules that they depend on."""
    with _games(scope) as games:
        options = [(name, *each) for name, (_, each) in games.choices.rulings.items()]
        goals = [part for goal in _goals(claim, games).items() for part in goal]
        return games.digests.of([options, *goals])


def _goals(claim: Claim, games: AllGames) -> dict[int, Truth]:
    """For each value in rising order, whether a game shows the claim's point with at least it."""
    points: list[tuple[Truth, Num]] = []
    for seat in range(games.players):
        bound = ((BARE, seat),)
        shown = map(terms.and_, games.ends, games.values(claim.showing(), bound))
        numbers = games.values(claim.term, bound) if claim.is_extreme else [0] * len(games.ends)
        points += zip(shown, numbers, strict=True)
    least, most, _, _ = terms.hull(terms.span(number) for _, number in points)
    return {
        value: terms.any_([terms.and_(shown, terms.at_least(n, value)) for shown, n in points])
        for value in range(least, most + 1)
    }


class _Search:
    """The games found so far, and the readings under which they reach each goal."""

    def __init__(
        self, games: AllGames, goals: dict[int, Truth], space: Space, budget: float
    ) -> None:
        self.games, self.goals, self.space, self.budget = games, goals, space, budget
        self.inquiry = Inquiry(games, budget, games.choices.fixed(space.fixed))
        self.reached = dict.fromkeys(goals, 0)
        self.plans: list[tuple[Plan, Readings]] = []
        """Each plan, with the readings under which it did better than all before it."""

    def add(self, run: Playthrough) -> bool:
        """Replay a run under every reading. True if it beats the best so far under any of them."""
        wanted, gained = plan(self.games, run), 0
        truths = reaching(self.games, wanted, list(self.goals.values()), self.space)
        for value, readings in zip(self.goals, truths, strict=True):
            gained |= readings & ~self.reached[value]
            self.reached[value] |= readings
        self.plans.append((wanted, gained))
        return bool(gained)

    def aim(self, value: int, readings: Readings) -> None:
        """Ask directly for games that reach a goal under these readings, skipping lower goals."""
        while value in self.goals and (short := readings & ~self.reached[value]):
            goal = terms.and_(among(short, self.space, self.games), self.goals[value])
            if not ((run := self.inquiry.find(goal).run) and self.add(run)):
                break

    def exhaust(self, readings: Readings, share: float) -> Readings:
        """Find the best game under each reading, until a question is too hard for the budget.

        Gives the readings under which none is better.
        """
        settled, easy, asks = 0, bool(self.plans), list[Ask | None]()
        with ExitStack() as stack:
            while wanted := self._next_goal(readings & ~settled):
                (value, stuck), found = wanted, Finding()
                if easy and not asks:
                    goals = {v: goal for v, goal in self.goals.items() if v >= value}
                    asks.append(stack.enter_context(series(self.games, goals, self.space)))
                if easy and asks[0]:
                    found = asks[0](value, stuck, min(_EASY, self.budget * share))
                if not found.is_decided:
                    goal = terms.and_(among(stuck, self.space, self.games), self.goals[value])
                    found, easy = self.inquiry.find(goal, share), False
                if found.impossible:
                    settled |= stuck
                elif not (easy := bool(found.run and self.add(found.run))):
                    break
        return settled

    def _next_goal(self, readings: Readings) -> tuple[int, Readings] | None:
        """The lowest goal that some of these readings have yet to reach, and those readings."""
        short = ((value, readings & ~reached) for value, reached in self.reached.items())
        return next((each for each in short if each[1]), None)

    def game(self, reading: Reading) -> Game[Any]:
        """The best game under a reading, played by the engine."""
        one = self.space.only(reading)
        wanted = next(wanted for wanted, gained in reversed(self.plans) if gained & one)
        return self.games.game(under(self.games, wanted, reading))
