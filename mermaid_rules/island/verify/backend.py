"""Mermaid Island as the prover sees it. Every game ends, so one unrolled circuit has them all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from itertools import permutations
from random import Random
from typing import Any, Final

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.events import RoundEnded
from mermaid_rules.island.rules.setup import start
from mermaid_rules.island.state import State
from mermaid_rules.island.verify import breaches, figures, odds, waste
from mermaid_rules.island.verify.breaches import characters
from mermaid_rules.island.verify.plans import IslandSupport
from mermaid_rules.island.verify.relaxation import relaxed
from mermaid_rules.island.verify.shortcuts import shortcuts_for
from mermaid_rules.island.verify.vocabulary import CHANCE, with_new_cards
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame
from mermaid_rules.verify.backend import (
    NO_REPLAY,
    OUT_OF_BUDGET,
    Backend,
    Earliest,
    Method,
    Scope,
    Search,
    Vocabularies,
)
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.shortcuts import Reads, Shortcuts
from mermaid_rules.verify.derive.games import AllGames, all_games
from mermaid_rules.verify.derive.solving import GLANCE, Finding, Inquiry
from mermaid_rules.verify.derive.unrolling import Engine
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.origin import Origin

_MOST_STEPS: Final = 20_000
"""Where steered play gives up on a derived game that does not end."""
_OPENING: Final = 2
_LARGE: Final = 1500
"""Rounds times cards in hand times cells. The book's game has 540."""
_FORESIGHT: Final = 2
"""The later rounds for which the bot plans in a witness. A full plan takes far longer."""


def _steered(
    players: int, edition: Any, seed: int, opening: Game[State] | None = None
) -> Game[State]:
    rng, definition = Random(seed), definition_under(edition)
    game = opening or Game(definition.start(rng.sample(characters(edition), players), edition))
    while game.state.legal_actions() and len(game.actions) < _MOST_STEPS:
        game = game.apply(definition.steer(game.state, rng))
    return game


def _cast(state: State) -> list[str]:
    return [player.character for player in state.players]


ENGINE: Final = Engine(
    start,
    closing=(RoundEnded,),
    characters=characters,
    cast_of=_cast,
    scenery=("board",),
    sample=_steered,
)


def games(
    players: int,
    edition: Any,
    open_: Sequence[str] = (),
    origin: Origin | None = None,
    horizon: int | None = None,
) -> AbstractContextManager[AllGames]:
    """Every game for a count and an edition, with the rulings that are `open_` as variables.

    With an `origin`, only the rounds that it leaves are derived.
    """
    vocabulary = backend_of(edition.numbers.spec.game).vocabulary
    return all_games(ENGINE, vocabulary, players, edition, open_, origin, horizon)


class IslandBackend(Backend):
    methods = ("unrolling",)
    advice_cost = 20
    covers = Text(
        "every set-up, choice of characters, tide order, roll and legal play, to the game's end",
        "所有开局、角色组合、潮汐顺序、骰点和合法走法，直到终局",
    )

    def __init__(self, definition: Definition[Any]) -> None:
        """The odds and some figures assume the book's rules, so they go if one is replaced."""
        super().__init__(definition)
        self.vocabulary = definition.claim_vocabulary
        self.figures = figures.figures(any_rules=bool(definition.replaces))
        self.chance = None if definition.replaces else CHANCE

    def vocabularies(self, edition: Any) -> Vocabularies:
        numbers = edition.numbers
        return Vocabularies(
            self.definition.vocabulary_under(numbers),
            figures.figures(numbers.glossary, bool(self.definition.replaces)),
            self.chance and with_new_cards(self.chance, numbers),
        )

    def starts(self, scope: Scope) -> Iterator[State]:
        casts = permutations(characters(scope.edition), scope.players)
        return (self.definition.start(each, scope.edition) for each in casts)

    def shortcuts(self, reads: Reads, scope: Scope) -> Shortcuts | None:
        if self.definition.replaces:
            return None
        return shortcuts_for(reads, scope.players, scope.edition.numbers)

    def sample(self, scope: Scope, seed: int) -> Game[State]:
        opening = scope.origin.game if scope.origin else None
        return _steered(scope.players, scope.edition, seed, opening)

    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        with games(scope.players, scope.edition, (), scope.origin) as every:
            found = _find(every, target, scope.budget)
            if found.run is None:
                remark = None if found.impossible else OUT_OF_BUDGET
                return Search(None, found.impossible, obligations=found.scripts, remark=remark)
            try:
                return Search(every.game(found.run))
            except IllegalAction:
                return Search(remark=NO_REPLAY)

    def earliest(self, target: Term, rounds: int, scope: Scope) -> Earliest:
        horizon = _horizon(rounds, scope.edition)
        with games(scope.players, scope.edition, (), scope.origin, horizon) as every:
            inquiry, hits = Inquiry(every, scope.budget), every.hits(target)[:rounds]
            for clear, hit in enumerate(hits):
                if not (found := inquiry.find(hit, thorough=False)).impossible:
                    return Earliest(clear, every.game(found.run) if found.run else None)
            return Earliest(len(hits))

    def advice(self, state: Any, rng: Random) -> Action:
        if not self.definition.is_shipped:
            return super().advice(state, rng)
        from mermaid_rules.island import bot  # No proof uses it, so the cache key leaves it out.

        return bot.choose(
            state.view(state.actor), rng, 0 if _is_large(state.edition) else _FORESIGHT
        )

    def wasted(self, events: Sequence[Event]) -> list[Event]:
        return waste.wasted(events)

    def breaches(
        self, wanted: Sequence[Invariant[...]], scope: Scope
    ) -> Mapping[Invariant[...], Search | NotDerivable]:
        return breaches.breaches(wanted, scope)

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        return breaches.breach(invariant, scope)

    def plan_support(self, scope: Scope) -> IslandSupport:
        return IslandSupport(ENGINE, scope.edition.numbers.glossary)

    def figure(self, scope: Scope) -> Frame:
        known = self.vocabularies(scope.edition).figures
        return figures.values(known, self.definition.start(scope.players, scope.edition))

    def probability(self, target: Term, scope: Scope) -> Fraction:
        opening = self.opening(scope)
        return odds.probability(target, opening.start, odds.flipped(opening))


def _horizon(rounds: int, edition: Any) -> int | None:
    """How many rounds to derive for a question about the first so many; `None` for all.

    The circuit of whole games is shared with the proofs, so it serves unless it is far larger.
    """
    return min(rounds, _OPENING) if rounds <= _OPENING or _is_large(edition) else None


def _is_large(edition: Edition) -> bool:
    numbers = edition.numbers
    return edition.rounds * len(edition.hand) * numbers.columns * numbers.rows > _LARGE


def _find(every: AllGames, target: Term, budget: float) -> Finding:
    """Try first without the points: if nothing meets the rest of a target, nothing meets it all."""
    goal = every.hit(target)
    if (easier := relaxed(target)) is not target:
        found = Inquiry(every, budget).find(every.hit(easier), GLANCE, thorough=False)
        if found.impossible or (found.run and found.run.holds(goal)):
            return found
    return Inquiry(every, budget).find(goal)
