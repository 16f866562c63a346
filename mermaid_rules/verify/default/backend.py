"""Decides claims about an author's game, with no more code from the author."""

from random import Random
from typing import Any, Final

from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.game import Game
from mermaid_rules.verify.backend import Backend, Method, Scope, Search
from mermaid_rules.verify.default.vocabulary import number_names, vocabulary_of
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.language.vocabulary import NUMBER, Frame, Name, Vocabulary

LONGEST_SAMPLE: Final = 1000
"""A random game is cut off after so many steps."""


class DefaultBackend(Backend):
    """All that the prover needs, worked out from a definition."""

    methods = ("unrolling",)
    covers = Text("every legal play and every outcome of chance", "所有合法走法和所有随机结果")

    def __init__(self, definition: Definition[Any]) -> None:
        super().__init__(definition)
        self.vocabulary = vocabulary_of(definition)
        players = Name(NUMBER, Text("how many play", "游戏人数"))
        self.figures = Vocabulary({"players": players} | number_names(definition), {})

    def sample(self, scope: Scope, seed: int) -> Game[Any]:
        rng, played = Random(seed), list[Action]()
        state = start = self.definition.start(scope.players, scope.edition)
        while state.legal_actions() and len(played) < LONGEST_SAMPLE:
            played.append(self.definition.steer(state, rng))
            state = state.apply(played[-1])
        return Game(start, played)

    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        raise NotDerivable("a game from outside the package")

    def figure(self, scope: Scope) -> Frame:
        numbers = {name: getattr(scope.edition.numbers, name) for name in self.figures.names}
        return Frame.of_names(numbers | {"players": scope.players})
