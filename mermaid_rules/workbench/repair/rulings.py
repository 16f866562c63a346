"""For one set of numbers: the fewest changed rulings that give claims the verdicts wanted."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from itertools import product
from operator import and_
from typing import Any, Final, NamedTuple

from attrs import define, evolve, field, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.verify.backend import ENGINE
from mermaid_rules.island.verify.relaxation import is_costly, relaxed
from mermaid_rules.island.verify.vocabulary import VOCABULARY
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.language.parser import BARE
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.prover import Job, decide
from mermaid_rules.workbench.repair import readings

_MOST_QUESTIONS: Final = 200
_GLANCE: Final = 1 / 25
"""The share of the budget that a rough trial gives to a question about points."""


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
    """That some game reach a target, or that none do."""

    goal: Goal
    target: Term
    reachable: bool
    met: int = 0
    """The readings under which the demand is known to be met."""


@define
class _Search:
    trial: Trial
    open: int
    """The readings that have not been ruled out."""
    questions: int = 0
    model: Any = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.model = cache(partial(_model, self.trial.edition))

    def ask(self, demand: _Demand, among: int) -> int:
        """Readings that reach the target, some of them `among` these; or none, which is proved."""
        claim = demand.goal.claim
        self.questions += 1
        games = self.model(demand.goal.players, claim.variants)
        share = _GLANCE if self.trial.rough and is_costly(demand.target) else 1
        found = readings.find(games, demand.target, among, claim.rulings, self.trial.budget * share)
        if self.questions > _MOST_QUESTIONS or not (found.impossible or found.readings & among):
            raise _Undecided
        return found.readings

    def sift(self, demand: _Demand) -> None:
        """Most numbers fail under every reading, and one question shows it."""
        if demand.reachable and self.open and not demand.met & self.open:
            demand.met |= self.ask(demand, self.open)
            self.open = self.open if demand.met & self.open else 0

    def narrow(self, demand: _Demand, among: int) -> int:
        """Some of these readings that meet a demand. If it gives none, it has ruled some out."""
        if not demand.met & among:
            reaching = self.ask(demand, among)
            if demand.reachable == bool(reaching):
                demand.met |= reaching or among
            else:
                self.open &= ~(reaching or among)
                self.sift(demand)
        return demand.met & among


def fewest_rulings(trial: Trial) -> Outcome:
    """Take the nearest readings that are still open, until some meet every demand."""
    centre = trial.edition.rulings.as_dict()
    shells = readings.shells(centre)
    search = _Search(trial, readings.agreeing({name: centre[name] for name in trial.settled}))
    demands = [demand for goal in trial.goals for demand in _demands(goal)]
    demands = [_relaxed(demand) for demand in demands] if trial.rough else demands

    def nearest(among: int) -> dict[str, str] | None:
        chosen = next((readings.first(among & shell) for shell in shells if among & shell), None)
        return chosen and {name: new for name, new in chosen.items() if new != centre[name]}

    try:
        for goal in trial.goals:
            if goal.claim.kind in ("holds", "probability"):
                search.open &= _without_play(goal, trial)
        for demand in demands if trial.rough else demands[:1]:
            search.sift(demand)
        if trial.rough:  # The smallest game makes a good enough guess.
            demands = [each for each in demands if each.goal.players == trial.goals[0].players]
        for shell in shells:
            while among := shell & search.open:
                for demand in demands:
                    if not (among := search.narrow(demand, among)):
                        break
                else:
                    return Outcome(nearest(among))
    except (_Undecided, TooLarge):
        met = reduce(and_, (demand.met for demand in demands), search.open) if demands else 0
        return Outcome(nearest(met), unknown=True)
    return Outcome(None)


def _relaxed(demand: _Demand) -> _Demand:
    """A demand that this one implies."""
    return evolve(demand, target=relaxed(demand.target)) if demand.reachable else demand


def _model(edition: Edition[Any, Any], players: int, variants: Sequence[str]) -> AllGames:
    return AllGames(
        ENGINE, VOCABULARY, players, edition.changed(variants=variants), tuple(SPEC.rulings)
    )


def _demands(goal: Goal) -> Iterator[_Demand]:
    claim = goal.claim
    if claim.kind in ("possible", "never", "always"):
        reachable = (claim.kind == "possible") == (goal.verdict == "proved")
        yield _Demand(goal, claim.target(), reachable)
        if claim.given and not reachable:  # To make its `given` impossible is no repair.
            yield _Demand(goal, claim.condition.for_some(BARE), True)
    elif claim.is_extreme:
        # A minimum is held as the maximum of its negation, which turns its bounds round.
        below, above = ("at_least", "at_most")[:: claim.reported(1)]
        bounds = {key: claim.reported(int(figure)) for key, figure in claim.bounds.items()}
        least = max((bounds[key] for key in (below, "equals") if key in bounds), default=None)
        yield _Demand(goal, claim.target(least), True)
        for most in {bounds[key] for key in (above, "equals") if key in bounds}:
            yield _Demand(goal, claim.target(most + 1), False)


def _without_play(goal: Goal, trial: Trial) -> int:
    """The readings that meet a goal about components or tides. Only the game's length can tell."""
    names, met = SPEC.rules["end.rounds"].rulings, 0
    for options in product(*(SPEC.rulings[name].options for name in names)):
        rulings = dict(zip(names, options, strict=True))
        edition = edition_for(goal.claim, trial.edition.changed(rulings))
        verdict = decide(Job(goal.claim, Scope(goal.players, edition, trial.budget))).verdict
        if verdict == "unknown":
            raise _Undecided
        met |= readings.agreeing(rulings) if verdict == goal.verdict else 0
    return met
