"""Mermaid Island as the prover sees it. Every game ends, so one unrolled model covers them all."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import cast

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.kit import KIT
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.state import State
from mermaid_rules.verify.island import odds, trace
from mermaid_rules.verify.island.easing import eased
from mermaid_rules.verify.island.figures import FIGURES, figures
from mermaid_rules.verify.island.model.frames import Frames
from mermaid_rules.verify.island.model.games import Model, model
from mermaid_rules.verify.island.vocabulary import CHANCE, VOCABULARY
from mermaid_rules.verify.language.evaluate import CONCRETE, evaluate
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.language.vocabulary import Frame
from mermaid_rules.verify.logic.circuit import any_of
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.theory import NO_REPLAY, OUT_OF_BUDGET, Moment, Scope, Search, Theory


class IslandTheory(Theory):
    kit = KIT
    vocabulary = VOCABULARY
    figures = FIGURES
    chance = CHANCE
    covers = Text(
        "every set-up, choice of characters, tide order, roll and legal play, to the game's end",
        "所有开局、角色组合、潮汐顺序、骰点和合法走法，直到终局",
    )

    def moments(self, game: Game[State]) -> Iterator[Moment]:
        return trace.moments(game)

    def sample(self, scope: Scope, seed: int) -> Game[State]:
        rng = Random(seed)
        game = Game(KIT.start(rng.sample(SPEC.ids("character"), scope.players), _edition(scope)))
        while not game.state.is_over:
            game = game.apply(KIT.steer(game.state, rng))
        return game

    def search(self, target: Term, scope: Scope) -> Search:
        if (easier := eased(target)) is not target:
            found = self._solve(easier, scope)
            frames = (moment.frame for moment in self.moments(found.game)) if found.game else ()
            if found.impossible or any(evaluate(target, frames, CONCRETE)):
                return found
        return self._solve(target, scope)

    def _solve(self, target: Term, scope: Scope) -> Search:
        with model(scope.players, _edition(scope)) as games:
            return self._put(target, games, scope)

    def _put(self, target: Term, games: Model, scope: Scope) -> Search:
        reading = games.assuming(scope.edition.rulings.as_dict())
        with games.circuit.scratch():
            answer = solve(any_of(Frames(games).hits(target)), reading, scope.budget)
            if answer.run is None:
                remark = None if answer.impossible else OUT_OF_BUDGET
                return Search(None, answer.impossible, obligations=(answer.script,), remark=remark)
            try:
                return Search(games.game(answer.run))
            except IllegalAction:
                return Search(remark=NO_REPLAY)

    def figure(self, scope: Scope) -> Frame:
        return Frame.of_names(figures(KIT.start(scope.players, _edition(scope))))

    def probability(self, target: Term, scope: Scope) -> Fraction:
        return odds.probability(target, KIT.start(scope.players, _edition(scope)))


def _edition(scope: Scope) -> Edition:
    return cast(Edition, scope.edition)


THEORY = IslandTheory()
