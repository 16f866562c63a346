"""Counts what `simulate` reports, in a batch of games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.language.now import Now
from mermaid_rules.verify.sampling.samples import Sample
from mermaid_rules.workbench.editor import tools_of

Key: TypeAlias = tuple[str, str, Any]
"""What is counted, whose it is, and its value: such as a score, or how many shared a win."""


def tally(sample: Sample, batch: range) -> Counter[Key]:
    """In how many of these games each thing came up. Of an unfinished one, only if it is stuck."""
    rules, counted = sample.definition, Counter[Key]()
    missions_at = tools_of(rules).missions
    for number in batch:
        end, rounds = sample.rounds(number)
        if not end.is_over:
            counted["stuck", "", 0] += end.is_stuck
            continue
        scores, winners = end.scores(), end.winners()
        counted.update(
            [
                ("length", "", len(rounds)),
                *_results(scores, winners, rules.seated(end) if rules.character_kind else ()),
                *_missions(scores, winners, missions_at(end)),
                *[("rule", rule, times) for rule, times in _effects(rounds).items()],
            ]
        )
    return counted


def _results(scores: Sequence[int], winners: Sequence[Seat], cast: Sequence[str]) -> Iterator[Key]:
    yield "win", "", len(winners)
    yield "total", "", sum(scores)
    if winners:
        yield "winning", "", max(scores[seat] for seat in winners)
    for seat, score in enumerate(scores):
        for who in (letter(seat), *cast[seat : seat + 1]):
            yield "score", who, score
            if seat in winners:
                yield "win", who, len(winners)


def _missions(scores: Sequence[int], winners: Sequence[Seat], held: Sequence[str]) -> Iterator[Key]:
    """A mission of which several players hold a copy counts once, with the mean of theirs."""
    for mission in dict.fromkeys(held):
        holders = [seat for seat, own in enumerate(held) if own == mission]
        yield "mission score", mission, Fraction(sum(scores[s] for s in holders), len(holders))
        if won := sum(seat in winners for seat in holders):
            yield "mission win", mission, Fraction(won, len(winners) * len(holders))


def _effects(rounds: Sequence[Now[Any]]) -> Counter[str]:
    """For each rule, `count(fired(rule))` at the end of a game that is over.

    Only in a game that is stuck can an event name a rule that did not take effect.
    """
    return Counter([rule for now in rounds for rule in {event.rule for event in now.events}])
