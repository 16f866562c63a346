"""What the prover says of a game: read from `proofs/` for one of ours, or else decided now."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from sphinx.util import logging

from mermaid_rules.adapters.sphinx.site.settings import Listed, Settings
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.define import Definition
from mermaid_rules.define.spec import declared
from mermaid_rules.runtime.workers import sweep, workers
from mermaid_rules.verify import checking, ledger, theorems
from mermaid_rules.verify.applying import Skipped
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import stored_results, verdicts_path
from mermaid_rules.workbench.readings import matrix
from mermaid_rules.workbench.readings.divergence import Divergence, divergences
from mermaid_rules.workbench.readings.rows import Row
from mermaid_rules.workbench.readings.stored import stored_divergences, stored_rows


class Findings(NamedTuple):
    edition: Edition[Any, Any]
    """The edition that they are about."""
    is_stored: bool
    results: Sequence[Result]
    skipped: Sequence[Skipped]
    rows: Sequence[Row]
    divergences: dict[tuple[str, str], list[Divergence]]
    """By ruling and option: how it differs from the edition's own, for some player counts."""
    theorems: Sequence[theorems.Theorem]


def findings_of(listed: Listed, settings: Settings) -> Findings:
    """Nothing that is decided here is kept for another build, so none of it can be out of date."""
    game = listed.definition
    if game.is_shipped and not listed.house:
        return _stored(game)
    terms, budget = Terms(house=listed.house), settings.budget
    edition, claims = game.edition(terms), ledger.shipped_claims(game.name)
    jobs = checking.plan(claims, terms, None, budget)
    tasks = matrix.plan(claims, terms, None, budget) if game.spec.rulings else []
    names = [each.name for each in game.invariants]
    prove = partial(theorems.attempt, game.name, names=names, edition=edition)
    logging.getLogger(__name__).info("deciding the claims of %s", game.name)
    with workers(settings.workers) as pool:
        return Findings(
            edition,
            False,
            checking.run(jobs, pool, among=claims),
            checking.left_out(claims, terms, None),
            matrix.run(tasks, pool),
            _divergences(game, edition, budget, pool),
            [t for each in sweep(prove, game.counts(edition) if names else (), pool) for t in each],
        )


def _stored(game: Definition[Any]) -> Findings:
    name = game.name
    return Findings(
        game.standard(),
        True,
        stored_results(name) if verdicts_path(name).is_file() else (),
        (),
        stored_rows(name),
        {(each.ruling, each.option): [each.divergence] for each in stored_divergences(name)},
        theorems.stored_theorems(name),
    )


def _divergences(
    game: Definition[Any], edition: Edition[Any, Any], budget: float, pool: Executor
) -> dict[tuple[str, str], list[Divergence]]:
    """Only for the author's own rulings: those that a derived game inherits would take long."""
    choices = [
        (name, option)
        for name, ruling in declared(game.rulings)
        for option in ruling.options
        if option != edition.rulings.as_dict()[name]
    ]
    pairs = [(edition, edition.changed({name: option})) for name, option in choices]
    return dict(zip(choices, divergences(pairs, None, budget, pool), strict=True))
