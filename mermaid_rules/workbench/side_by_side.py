"""Simulates several editions, and gives each one's differences from the first, with intervals."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from attrs import evolve, frozen

from mermaid_rules.core.text import Text
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.policies.playout import MOST_SEED
from mermaid_rules.verify.sampling.estimates import CONFIDENCE, Estimate
from mermaid_rules.verify.sampling.intervals import ANY, clopper_pearson, difference, gaffke
from mermaid_rules.workbench.editions import Named
from mermaid_rules.workbench.simulate import Simulation, method_of, simulate_each

Kind: TypeAlias = Literal[
    "unfinished", "score", "winning", "ties", "unwon", "length", "seat", "character", "mission"
]
_Measure: TypeAlias = Callable[[int], Estimate]
"""A figure, with an interval that allows for so many comparisons."""


class Topic(NamedTuple):
    """What a row of the table measures: for the last three kinds, the wins of the one named."""

    kind: Kind
    name: str | None = None

    @property
    def is_share(self) -> bool:
        return self.kind not in ("score", "winning", "length")


@frozen
class Row:
    """One figure in each edition. It is `None` where no game gave it."""

    topic: Topic
    values: tuple[Estimate | None, ...]
    differences: tuple[Estimate | None, ...]
    """Each value less the first, which itself has none."""

    def as_json(self) -> dict[str, Any]:
        return {
            "figure": self.topic.kind,
            "name": self.topic.name,
            "values": [value and value.as_json() for value in self.values],
            "differences": [
                each and each.as_json() | {"shown": is_shown(each)} for each in self.differences
            ],
        }


@frozen
class SideBySide:
    """Editions compared. The intervals of all its differences hold together (Bonferroni)."""

    names: tuple[Text, ...]
    runs: tuple[Simulation, ...]
    rows: tuple[Row, ...]

    @property
    def comparisons(self) -> int:
        return sum(each is not None for row in self.rows for each in row.differences)

    def as_json(self) -> dict[str, Any]:
        first = self.runs[0].method
        editions = zip(self.names, self.runs, strict=True)
        return {
            "label": "sampled",
            "game": first.game,
            "players": first.players,
            "confidence": CONFIDENCE,
            "comparisons": self.comparisons,
            "editions": [{"name": name.en, **run.as_json()} for name, run in editions],
            "figures": [row.as_json() for row in self.rows],
        }


def is_shown(change: Estimate | None) -> bool:
    """Whether the sample shows a difference: its interval leaves out zero."""
    return change is not None and not change.low <= 0 <= change.high


def side_by_side(
    editions: Sequence[Named],
    players: int | Sequence[str],
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> SideBySide:
    """Play each edition, with the `options` of `simulate`.

    Each takes the seed after the last one's, so that their games are independent.
    """
    methods = [method_of(each.edition, players, **options) for each in editions]
    seated = tuple(each.knowing([m.edition for m in methods]) for each in methods[0].seated)
    seeds = ((m.seed + at) % (MOST_SEED + 1) for at, m in enumerate(methods))
    methods = [evolve(m, seed=seed, seated=seated) for m, seed in zip(methods, seeds, strict=True)]
    runs = tuple(simulate_each(methods, executor, progress))
    return SideBySide(tuple(each.name for each in editions), runs, tuple(rows_of(runs)))


def rows_of(runs: Sequence[Simulation]) -> Iterator[Row]:
    """A row for each figure that some edition has."""
    some_unfinished, some_unwon = any(r.unfinished for r in runs), any(r.unwon for r in runs)
    first, *others = found = [dict(_measures(run, some_unfinished, some_unwon)) for run in runs]
    comparisons = sum(topic in first for other in others for topic in other)
    topics = dict.fromkeys(topic for each in found for topic in each)
    for topic in sorted(topics, key=lambda topic: get_args(Kind).index(topic.kind)):
        changes = (
            difference(other[topic](comparisons), first[topic](comparisons))
            if topic in first and topic in other
            else None
            for other in others
        )
        values = (each[topic](1) if topic in each else None for each in found)
        yield Row(topic, tuple(values), (None, *changes))


def _measures(run: Simulation, unfinished: bool, unwon: bool) -> Iterator[tuple[Topic, _Measure]]:
    players = run.method.players
    if unfinished:
        yield Topic("unfinished"), partial(clopper_pearson, run.unfinished, run.method.games)
    if not (run.totals and run.length):
        return
    means = {Fraction(total, players): games for total, games in run.totals.counts.items()}
    yield Topic("score"), partial(gaffke, means, ANY)
    yield Topic("length"), run.length.mean
    if unwon:
        yield Topic("unwon"), partial(clopper_pearson, run.unwon, run.finished)
    if players == 1:
        return
    if run.winning:
        yield Topic("winning"), partial(gaffke, run.winning.counts, ANY)
    yield Topic("ties"), partial(clopper_pearson, run.ties, run.finished)
    groups = [(Topic("seat", group.name), group) for group in run.seats]
    if not run.method.characters:  # Otherwise each is in one seat, and has that seat's figure.
        groups += [(Topic("character", group.name), group) for group in run.characters]
    for topic, group in groups:
        yield topic, partial(clopper_pearson, float(group.wins), group.scores.size)
    for mission in run.missions:
        yield Topic("mission", mission.name), mission.win_share
