"""Abandon Ship as the prover sees it. A game can go on for ever, so proofs are by induction."""

from random import Random
from typing import Any

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.game import Game
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify import hunt, search
from mermaid_rules.ship.verify.figures import FIGURES, figures
from mermaid_rules.ship.verify.layout import cycle_of
from mermaid_rules.ship.verify.plans import ShipSupport
from mermaid_rules.ship.verify.shortcuts import ShipShortcuts
from mermaid_rules.verify.backend import Backend, Method, Scope, Search
from mermaid_rules.verify.best_play.shortcuts import Reads, Shortcuts
from mermaid_rules.verify.derive import induction

_OTHERS = Text(
    "any die faces, sinking tokens, cheese values and missions that a house-rule file can hold",
    "自定规则文件所能写出的任何骰面、水位标志、起司分值和任务",
)


class ShipBackend(Backend):
    methods = ("induction",)
    figures = FIGURES
    other_components = _OTHERS
    covers = Text(
        "every deal, token order, roll and legal play, in games of any length; "
        '"any component set" means {others}',
        "所有发牌、标志顺序、骰点和合法走法，对局长度不限；“任何配件”指{others}",
    ).format(others=_OTHERS)

    def __init__(self, definition: Definition[Any]) -> None:
        super().__init__(definition)
        self.vocabulary = definition.claim_vocabulary

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        return induction.breach(cycle_of(scope), invariant, scope.budget)

    def shortcuts(self, reads: Reads, scope: Scope) -> Shortcuts | None:
        """A derived game's rules and names may read a secret, and `idle` compares whole states."""
        is_safe = self.definition.is_shipped and "idle" not in reads.names
        return ShipShortcuts(reads, scope.players) if is_safe else None

    def sample(self, scope: Scope, seed: int) -> Game[State]:
        rng, opening = Random(seed), self.opening(scope)
        state, played = opening.state, list(opening.actions)
        for _ in range(hunt.LONGEST):
            if not state.legal_actions():
                break
            actions, _, state = hunt.steered_turn(state, rng)
            played += actions
        return Game(opening.start, played)

    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        return search.search(target, scope)

    def plan_support(self, scope: Scope) -> ShipSupport:
        return ShipSupport()

    def figure(self, scope: Scope) -> Frame:
        return Frame.of_names(figures(scope.edition.numbers))
