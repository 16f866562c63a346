"""Decides one claim for one player count.

Every kind of claim about play comes down to one question: is there a game in which a target is
true at the end of some round? Yes takes a game that the engine has replayed. No takes a proof:
an `unsat`, or a search that has seen every state. Anything less is `unknown`, or `bounded`.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text, sentences
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import ALWAYS, Term
from mermaid_rules.verify.applying import narrowed
from mermaid_rules.verify.backend import BRIEF, NO_REPLAY, TOO_LARGE, Probe, Scope, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play import deciding as best_play
from mermaid_rules.verify.claims import BEST_PLAY, SAMPLED, Claim, Verdict
from mermaid_rules.verify.improving.choosing import different, improved
from mermaid_rules.verify.ledger import witness_path
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver_process import SolverLost
from mermaid_rules.verify.results import Grounds, Result
from mermaid_rules.verify.sampling import deciding as sampling
from mermaid_rules.verify.search.watching import Goal
from mermaid_rules.verify.stored import stored_length
from mermaid_rules.verify.witness import (
    Witness,
    best_witness,
    play,
    read_back,
    samples,
    witness_in,
)

_VACUOUS = Text(
    "Its `given` never holds, so the verdict says nothing about any game.",
    "它的前提从不成立，所以这个结论没有涉及任何对局。",
)
_PERHAPS_VACUOUS = Text(
    "No game was found in which its `given` holds.", "没有找到使它的前提成立的对局。"
)
_BEST_FOUND = Text("The best found is {n}.", "已找到的最佳值是 {n}。")
_NONE_ABOVE = Text("It is proved to be at most {n}.", "已证明它不超过 {n}。")
_NONE_BELOW = Text("It is proved to be at least {n}.", "已证明它不低于 {n}。")
_IN_THE_RECORD = Text(
    "The record itself shows it, at the end of {unit} {n}.",
    "记录本身在第 {n} {unit}结束时就已如此。",
)
_PROBES = (8, 32, 128, 512)
"""How far beyond the best found a limit is sought, when an extreme is not settled."""


@frozen
class Job:
    """One claim to decide."""

    claim: Claim
    scope: Scope
    fresh: bool = False
    """Whether to leave stored witnesses aside."""
    export: bool = False
    """Whether to keep the proof obligations."""
    examples: int = 0
    """How many witnesses a person is to read. With none, the first that is found will do."""


def decide(job: Job) -> Result:
    """The verdict on a job. A claim's own record counts, whatever the job's scope."""
    if job.claim.start:
        job = evolve(job, scope=evolve(job.scope, origin=job.claim.start))
    if (origin := job.scope.origin) is None:
        return _decide(job)
    result = _decide(evolve(job, claim=evolve(job.claim, any_components=False)))
    return evolve(result, claim=narrowed(job.claim, origin), start=origin)


def _decide(job: Job) -> Result:
    claim, scope = job.claim, job.scope
    game = backend_of(claim.game)
    try:
        if claim.kind in SAMPLED:
            return sampling.decide(claim, scope)
        if claim.kind in BEST_PLAY:
            result = best_play.decide(claim, scope, job.fresh)
            return result if job.export else evolve(result, obligations=())
        if claim.kind == "holds":
            holds, _ = advance(claim.term, game.figure(scope), {}, CONCRETE)
            return _result(job, _verdict(holds), "arithmetic")
        if claim.kind == "probability":
            chance = game.probability(claim.term, scope)
            return _result(job, _verdict(claim.admits(chance)), "enumeration", value=chance)
        return _maximum(job) if claim.is_extreme else _reachable(job)
    except TooLarge:
        return _result(job, "unknown", "none", remark=TOO_LARGE)
    except SolverLost as error:
        return _result(job, "unknown", "none", remark=error.message)


def _reachable(job: Job) -> Result:
    witness, search = _first(job)
    if witness:
        return _shown(job, _verdict(job.claim.kind == "possible"), "witness", witness, search)
    if not search.impossible:
        return _undecided(job, search)
    result = _result(job, _verdict(job.claim.kind != "possible"), _proof(search), search)
    return evolve(result, warnings=vacuity(job))


def _maximum(job: Job) -> Result:
    """A maximum is a witness at n and a proof at n + 1. Strides double, then halve."""
    best, source = _first(job)
    if best is None and source.impossible:
        return evolve(_result(job, "refuted", _proof(source), source), warnings=(_VACUOUS,))
    if best is None:
        return _undecided(job, source)
    ceiling: int | None = None
    stride, proof = 1, Search()
    cautious = False  # Once a stride goes undecided, only the next value up is asked about.
    while True:
        assert best.value is not None
        least = best.value + 1
        if ceiling == least:
            verdict = _verdict(job.claim.admits(job.claim.reported(best.value)))
            if proof.method == "search" != source.method:  # It has seen a shortest game too.
                shortest, _ = _ask(_by_search(job, 1), best.value)
                if shortest is None or shortest.value != best.value:
                    return _undecided(job, Search(remark=NO_REPLAY))
                return _shown(job, verdict, "both", shortest, proof)
            return _shown(job, verdict, "both", best, proof)
        aim = best.value + stride if ceiling is None else (least + ceiling) // 2
        aim = least if cautious else aim
        better, search = _ask(job, aim)
        if better and ceiling is not None and (better.value or 0) >= ceiling:
            return _undecided(job, Search(remark=NO_REPLAY))
        if better:
            best, source, stride = better, search, stride * 2
        elif search.impossible:
            ceiling, proof = aim, search
        elif aim > least:
            cautious = True
        else:
            return _unsettled(job, best, source, ceiling, search)


def _unsettled(
    job: Job, best: Witness, source: Search, ceiling: int | None, search: Search
) -> Result:
    """An extreme of which the next value is undecided: the best found, and how far it may go."""
    claim, found = job.claim, best.value or 0
    if not claim.is_passed_by(found) and ceiling is None:
        aims = (found + gap for gap in _PROBES)
        ceiling = next((aim for aim in aims if _ask(job, aim)[1].impossible), None)
    ends = claim.reported(found), None if ceiling is None else claim.reported(ceiling - 1)
    said = [search.remark, _BEST_FOUND.format(n=ends[0])]
    if ends[1] is not None:
        said.append((_NONE_BELOW if claim.kind == "minimum" else _NONE_ABOVE).format(n=ends[1]))
    remark = sentences(said)
    if claim.is_passed_by(found):  # It is false, though its value is not known.
        shown = _shown(job, "refuted", "witness", best, evolve(source, remark=remark))
        return evolve(shown, value=None)
    bounds = ends[::-1] if claim.kind == "minimum" else ends
    return evolve(_undecided(job, evolve(search, remark=remark)), bounds=bounds)


def _first(job: Job) -> tuple[Witness | None, Search]:
    """Any witness, the cheapest way. A brief search comes before luck: its game is shortest."""
    if job.scope.method:
        return _ask(job)
    briefly: tuple[Witness | None, Search] = None, Search()
    if backend_of(job.claim.game).searches_first:
        briefly = _ask(_by_search(job, BRIEF))
        if briefly[1].impossible or (briefly[0] and not job.claim.is_extreme):
            return briefly
    found, lucky = briefly[0], at_hand(job)
    if lucky and (found is None or (lucky.value or 0) > (found.value or 0)):
        return lucky, Search()
    return briefly if found else _ask(job)


def _by_search(job: Job, share: float) -> Job:
    return evolve(job, scope=evolve(job.scope, method="search", budget=job.scope.budget * share))


def at_hand(job: Job) -> Witness | None:
    """A witness that takes no solver: the stored one, replayed, or else a random game."""
    claim, scope = job.claim, job.scope
    game = backend_of(claim.game)
    found = None
    if not job.fresh and claim.is_shipped:
        with suppress(BadInput):  # Most claims have none.
            found = witness_in(claim, load_toml(witness_path(claim, scope.players)), scope)
    return found or best_witness(claim, samples(game, scope), scope.players, scope.origin)


def _ask(job: Job, at_least: int | None = None) -> tuple[Witness | None, Search]:
    """Put the claim's target to the backend, and replay any game that comes back."""
    claim, game = job.claim, backend_of(job.claim.game)
    scope = evolve(job.scope, any_components=claim.any_components)
    probe = Probe(_greatest(claim.condition, claim.term), at_least) if claim.is_extreme else None
    search = game.search(claim.target(at_least), scope, probe)
    if search.game is None:
        return None, search
    witness = best_witness(job.claim, [play(game, search.game)], scope.players, scope.origin)
    if witness and (at_least is None or (witness.value or 0) >= at_least):
        return evolve(witness, is_shortest=search.method == "search"), search  # Breadth first.
    return None, Search(remark=NO_REPLAY)


