"""The shortest game that two editions play differently, or a proof that there is none."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from itertools import islice
from typing import Any, Literal

from attrs import field, frozen

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.events import closes
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.workbench.readings.accounts import blame, fork
from mermaid_rules.workbench.readings.default import methods
from mermaid_rules.workbench.readings.survey import Agreement, Compared
from mermaid_rules.workbench.scenes import steps_by_scene

Status = Literal["parts", "same", "bounded", "unknown"]

SAMPLES = 60
"""Steered random games tried where no method finds a shortest game or a proof."""


@frozen
class Divergence:
    """Whether two editions diverge, for one player count. If they do, the status is `parts`."""

    players: int
    compared: Compared = field(repr=False)
    status: Status
    """`same` is a proof that no record parts them. `bounded` is one for up to `agreed` rounds."""
    agreed: int | None = None
    """They are proved to agree on every record of up to so many rounds."""
    rounds: int | None = None
    record: str | None = field(default=None, repr=False)
    """A record, legal under the edition that it states, whose last round parts them."""
    rule: str | None = None
    """The rule at which they diverge."""
    rulings: tuple[str, ...] = ()
    """The rulings that make them diverge on this record."""
    remark: Text | None = None
    """What else a reader should know, such as why a search stopped."""

    @property
    def is_shortest(self) -> bool:
        """Whether no game of fewer rounds parts them, with proof."""
        return self.rounds == (0 if self.agreed is None else self.agreed + 1)

    def as_json(self) -> dict[str, Any]:
        """The line that `diff --json` prints."""
        line = {
            "players": self.players,
            "status": self.status,
            "rounds": self.rounds,
            "shortest": self.is_shortest,
            "agreed": self.agreed,
            "rule": self.rule,
            "rulings": list(self.rulings),
            "witness": self.record,
        }
        caveat = self.compared[0].caveat or self.compared[1].caveat
        line |= {"remark": self.remark.en} if self.remark else {}
        return line | ({"caveat": caveat.en} if caveat else {})


def divergences(
    pairs: Sequence[Compared],
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[list[Divergence]]:
    """For each pair of editions, a divergence for each count.

    With no `players`: solo and the smallest party, and the other counts too if neither parts.
    """
    found: dict[Compared, list[Divergence]] = {compared: [] for compared in pairs}
    chosen = None if players is None else set(players)
    for first in (True, False):
        tasks = [
            (compared, count, budget)
            for compared in found
            if all(each.status != "parts" for each in found[compared])
            for count in _counts(compared, chosen, first)
        ]
        for each in sweep(_divergence, tasks, executor, progress if tasks else None):
            found[each.compared].append(each)
    return [sorted(found[compared], key=lambda each: each.players) for compared in pairs]


def _counts(compared: Compared, chosen: set[int] | None, first: bool) -> list[int]:
    """The counts to try first, or next: the largest first, as it takes longest."""
    allowed = {
        count for side in compared for count in definition_of(side.numbers.spec.game).counts(side)
    }
    if chosen is not None:
        return sorted(allowed & chosen, reverse=True) if first else []
    usual = {1, min(allowed - {1}, default=1)}
    return sorted(allowed & usual if first else allowed - usual, reverse=True)


def _divergence(task: tuple[Compared, int, float]) -> Divergence:
    return divergence(*task)


def divergence(compared: Compared, players: int, budget: float = DEFAULT_BUDGET) -> Divergence:
    """A game counts only once the referee has told it differently under the two editions."""
    game, known = compared[0].numbers.spec.game, Agreement()
    rules = definition_of(game)
    if compared[0] == compared[1]:
        return Divergence(players, compared, "same")
    playable = [side for side in compared if players in rules.counts(side)]
    if len(playable) == 2:
        with suppress(TooLarge):
            known = methods(game).diverge(
                players, compared, budget, lambda r: bool(fork(r, compared))
            )
    if known.same:
        return Divergence(players, compared, "same", remark=known.remark)
    best = known.record
    found = fork(best, compared) if best else None
    for seed in range(SAMPLES):
        if found and found.round <= known.agreed + 1:
            break
        scope = Scope(players, playable[seed % len(playable)], budget)
        sample = backend_of(game).sample(scope, seed)
        record = (_first_rounds(rules, sample, found.round) if found else sample).dumps()
        if (other := fork(record, compared)) and (not found or other.round < found.round):
            best, found = record, other
    agreed = known.agreed if known.agreed >= 0 else None
    if not best or not found:
        status: Status = "bounded" if agreed else "unknown"
        return Divergence(players, compared, status, agreed, remark=known.remark)
    if found.round <= known.agreed:  # The circuit and the engine disagree: trust the engine.
        agreed = None
    best = _cut(rules, best, found.round)
    remark = None if found.round == known.agreed + 1 else known.remark
    causes = blame(best, compared, found)
    return Divergence(players, compared, "parts", agreed, found.round, best, *causes, remark)


def _first_rounds(rules: Definition[Any], game: Game[Any], rounds: int) -> Game[Any]:
    """A game's first rounds, or the first alone. The rest could show no shorter divergence."""
    ends = (n for n, (_, _, events) in enumerate(game.steps(), 1) if closes(events, rules.closing))
    return Game(game.start, game.actions[: next(islice(ends, max(rounds - 1, 0), None), None)])


def _cut(rules: Definition[Any], record: str, rounds: int) -> str:
    """The set-up and first rounds of a record that is legal under its own edition."""
    replay = rules.referee(parse_toml(record, "record"), Terms())
    scenes = steps_by_scene(rules, replay)[: rounds + 1]
    return rules.write_record(replay.start, [step[0] for scene in scenes for step in scene])
