"""A sample of games: all that decides them, and the playing of them in batches on any executor."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, Final, TypeVar

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.state import State
from mermaid_rules.define import Definition
from mermaid_rules.language.now import Now
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.moments import rounds_of
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.playout import steps, stream
from mermaid_rules.verify.policies.policy import Bot, Policy
from mermaid_rules.verify.policies.search.bot import SearchBot

K = TypeVar("K")

GAMES: Final = 1000
MAX_TURNS: Final = 2000
_GAMES_OF_SLOW_BOTS: Final = 100
_BATCH: Final = 50


@frozen
class Sample:
    """Seeded games. Each has its own random numbers, so it is the same in any worker."""

    edition: Edition[Any, Any]
    policies: tuple[Policy, ...]
    """One for each seat."""
    games: int
    seed: int
    max_turns: int = MAX_TURNS
    characters: tuple[str, ...] = ()
    """One for each seat; or none, where each game draws its own or the game has none."""
    origin: Origin | None = None
    """The record that every game continues."""

    @property
    def definition(self) -> Definition[Any]:
        return definition_under(self.edition)

    def rounds(self, number: int) -> tuple[State, list[Now[Any]]]:
        """Play one game. Gives its last state, and each round's end, with those of the record."""
        rules, players = self.definition, len(self.policies)
        rng, closing = stream(self.seed, players, number), rules.closing
        if self.origin:
            start = self.origin.game.start
        elif (kind := rules.character_kind) and not self.characters:
            start = rules.start(
                rng.sample(self.edition.numbers.glossary.ids(kind), players), self.edition
            )
        else:
            start = rules.start(self.characters or players, self.edition)
        played = list(steps(self.origin or start, self.policies, rng, self.max_turns, closing))
        ends = [now for _, now in rounds_of(closing, start, played)]
        return played[-1][1] if played else start, ends

    def batches(self) -> Iterator[range]:
        """The games' numbers, in lots that each make one task for a worker."""
        size = max(min(_BATCH, 1 + self.games // 20), self.games // 2000)
        return (range(n, min(n + size, self.games)) for n in range(0, self.games, size))


def usual_games(definition: Definition[Any], policies: Iterable[Policy]) -> int:
    """How many games to play if the user does not say. The bots that search get fewer."""
    slow = (SearchBot, Bot) if type(definition).bot is Definition.bot else SearchBot
    is_slow = any(isinstance(policy, slow) for policy in policies)
    return _GAMES_OF_SLOW_BOTS if is_slow else GAMES


def tallies(
    work: Sequence[tuple[Sample, Callable[[Sample, range], Counter[K]]]],
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Counter[K]]:
    """For each sample, the sum of what its function counts in each batch. Progress is in games."""
    tasks = [(at, batch) for at, (sample, _) in enumerate(work) for batch in sample.batches()]
    calls = [partial(work[at][1], work[at][0], batch) for at, batch in tasks]
    sums, done, total = [Counter[K]() for _ in work], 0, sum(sample.games for sample, _ in work)
    for (at, batch), counted in zip(tasks, sweep(_call, calls, executor), strict=True):
        sums[at].update(counted)
        if progress:
            progress(done := done + len(batch), total)
    return sums


def _call(call: Callable[[], Counter[K]]) -> Counter[K]:
    return call()