@lru_cache(maxsize=16)
def _greatest(condition: Term, term: Term) -> Goal:
    """An extreme as a search's goal. It is the same object for each probe, so one pass serves."""
    is_personal = condition.mentions(BARE) or term.mentions(BARE)
    value = Term("max", (condition, term), BARE) if is_personal else term
    return Goal(condition.for_some(BARE), value)


def vacuity(job: Job) -> tuple[Text, ...]:
    """A warning, unless the claim has no `given` or a game is found in which it holds."""
    if job.claim.given is None:
        return ()
    probe = evolve(job, claim=evolve(job.claim, kind="possible", term=ALWAYS))
    if at_hand(probe):
        return ()
    witness, search = _ask(probe)
    return () if witness else (_VACUOUS if search.impossible else _PERHAPS_VACUOUS,)


def _shown(
    job: Job, verdict: Verdict, grounds: Grounds, witness: Witness, proof: Search | None = None
) -> Result:
    """A result with its witness, which must make its point again when read back from its record."""
    game = backend_of(job.claim.game)
    if (read := read_back(job.claim, witness, job.scope)) is None:
        return _undecided(job, Search(remark=NO_REPLAY))
    (record, again), *others = _worth_reading(job, *read)
    value = None if again.value is None else job.claim.reported(again.value)
    if (past := game.past(job.scope)) and again.rounds <= past.rounds:
        shown = _IN_THE_RECORD.format(unit=game.definition.unit, n=again.rounds)
        said = sentences([proof.remark if proof else None, shown])
        proof = evolve(proof or Search(), remark=said)
    result = _result(job, verdict, grounds, proof, value=value, witness=record, seat=again.seat)
    more = tuple(other for other, _ in others)
    return evolve(result, rounds=again.rounds, shortest=again.is_shortest, others=more)


