"""Proves an engine's invariants by induction over the tasks of a game.

An invariant holds at the start. Then, for each stage of a `Survey`, no task can break it from any
state of that stage's shape in which it holds, together with the facts on which it rests. Those are
proved in the same way, and if one of them is not, neither is what rests on it. So it holds between
any two tasks of any game, and thus in every position.
"""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, TypeAlias

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.verify.backend import OUT_OF_BUDGET, TOO_LARGE, Search
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.judging import OutOfReach, is_of_steps, judge
from mermaid_rules.verify.derive.lowering import Lowering
from mermaid_rules.verify.derive.moves import Move
from mermaid_rules.verify.derive.survey import Stage, Survey
from mermaid_rules.verify.derive.terms import Int, Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.logic.circuit import FALSE, Bit, TooLarge, any_of
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import solve

Fact: TypeAlias = Invariant[...]
Outcome: TypeAlias = Search | NotDerivable
MOST_NODES: Final = 150_000
"""A question about one task is given up at this size."""
_PROVED: Final = Text(
    "It holds at the start, and no task of the rules can break it.",
    "它在开局时成立，且规则的任何一项处理都不能破坏它。",
)
_AT_THE_START: Final = Text("It does not hold at the start.", "它在开局时不成立。")
_NOT_INDUCTIVE: Final = Text(
    "The induction fails at the task {task}: what is known of the state before it is not enough.",
    "归纳在 {task} 这项处理上不成立：对此前状态的已知事实不够。",
)
_RESTS: Final = Text(
    "It rests on {name}, which is not proved.", "它依赖于 {name}，而后者未被证明。"
)


def prove(
    survey: Survey, wanted: Iterable[Fact], rests_on: Mapping[Fact, Sequence[Fact]], budget: float
) -> dict[Fact, Outcome]:
    """What comes of each wanted invariant, and of each fact of states on which those rest."""
    proof = _Proof(survey, wanted, rests_on, budget)
    proof.start()
    with no_collection():
        for stage in survey.stages.values():
            if proof.standing:
                proof.carry_on(stage)
                gc.collect(0)  # Only this stage's terms: looking through the survey's takes long.
    return proof.failed | {
        fact: Search(impossible=True, obligations=tuple(proof.scripts), remark=_PROVED)
        for fact in proof.standing
    }


class _Proof:
    """An induction over several facts at once. A fact stands until one of its steps fails."""

    def __init__(
        self,
        survey: Survey,
        wanted: Iterable[Fact],
        rests_on: Mapping[Fact, Sequence[Fact]],
        budget: float,
    ) -> None:
        self._survey, self._rests_on, self._budget = survey, rests_on, budget
        self._wanted = list(wanted)
        self.failed: dict[Fact, Outcome] = {}
        self.scripts: list[str] = []
        self.standing = self._needed()

    def start(self) -> None:
        m, start = self._survey.machine, self._survey.start

        def goal(fact: Fact) -> Truth:
            return not is_of_steps(fact) and terms.or_(*judge(m, fact, start))

        self._settle(goal, _Small(), _AT_THE_START)

    def carry_on(self, stage: Stage) -> None:
        move = Move(self._survey, stage)

        def goal(fact: Fact) -> Truth:
            if (breaks := move.breaks(fact)) is False:
                return False
            grounds = map(move.holds_before, self._grounds(fact))
            return terms.all_([breaks, move.granted, *grounds])

        if move.is_possible:
            lowering = _Small(any_cards=True, loose=move.loose)
            self._settle(goal, lowering, _NOT_INDUCTIVE.format(task=str(stage)))

    def _settle(self, goal: Callable[[Fact], Truth], lowering: "_Small", refuted: Text) -> None:
        """Ask whether any fact's goal can be met; and if that is not plainly so, ask of each."""
        bits: dict[Fact, Bit] = {}
        for fact in self.standing:
            try:
                bits[fact] = lowering.within_bounds(goal(fact))
            except NotDerivable as error:
                self.failed[fact] = error
            except OutOfReach as error:
                self.failed[fact] = Search(remark=error.args[0])
            except TooLarge:
                self.failed[fact] = Search(remark=TOO_LARGE)
        if self._obstacle(any_of(bits.values()), lowering, refuted):
            for fact, bit in bits.items():
                if why := self._obstacle(bit, lowering, refuted):
                    self.failed[fact] = Search(remark=why)
        while fallen := {
            fact: Search(remark=_RESTS.format(name=ground.name))
            for fact in self.standing
            for ground in self._grounds(fact)
            if ground in self.failed and fact not in self.failed
        }:
            self.failed |= fallen
        self.standing = self._needed()

    def _obstacle(self, goal: Bit, lowering: Lowering, refuted: Text) -> Text | None:
        """Why a goal is not known to be impossible; `None` if it is."""
        if goal is FALSE:
            return None
        answer = solve(goal, Assumptions(lowering.circuit), self._budget)
        if not answer.impossible:
            return refuted if answer.run else OUT_OF_BUDGET
        self.scripts.append(answer.script)
        return None

    def _grounds(self, fact: Fact) -> Sequence[Fact]:
        return self._rests_on.get(fact, ())

    def _needed(self) -> list[Fact]:
        """The wanted facts that have not failed, with all on which they rest."""
        facts = [fact for fact in self._wanted if fact not in self.failed]
        for fact in facts:
            facts += [ground for ground in self._grounds(fact) if ground not in facts]
        return facts


class _Small(Lowering):
    """A circuit that may grow only so much for one question."""

    _most = MOST_NODES

    def within_bounds(self, goal: Truth) -> Bit:
        self._most = len(self.circuit.nodes) + MOST_NODES
        return self.bit(goal)

    def _step(self, x: Int, bound: int, depth: int) -> Bit:
        if len(self.circuit.nodes) > self._most:
            raise TooLarge
        return super()._step(x, bound, depth)
