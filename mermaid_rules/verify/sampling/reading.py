"""Reads sampled claims on games, and counts what each game says of each."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from mermaid_rules.language.now import Now
from mermaid_rules.language.parser import BARE
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.sampling.compiling import Program
from mermaid_rules.verify.sampling.samples import Sample

Ending: TypeAlias = Literal["over", "stuck", "cut off"]


class Outcome(NamedTuple):
    """What one game says of one claim."""

    ending: Ending
    value: Fraction | None
    """`None` if `given` does not hold. For a `frequency`, 1 if the expression held, and else 0."""


class _Reading:
    """One claim, compiled for each player whom its bare `p` may be."""

    def __init__(self, claim: Claim, program: Program, players: int) -> None:
        is_personal = claim.term.mentions(BARE) or claim.condition.mentions(BARE)
        seats = range(players if is_personal else 1) if claim.seat is None else [claim.seat]
        self._cases = [
            [program.reader(term, ((BARE, seat),)) for term in (claim.condition, claim.term)]
            for seat in seats
        ]
        self.value: Fraction | int | None = None

    def watch(self, now: Now[Any]) -> None:
        """For a `frequency`: read one more round's end."""
        for given, holds in self._cases if not self.value else ():
            if given(now):
                self.value = int(holds(now))
                if self.value:
                    return

    def average(self, now: Now[Any]) -> None:
        """For an `average`: read the last."""
        values = [number(now) for given, number in self._cases if given(now)]
        self.value = Fraction(sum(values), len(values)) if values else None


def outcomes(claims: Sequence[Claim], sample: Sample, batch: range) -> Counter[tuple[int, Outcome]]:
    """How many of these games had each outcome, by the claim's place among `claims`."""
    vocabulary, players = backend_of(sample.definition.name).vocabulary, len(sample.policies)
    program = Program(vocabulary, players)
    readings = [_Reading(claim, program, players) for claim in claims]
    watched = [r for r, claim in zip(readings, claims, strict=True) if claim.kind == "frequency"]
    averaged = [reading for reading in readings if reading not in watched]
    tally = Counter[tuple[int, Ending, Fraction | int | None]]()
    for number in batch:
        end, rounds = sample.rounds(number)
        ending: Ending = "over" if end.is_over else "cut off" if end.legal_actions() else "stuck"
        program.restart()
        for now in rounds:
            program.advance(now)
            for reading in watched:
                reading.watch(now)
        for reading in averaged if ending != "cut off" else ():
            reading.average(now)
        for at, reading in enumerate(readings):
            value, reading.value = reading.value, None
            tally[at, ending, value] += 1
    return Counter(
        {
            (at, Outcome(ending, None if value is None else Fraction(value))): games
            for (at, ending, value), games in tally.items()
        }
    )
