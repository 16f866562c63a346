"""Finds a shortest game in which two editions part, or proves that there is none.

One table plays freely under one edition. A second, under the other, follows its record. If the
second is always offered what the first is, and each round leaves both alike, and the same holds
with the editions exchanged, then no record can tell them apart. The tables share one circuit, so
all that the editions do alike is built once, and compares equal without the solver.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from copy import copy
from itertools import product
from typing import Any, cast

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.rules.setup import start
from mermaid_rules.verify.island.model.round import longest_game
from mermaid_rules.verify.island.model.setup import set_up
from mermaid_rules.verify.island.model.table import Table
from mermaid_rules.verify.logic.circuit import FALSE, Bit, Run, all_of, any_of
from mermaid_rules.verify.logic.decisions import Decision, actions
from mermaid_rules.verify.logic.number import ZERO
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import Answer, solve
from mermaid_rules.workbench.readings.circuits import cut
from mermaid_rules.workbench.readings.island.tables import Follower, Leader
from mermaid_rules.workbench.readings.survey import Sides, Split

_NO = Answer(None, True, "")
_QUICK = 3.0
_SEEN = ("spot", "load", "carry", "banked", "certificates", "bento", "thefts", "hand")


def split(players: int, sides: Sides, budget: float, parts: Callable[[str], bool]) -> Split:
    """Round by round, until a game is found of which the referee says that it `parts` them."""
    one, other = cast(tuple[Edition, Edition], sides)
    if (one.numbers.rows, one.numbers.columns) != (other.numbers.rows, other.numbers.columns):
        return Split()
    pairs = _Pair(players, one, other), _Pair(players, other, one)
    # Other numbers can change what a record may leave out, which the tables do not compare.
    proving = (one.numbers, one.hand) == (other.numbers, other.hand)
    agreed = 0 if proving else -1
    for number in range(1, max(longest_game(pair.leader) for pair in pairs) + 1):
        for pair in pairs:
            for goal, at_all in zip(pair.play_round(), (True, False), strict=False):
                answer = pair.ask(goal, budget)
                if answer.impossible:
                    if at_all:
                        pair.merge()
                    break
                if answer.run and (record := pair.record(answer.run)) and parts(record):
                    return Split(record, agreed)
                proving = False
        agreed = number if proving else agreed
    return Split(None, agreed, proving)


class _Pair:
    """Every game of one edition, and the other edition's account of its record."""

    def __init__(self, players: int, one: Edition, other: Edition) -> None:
        self.edition, self.scores = one, one.numbers != other.numbers
        self.leader = Leader(players, one)
        self.earlier: list[Decision] = []
        self.mark = 0
        """The first node of the latest round."""
        set_up(self.leader)
        self.follower = Follower(other, self.leader)
        set_up(self.follower)

    def play_round(self) -> Iterator[Bit]:
        """Play one more. Gives whether the tables differ at all, and then whether it must show."""
        leader, follower = self.leader, self.follower
        if leader.round >= longest_game(leader):
            return
        if leader.round:  # The set-up is compared with round 1, and every other round alone.
            self.earlier += leader.decisions
            leader.decisions, follower.decisions = [], []
        self.mark = len(leader.circuit.nodes)
        leader.play_round()
        follower.led = leader.places()
        follower.play_round()
        ours, theirs = leader.seen(self.scores), follower.seen(self.scores)
        shows = [~ours.get(k, ZERO).equals(theirs.get(k, ZERO)) for k in ours | theirs]
        hidden, followed = [], follower.places()
        for about in follower.led | followed:
            led, copied = follower.led[about], followed[about]
            for key in dict.fromkeys(key for d in (*led, *copied) for key in d.available):
                if key is not None:  # To decline a shared rest is to write nothing.
                    shows.append(_differs(led, copied, key, lambda d: d.chosen))
                    hidden.append(_differs(led, copied, key, lambda d: d.available))
                    offered = any_of(d.available.get(key, FALSE) for d in led)
                    hidden.append(offered & any_of(_other_cards(leader, follower, about, key)))
        yield leader.live & any_of([*shows, *hidden])
        yield leader.live & any_of(shows)

    def ask(self, goal: Bit, budget: float) -> Answer:
        """What cannot happen after any past at all needs no look at the earlier rounds."""
        circuit = self.leader.circuit
        if goal is FALSE:
            return _NO
        if self.leader.round > 2:
            answer = solve(goal, Assumptions(cut(circuit, self.mark)), min(budget, _QUICK))
            if answer.impossible:
                return answer
        return solve(goal, Assumptions(circuit), budget)

    def merge(self) -> None:
        """Once the tables are proved to look alike, give both the same bits for what is seen."""
        self.follower.over = self.leader.over
        for ours, theirs in zip(self.leader.pawns, self.follower.pawns, strict=True):
            for name in _SEEN:
                setattr(theirs, name, copy(getattr(ours, name)))

    def record(self, run: Run) -> str | None:
        """The leader's game, if the engine takes it."""
        characters = tuple(run.which(pawn.character) for pawn in self.leader.pawns)
        played = actions([*self.earlier, *self.leader.decisions], run)
        try:
            return Game(start(characters, self.edition), played).dumps()
        except IllegalAction:
            return None


def _differs(
    led: list[Decision],
    copied: list[Decision],
    key: object,
    bits: Callable[[Decision], Mapping[Any, Bit]],
) -> Bit:
    one, other = (any_of(bits(d).get(key, FALSE) for d in side) for side in (led, copied))
    return ~one.iff(other)


def _other_cards(leader: Table, follower: Table, about: Hashable, key: int) -> Iterator[Bit]:
    """Whether an option of both tables is a different card at each."""
    for (now, ours), (then, theirs) in product(leader.named[about], follower.named[about]):
        if 0 <= key < min(len(ours), len(theirs)):
            alike = (a.equals(b) for a, b in zip(ours[key], theirs[key], strict=True))
            yield now & then & ~all_of(alike)
