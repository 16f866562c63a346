"""A solo rating table that can really be earned: sampled set-ups, each played perfectly."""

import threading
from collections import Counter
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, Final

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import shipped_toml
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import GAME
from mermaid_rules.island.solo.search import Search
from mermaid_rules.island.solo.solving import LIMIT, random_setup
from mermaid_rules.island.state import State
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.policies.playout import draw, stream
from mermaid_rules.verify.sampling.estimates import (
    CONFIDENCE,
    Estimate,
    Scores,
    mean,
    pooled,
    share,
)
from mermaid_rules.workbench.simulate import edition_json

GAMES: Final = 200
_KEPT_POSITIONS = 4_000_000
_last = threading.local()


@frozen
class Setup:
    """One sampled deal."""

    character: str
    expected: Fraction
    """The exact best expected score."""
    scores: Scores
    """The scores of sampled games under best play."""


@frozen
class Rating:
    """One rating above the lowest, with how often best play earns it."""

    title: Text
    book: int
    """The score that the book asks for."""
    book_share: Estimate
    proposed: int | None
    """The score to print instead; `None` if no sampled score lies above the rating before."""
    proposed_share: Estimate | None


@frozen
class Ratings:
    """Sampled figures for solo play at its best."""

    edition: Edition
    seed: int
    setups: tuple[Setup, ...]

    @property
    def expected(self) -> Estimate:
        """The best expected score, averaged over set-ups."""
        return mean([float(setup.expected) for setup in self.setups])

    @property
    def scores(self) -> Scores:
        return pooled(setup.scores for setup in self.setups)

    @property
    def table(self) -> tuple[Rating, ...]:
        """Each rating goes to the score whose share of games comes nearest to the rating's aim."""
        scores, floor, ratings = self.scores, min(self.scores.counts), []
        for entry in shipped_toml("proofs", GAME, "sampled", "ratings.toml")["rating"]:
            misses = {
                score: abs(100 * scores.between(score) - entry["aim"] * scores.size)
                for score in scores.counts
                if score > floor
            }
            proposed = min(misses, key=misses.__getitem__, default=None)
            earned = None if proposed is None else self.earning(proposed)
            book = entry["book"]
            ratings.append(
                Rating(Text(**entry["title"]), book, self.earning(book), proposed, earned)
            )
            floor = proposed or floor
        return tuple(ratings)

    def earning(self, score: int) -> Estimate:
        """The share of games that reach a score.

        Games on one set-up are linked, so the interval spans both Student's over the set-ups, and
        Wilson's over the games, which keeps its width when a score never comes up.
        """
        linked = mean([setup.scores.between(score) / setup.scores.size for setup in self.setups])
        apart = share(self.scores.between(score), self.scores.size)
        low, high = min(linked.low, apart.low), max(linked.high, apart.high)
        return Estimate(apart.value, max(low, 0.0), min(high, 1.0))

    def as_json(self) -> dict[str, Any]:
        return {
            "label": "sampled",
            **edition_json(self.edition),
            "seed": self.seed,
            "games": self.scores.size,
            "confidence": CONFIDENCE,
            "expected": self.expected.as_json(),
            "scores": self.scores.as_json(),
            "ratings": [
                {
                    "title": rating.title.en,
                    "book": rating.book,
                    "book_share": rating.book_share.as_json(),
                    "proposed": rating.proposed,
                    "proposed_share": rating.proposed_share and rating.proposed_share.as_json(),
                }
                for rating in self.table
            ],
            "setups": [
                {"character": s.character, "exact": str(s.expected), "scores": s.scores.as_json()}
                for s in self.setups
            ],
        }


def rate(
    edition: Edition,
    setups: int,
    *,
    character: str | None = None,
    games: int = GAMES,
    seed: int = 0,
    limit: int = LIMIT,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Ratings:
    """Solve so many seeded set-ups, and play `games` games on each with the best moves.

    Without a `character`, each set-up draws one. The result does not depend on the executor.
    """
    games = Node(games, path=("games",)).integer(1, 10**6)
    deals = []
    for number in range(Node(setups, path=("setups",)).integer(1, 10**4)):
        drawn = stream(seed, "character", number).choice(edition.numbers.glossary.ids("character"))
        state = random_setup(edition, drawn if character is None else character, seed, number)
        deals.append((number, state))
    deals.sort(key=lambda deal: deal[1].players[0].character)  # Each search serves one character.
    try:
        solved = dict(sweep(partial(_sample, games, seed, limit), deals, executor, progress))
    finally:
        vars(_last).clear()
    return Ratings(edition, seed, tuple(solved[number] for number in sorted(solved)))


def shipped_ratings() -> Ratings:
    """The sample that ships with the package, for the standard game."""
    data = shipped_toml("proofs", GAME, "sampled", "ratings.toml")["sample"]
    setups = (
        Setup(s["character"], Fraction(s["exact"]), Scores(dict(enumerate(s["scores"]))))
        for s in data["setups"]
    )
    return Ratings(definition_of(GAME).standard(), data["seed"], tuple(setups))


def _sample(games: int, seed: int, limit: int, deal: tuple[int, State]) -> tuple[int, Setup]:
    number, start = deal
    search, expected = _solved(start, limit)
    scores: Counter[int] = Counter()
    rng = stream(seed, "games", number)
    for _ in range(games):
        state = start
        while not state.is_over:
            state = state.apply(search.best(state) if state.actor == 0 else draw(state, rng))
        scores[state.scores()[0]] += 1
    return number, Setup(start.players[0].character, expected, Scores(scores))


def _solved(start: State, limit: int) -> tuple[Search, Fraction]:
    """Set-ups share many late positions, so a worker keeps its search while there is room."""
    key = start.edition, start.players[0].character, limit
    if getattr(_last, "key", None) != key:
        _last.key, _last.search = key, Search(*key)
    search: Search = _last.search
    if 0 < search.positions <= _KEPT_POSITIONS:
        with suppress(BadInput):  # Over the limit, but perhaps only because of what it kept.
            return search, search.value(start)
    search.forget()
    return search, search.value(start)
