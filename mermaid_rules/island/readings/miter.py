"""Finds a shortest game on which two editions diverge, or proves that there is none.

One game is played freely under one edition. A second, under the other, follows its record. If the
second is always offered what the first is, and each round leaves both alike, and the same holds
with the editions exchanged, then no record can tell them apart.
"""

from collections.abc import Callable
from typing import Any, cast

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.ties import tie_break_of
from mermaid_rules.island.actions import Decline
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.state import State
from mermaid_rules.island.verify.backend import ENGINE
from mermaid_rules.verify.derive.miter import Miter
from mermaid_rules.verify.derive.solving import Finding, Inquiry
from mermaid_rules.workbench.readings.survey import Agreement, Compared


def _seen(state: State, with_scores: bool, with_winners: bool) -> list[Any]:
    """All that `replay --json` shows of a round's end. With like numbers, the scores follow."""
    return [
        state.is_over,
        [
            (p.place, p.carry, p.boat, p.hand, p.certificates, p.bento, p.bonus)
            for p in state.players
        ],
        state.scores() if with_scores else (),
        state.winners() if with_winners else (),
    ]


def diverge(
    players: int, compared: Compared, budget: float, parts: Callable[[str], bool]
) -> Agreement:
    """Ask the solver about one round after another, for a record that `parts` confirms."""
    one, other = cast(tuple[Edition, Edition], compared)
    if (one.numbers.rows, one.numbers.columns) != (other.numbers.rows, other.numbers.columns):
        return Agreement()
    # A replaced rule may score differently, or ask in an order that a list of moves would show.
    with_scores = one.numbers != other.numbers or bool(one.numbers.replaced)
    # A tie-break may read what is not shown, such as the fatigue pile.
    with_winners = any(tie_break_of(side.numbers) for side in compared)
    miters = [
        Miter(
            ENGINE,
            players,
            pair,
            lambda state: _seen(state, with_scores, with_winners),
            [Decline()],
        )
        for pair in (compared, compared[::-1])
    ]
    # Other numbers can change what a record may leave out, which the games do not compare.
    proving = not with_scores and one.hand == other.hand
    agreed, number = 0 if proving else -1, 0
    while miters := [miter for miter in miters if miter.may_go_on()]:
        number += 1
        rounds = [(miter, miter.play(budget)) for miter in miters]
        for miter, differences in rounds:  # The quick question first, of both.
            if record := _record(
                miter, Inquiry(miter, budget).find(differences.plain, thorough=False), parts
            ):
                return Agreement(record, agreed)
        for miter, differences in rounds:
            for goal in dict.fromkeys((differences.possible,) * proving + (differences.shown,)):
                found = Inquiry(miter, budget).find(goal, thorough=proving)
                if found.impossible:
                    break
                if record := _record(miter, found, parts):
                    return Agreement(record, agreed)
                proving = False
        agreed = number if proving else agreed
    return Agreement(None, agreed, proving)


def _record(miter: Miter, found: Finding, parts: Callable[[str], bool]) -> str | None:
    """The solver's game as a record, if it is legal and the two editions diverge on it."""
    try:
        record = found.run and miter.game(found.run).dumps()
    except IllegalAction:
        return None
    return record if record and parts(record) else None
