"""For one set of numbers: the fewest changed rulings that give claims the verdicts wanted.

Where a game has circuits in which the rulings are variables, one question to the solver rules out
thousands of readings. For any other game the claims are decided under one reading after another.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import reduce
from operator import and_
from typing import Any, Final, NamedTuple

from attrs import define, evolve, field, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.terms import ALWAYS, Term
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.prover import Job, decide
from mermaid_rules.workbench.editor import Circuits, tools_of
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.space import Readings, Space
from mermaid_rules.workbench.repair import readings

_MOST_QUESTIONS: Final = 200
"""The questions, or the readings tried one by one, after which a trial is left undecided."""
_YES_OR_NO: Final = ("possible", "never", "always")
_GLANCE: Final = 1 / 25
"""The share of the budget that a rough trial gives to a costly question."""


@frozen
class Goal:
    """A verdict that is wanted of a claim for one player count."""

    claim: Claim
    players: int
    verdict: str


@frozen
class Trial:
    """Some goals under an edition's numbers, to be met by changing its rulings."""

    goals: tuple[Goal, ...]
    edition: Edition[Any, Any]
    settled: tuple[str, ...]
    """The rulings that must stay as they are."""
    budget: float
    rough: bool = False
    """Whether to ask for less than the goals do. Any rulings in the outcome are then a guess."""


class Outcome(NamedTuple):
    """The rulings to change, or `None`. Unless `unknown`, it is proved that no fewer will do."""

    rulings: Mapping[str, str] | None
    unknown: bool = False


class _Undecided(Exception):
    pass


@define
class _Demand:
    """What a goal requires: that some game reaches a target, or that no game does."""

    goal: Goal
    target: Term
    reachable: bool
    met: int = 0
    """The readings under which the demand is known to be met."""


@define
class _Search:
    trial: Trial
    circuits: Circuits
    space: Space
    open: Readings
    """The readings that have not been ruled out."""
    borrowed: ExitStack
    questions: int = 0
    games: dict[object, AllGames] = field(factory=dict)

    def ask(self, demand: _Demand, among: int) -> int:
        """Find readings `among` these under which a game reaches the target, or prove none."""
        claim, players = demand.goal.claim, demand.goal.players
        edition = edition_for(claim, self.trial.edition)
        if (key := (players, edition.variants, edition.numbers)) not in self.games:
            lent = self.circuits.games(players, edition, tuple(edition.rulings.as_dict()))
            self.games[key] = self.borrowed.enter_context(lent)
        self.questions += 1
        share = _GLANCE if self.trial.rough and self.circuits.is_costly(demand.target) else 1
        found = readings.find(
            backend_of(claim.game),
            self.games[key],
            demand.target,
            self.space,
            among,
            claim.rulings,
            self.trial.budget * share,
        )
        if self.questions > _MOST_QUESTIONS or not (found.impossible or found.readings & among):
            raise _Undecided
        return found.readings

    def sift(self, demand: _Demand) -> None:
        """Rule out every reading with one question, if none reaches the target, as is usual."""
        if demand.reachable and self.open and not demand.met & self.open:
            demand.met |= self.ask(demand, self.open)
            self.open = self.open if demand.met & self.open else 0

    def narrow(self, demand: _Demand, among: int) -> int:
        """Find some of these readings that meet a demand, or else rule some of them out."""
        if not demand.met & among:
            reaching = self.ask(demand, among)
            if demand.reachable == bool(reaching):
                demand.met |= reaching or among
            else:
                self.open &= ~(reaching or among)
                self.sift(demand)
        return demand.met & among


def fewest_rulings(trial: Trial) -> Outcome:
    """The nearest reading under which every goal is met."""
    spec, centre = trial.edition.numbers.spec, trial.edition.rulings.as_dict()
    options = {
        name: (centre[name],) if name in trial.settled else tuple(spec.rulings[name].options)
        for name in reversed(centre)  # Of readings that are equally near, the first rulings stay.
    }
    space = Space(FrozenDict(options))
    found, unknown = _nearest(trial, space)
    if not found:
        return Outcome(None, unknown)
    changes = space.nearest(found, centre)
    return Outcome({name: changes[name] for name in centre if name in changes}, unknown)


def _nearest(trial: Trial, space: Space) -> tuple[Readings, bool]:
    """Readings that meet every goal, if any are found; and whether a nearer one is undecided."""
    if circuits := tools_of(definition_under(trial.edition)).circuits():
        with suppress(NotDerivable), ExitStack() as borrowed:  # An author's rule may be any Python.
            return _all_at_once(_Search(trial, circuits, space, space.all, borrowed))
    return _one_by_one(trial, space)


