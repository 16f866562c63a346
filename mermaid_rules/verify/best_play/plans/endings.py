"""A short cut for a target that must be true at the game's end, such as `over and p.score >= 1`.

Few rounds can never settle it, and many take too long to search. But what secures the rest of the
target early often keeps it to the end, and what denies the rest denies it all. Either is only a
guess, until it is checked against the whole target.
"""

from contextlib import suppress
from typing import Final

from attrs import evolve

from mermaid_rules.language.terms import Term
from mermaid_rules.verify.best_play.plans.countering import Beaten, beaten_by
from mermaid_rules.verify.best_play.plans.support import Support
from mermaid_rules.verify.best_play.plans.synthesis import Proved, Synthesis
from mermaid_rules.verify.best_play.plans.tree import GiveUp, Tree

SHARE: Final = 1 / 3
"""Of the budget, what the rest of the target gets."""
SLACK: Final = 2
"""By how many rounds the longest game may exceed the longest that was sampled."""


def by_the_rest(tree: Tree, support: Support, synthesis: Synthesis) -> Proved | Beaten | None:
    """What settles the target without its `over`, if that settles the target too."""
    parts = tree.target.conjuncts()
    rest = tuple(part for part in parts if (part.operation, part.label) != ("name", "over"))
    if not rest or len(rest) == len(parts):
        return None
    scope = evolve(tree.scope, budget=tree.scope.budget * SHARE)
    with suppress(GiveUp):
        found = Synthesis(Tree(tree.backend, scope, Term("and", rest), tree.seat), support).run()
        if isinstance(found, Proved):
            horizons = range(synthesis.longest, synthesis.longest + SLACK + 1)
            return next(filter(None, (synthesis.proof(found.plan, n) for n in horizons)), None)
        first, *later = found.opening.line()
        opening = tree.node(first.state, [node.action for node in later])
        return beaten_by(tree, opening, found.moves(tree.seat), found.last_round)
    return None
