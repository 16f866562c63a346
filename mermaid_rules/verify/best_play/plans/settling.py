"""The verdict on a `can_force` claim, by a plan or a counter-plan."""

from typing import Any

from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify.backend import NO_REPLAY, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.plans import accounts
from mermaid_rules.verify.best_play.plans.countering import Beaten, simplified
from mermaid_rules.verify.best_play.plans.endings import by_the_rest
from mermaid_rules.verify.best_play.plans.storing import recalled
from mermaid_rules.verify.best_play.plans.support import Support, support_of
from mermaid_rules.verify.best_play.plans.synthesis import Proved, Synthesis
from mermaid_rules.verify.best_play.plans.tree import GiveUp, Tree
from mermaid_rules.verify.claims import Claim, Verdict
from mermaid_rules.verify.derive.values import is_hashable
from mermaid_rules.verify.results import Grounds, Result
from mermaid_rules.verify.witness import from_record, samples


def settle(claim: Claim, scope: Scope, fresh: bool = False) -> Result | None:
    """`proved` with a plan and its obligations, `refuted` with a counter-plan, or `unknown`.

    It is `None` for a claim, or a game, that this way of deciding does not apply to. Unless
    `fresh`, a shipped claim's stored plan or counter-plan is tried first.
    """
    if claim.kind != "can_force" or claim.seat is None or claim.any_components:
        return None
    backend = backend_of(claim.game)
    if not all(is_hashable(played.game.actions) for played in samples(backend, scope)):
        return None
    try:
        tree = Tree(backend, scope, claim.showing(), claim.seat)
        support = support_of(backend, scope)
        synthesis = Synthesis(tree, support)
        found = recalled(claim, tree, synthesis) if claim.is_shipped and not fresh else None
        found = found or by_the_rest(tree, support, synthesis) or synthesis.run()
        if isinstance(found, Proved):
            account = accounts.of_plan(tree, support, found.plan, found.horizon)
            more = {"method": "unrolling", "account": account, "obligations": found.obligations}
            return _result(claim, scope, "proved", "unsat", **more)
        more = _countered(tree, support, simplified(tree, found))
        return _result(claim, scope, "refuted", "search", **more)
    except GiveUp as error:
        return _result(claim, scope, "unknown", "none", remark=error.why)


def _countered(tree: Tree, support: Support, found: Beaten) -> dict[str, Any]:
    """The witness is the seat's best-scoring try. It must fail again when read from its record."""
    best = max(found.defeat.ends(), key=lambda end: end.state.scores()[tree.seat])
    record = best.game().dumps()
    played = from_record(tree.backend, parse_toml(record, "witness"), tree.scope)
    if played is None or any(played.values(tree.target, tree.seat)):
        raise GiveUp(NO_REPLAY)
    account = accounts.of_counter_plan(tree, support, found)
    return {"method": "search", "account": account, "witness": record, "seat": tree.seat}


def _result(claim: Claim, scope: Scope, verdict: Verdict, grounds: Grounds, **more: Any) -> Result:
    return Result(claim, scope.players, scope.edition, verdict, grounds, start=scope.origin, **more)
