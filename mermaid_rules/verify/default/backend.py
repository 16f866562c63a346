"""Decides claims about an author's game, with no more code from the author."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property, partial
from itertools import islice, product
from random import Random
from typing import Any, Final, TypeVar

from attrs import evolve

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.define.vocabulary import number_names
from mermaid_rules.game import Game
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import NUMBER, Frame, Name, Vocabulary
from mermaid_rules.runtime.lending import Lender
from mermaid_rules.verify.backend import TOO_LARGE, Backend, Earliest, Method, Scope, Search
from mermaid_rules.verify.default.inductive import Inductive
from mermaid_rules.verify.default.unrolled import Unrolled
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.subset import NotDerivable

T = TypeVar("T")
R = TypeVar("R")

LONGEST_SAMPLE: Final = 1000
"""A random game is cut off after so many steps."""
SAMPLES: Final = 8
"""The random games from which a game's length and its states are first judged."""
MOST_READINGS: Final = 16
"""An invariant is proved under each reading in turn, if there are no more than this."""

_MANY_READINGS: Final = Text(
    "The rulings have too many readings to prove it under each.", "裁定的组合太多，无法逐一证明。"
)
_UNROLLED: Final[Lender[Unrolled]] = Lender(2)
_INDUCTIVE: Final[Lender[Inductive]] = Lender(4)


class DefaultBackend(Backend):
    """All that the prover needs, worked out from a definition. None of it is kept on disk."""

    searches_first = True
    covers = Text("every legal play and every outcome of chance", "所有合法走法和所有随机结果")

    def __init__(self, definition: Definition[Any]) -> None:
        super().__init__(definition)
        self.vocabulary = definition.claim_vocabulary
        players = Name(NUMBER, Text("how many play", "游戏人数"), called=("人数",))
        self.figures = Vocabulary({"players": players} | number_names(definition), {})

    @cached_property
    def methods(self) -> tuple[Method, ...]:  # type: ignore[override]
        """Unrolling suits a game that always takes about as long, and induction any other."""
        edition = self.definition.standard()
        games = self._samples(Scope(self.definition.counts(edition)[0], edition, 0))
        rounds = [sum(1 for _ in self.moments(game)) for game in games]
        is_short = max(rounds) <= min(64, min(rounds) * 3 // 2 + 2)
        return ("unrolling", "induction") if is_short else ("induction", "unrolling")

    def sample(self, scope: Scope, seed: int) -> Game[Any]:
        rng, played = Random(seed), list[Action]()
        opening = self.opening(scope)
        state = opening.state
        while state.legal_actions() and len(played) < LONGEST_SAMPLE:
            played.append(self.definition.steer(state, rng))
            state = state.apply(played[-1])
        return Game(opening.start, (*opening.actions, *played))

    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        if method == "induction":
            return _using(self._inductive(scope), lambda each: each.search(target))
        return _using(self._unrolled(scope), lambda each: each.search(target, scope.budget))

    def earliest(self, target: Term, rounds: int, scope: Scope) -> Earliest:
        return _using(self._unrolled(scope), lambda it: it.earliest(target, rounds, scope.budget))

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        rulings = scope.edition.numbers.spec.rulings
        readings = list(islice(product(*[r.options for r in rulings.values()]), MOST_READINGS + 1))
        if len(readings) > MOST_READINGS:
            return Search(remark=_MANY_READINGS)
        scripts = list[str]()
        for reading in readings:
            edition = scope.edition.changed(dict(zip(rulings, reading, strict=True)))
            lent = self._inductive(evolve(scope, edition=edition))
            try:
                found = _using(lent, lambda each: each.breach(invariant))
            except TooLarge:
                found = Search(remark=TOO_LARGE)
            if not found.impossible:
                return found
            scripts += found.obligations
        return Search(impossible=True, obligations=tuple(scripts), method="induction")

    def figure(self, scope: Scope) -> Frame:
        names = number_names(self.definition)
        numbers = {name: getattr(scope.edition.numbers, name) for name in names}
        return Frame.of_names(numbers | {"players": scope.players})

    def _samples(self, scope: Scope) -> list[Game[Any]]:
        return [self.sample(scope, seed) for seed in range(SAMPLES)]

    def _unrolled(self, scope: Scope) -> AbstractContextManager[Unrolled]:
        about = self.definition, self.vocabulary, scope.players, scope.edition
        return _UNROLLED.lend((*about, scope.origin), partial(Unrolled, *about, self.past(scope)))

    def _inductive(self, scope: Scope) -> AbstractContextManager[Inductive]:
        return _INDUCTIVE.lend(
            (self, scope.players, scope.edition, scope.budget, scope.origin),
            lambda: Inductive(
                self.definition,
                self.vocabulary,
                self._samples(scope),
                scope.budget,
                self.past(scope),
            ),
        )


def _using(lent: AbstractContextManager[T], ask: Callable[[T], R]) -> R:
    """Put a question to a lent circuit. A refusal does not spoil it, so it goes back first."""
    with lent as circuit:
        try:
            return ask(circuit)
        except NotDerivable as error:
            refusal = error
    raise refusal