def _one_by_one(trial: Trial, space: Space) -> tuple[Readings, bool]:
    """Decide the claims under each reading, from the nearest outwards."""
    goals = [each for goal in trial.goals for each in (goal, *_not_vacuous(goal))]
    unknown, tried = False, 0
    for shell in space.shells(space.all, trial.edition.rulings.as_dict()):
        nearer_unknown = unknown
        while shell:
            if (tried := tried + 1) > _MOST_QUESTIONS:
                return 0, True
            reading = space.first(shell)
            edition, shell = trial.edition.changed(reading), shell & ~space.only(reading)
            met: bool | None = True
            for goal in goals:
                if (verdict := _is_met(goal, edition, trial.budget)) is not True:
                    met = verdict
                if met is False:
                    break
            if met:
                return space.only(reading), nearer_unknown
            unknown |= met is None
    return 0, unknown


def _is_met(goal: Goal, edition: Edition[Any, Any], budget: float) -> bool | None:
    """Whether a goal has its verdict under an edition; `None` if the claim is not decided."""
    edition = edition_for(goal.claim, edition)
    verdict = decide(Job(goal.claim, Scope(goal.players, edition, budget))).verdict
    return verdict == goal.verdict if verdict in ("proved", "refuted") else None


def _not_vacuous(goal: Goal) -> Iterator[Goal]:
    """To make a claim's `given` impossible is no repair, so some game must still meet it."""
    claim = goal.claim
    if claim.given and claim.kind in _YES_OR_NO and not _wants_a_game(goal):
        yield Goal(evolve(claim, kind="possible", term=ALWAYS), goal.players, "proved")


def _wants_a_game(goal: Goal) -> bool:
    return (goal.claim.kind == "possible") == (goal.verdict == "proved")


def _all_at_once(search: _Search) -> tuple[Readings, bool]:
    """Take the nearest readings that are still open, until some meet every demand."""
    trial = search.trial
    demands = [demand for goal in trial.goals for demand in _demands(goal)]
    for demand in demands:
        if trial.rough and demand.reachable:
            demand.target = search.circuits.relaxed(demand.target)
    try:
        for goal in trial.goals:
            if goal.claim.kind in ("holds", "probability"):
                search.open = _without_play(goal, search)
        for demand in demands if trial.rough else demands[:1]:
            search.sift(demand)
        if trial.rough:  # The smallest game makes a good enough guess.
            demands = [each for each in demands if each.goal.players == trial.goals[0].players]
        for shell in search.space.shells(search.open, trial.edition.rulings.as_dict()):
            while among := shell & search.open:
                for demand in demands:
                    if not (among := search.narrow(demand, among)):
                        break
                else:
                    return among, False
    except (_Undecided, TooLarge):
        met = reduce(and_, (demand.met for demand in demands), search.open) if demands else 0
        return met, True
    return 0, False


def _demands(goal: Goal) -> Iterator[_Demand]:
    claim = goal.claim
    if claim.kind in _YES_OR_NO:
        yield _Demand(goal, claim.target(), _wants_a_game(goal))
        yield from (_Demand(goal, each.claim.target(), True) for each in _not_vacuous(goal))
    elif claim.is_extreme:
        # A minimum is held as the maximum of its negation, which turns its bounds round.
        below, above = ("at_least", "at_most")[:: claim.reported(1)]
        bounds = {key: claim.reported(int(figure)) for key, figure in claim.bounds.items()}
        least = max((bounds[key] for key in (below, "equals") if key in bounds), default=None)
        yield _Demand(goal, claim.target(least), True)
        for most in {bounds[key] for key in (above, "equals") if key in bounds}:
            yield _Demand(goal, claim.target(most + 1), False)


def _without_play(goal: Goal, search: _Search) -> Readings:
    """The open readings that meet a goal about components or chances, which takes no solver."""
    claim, budget, met = goal.claim, search.trial.budget, 0
    edition = edition_for(claim, search.trial.edition)
    pinned = Space(FrozenDict(search.space.options | {k: (v,) for k, v in claim.rulings.items()}))

    def verdict(watched: Edition[Any, Any]) -> str:
        return decide(Job(claim, Scope(goal.players, watched, budget))).verdict

    for found, alike in branches(pinned, pinned.all, edition, verdict):
        if found == "unknown":
            raise _Undecided
        for condition in pinned.conditions(alike) if found == goal.verdict else ():
            met |= search.space.where(condition)
    return met & search.open
