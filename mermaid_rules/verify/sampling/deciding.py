"""Decides `frequency` and `average` claims, by reading them on seeded games."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

from mermaid_rules.core.games import definition_of
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.policies.naming import by_seat
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.sampling.accounts import account
from mermaid_rules.verify.sampling.figures import Figure
from mermaid_rules.verify.sampling.reading import outcomes
from mermaid_rules.verify.sampling.samples import Sample, tallies, usual_games


def decide(claim: Claim, scope: Scope) -> Result:
    """A claim's figure. The verdict is always `sampled`."""
    return decide_together([(claim, scope)])[0]


def decide_together(
    questions: Sequence[tuple[Claim, Scope]],
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """As `decide` for each, with the same results. Claims about the same games share them."""
    asked = [(claim, _sample(claim, scope)) for claim, scope in questions]
    sharing: dict[Sample, list[Claim]] = {}
    for claim, sample in dict.fromkeys(asked):
        sharing.setdefault(sample, []).append(claim)
    work = [(sample, partial(outcomes, claims)) for sample, claims in sharing.items()]
    counted = dict(zip(sharing, tallies(work, executor, progress), strict=True))
    results = []
    for claim, sample in asked:
        place = sharing[sample].index(claim)
        own = {outcome: games for (at, outcome), games in counted[sample].items() if at == place}
        results.append(_result(Figure(claim, sample, own)))
    return results


def _sample(claim: Claim, scope: Scope) -> Sample:
    policies = by_seat(claim.policies, scope.players)
    games = claim.games or usual_games(definition_of(claim.game), policies)
    return Sample(scope.edition, policies, games, claim.seed, origin=claim.start or scope.origin)


def _result(figure: Figure) -> Result:
    sample, found = figure.sample, figure.estimate
    return Result(
        figure.claim,
        len(sample.policies),
        sample.edition,
        "sampled",
        "sample",
        value=found.value if found else None,
        interval=(found.low, found.high) if found else None,
        support=figure.support,
        account=account(figure),
        start=sample.origin,
    )