def _worth_reading(job: Job, record: str, witness: Witness) -> list[tuple[str, Witness]]:
    """As many witnesses as the job asks for, each with its record. The verdict rests on `witness`.

    A stored one has been improved already.
    """
    claim, scope = job.claim, job.scope
    stored = None if job.fresh else stored_length(claim, scope, record)
    if stored is not None:
        witness = evolve(witness, is_shortest=stored)
    elif job.examples:
        better = improved(claim, witness, scope)
        record, witness = read_back(claim, better, scope) or (record, witness)
    more = different(claim, witness, scope, job.examples - 1) if job.examples > 1 else []
    return [(record, witness), *filter(None, (read_back(claim, each, scope) for each in more))]


def _undecided(job: Job, search: Search) -> Result:
    verdict: Verdict = "unknown" if search.depth is None else "bounded"
    return _result(job, verdict, "none", search, depth=search.depth)


def _proof(search: Search) -> Grounds:
    return "search" if search.method == "search" else "unsat"


def _verdict(true: bool) -> Verdict:
    return "proved" if true else "refuted"


def _result(
    job: Job, verdict: Verdict, grounds: Grounds, search: Search | None = None, **more: Any
) -> Result:
    if search:
        obligations = search.obligations if job.export else ()
        more |= {"remark": search.remark, "method": search.method, "obligations": obligations}
    return Result(job.claim, job.scope.players, job.scope.edition, verdict, grounds, **more)
