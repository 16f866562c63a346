"""Proves an engine's invariants by induction over the tasks of a game.

An invariant holds at the start. Then, for each stage of a `Survey`, no task can break it from any
state of that stage's shape in which it holds, together with the facts on which it rests. Those are
proved in the same way, and if one of them is not, neither is what rests on it. So it holds between
any two tasks of any game, and thus in every position.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Final, TypeAlias

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.lowering import Lowering
from mermaid_rules.verify.derive.moves import Move, is_of_steps, judge
from mermaid_rules.verify.derive.survey import Survey
from mermaid_rules.verify.derive.terms import Int, Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.logic.circuit import FALSE, Bit, TooLarge
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.theory import OUT_OF_BUDGET, TOO_LARGE, Search

Fact: TypeAlias = Invariant[...]
MOST_NODES: Final = 150_000
"""A question about one task is given up at this size."""
_PROVED: Final = Text(
    "It holds at the start, and no task can break it.", "它在开局时成立，且任何任务都不能破坏它。"
)
_AT_THE_START: Final = Text("It does not hold at the start.", "它在开局时不成立。")
_NOT_INDUCTIVE: Final = Text(
    "The induction fails at the task {task}: what is known of the state before it is not enough.",
    "归纳在任务 {task} 处不成立：对此前状态的已知事实不够。",
)
_RESTS: Final = Text("It rests on {name}, which is not proved.", "它依赖于 {name}，而后者未被证明。")


def prove(
    survey: Survey, wanted: Iterable[Fact], rests_on: Mapping[Fact, Sequence[Fact]], budget: float
) -> dict[Fact, Search | NotDerivable]:
    """What comes of each wanted invariant, and of each fact of states on which those rest."""
    facts = list(dict.fromkeys(wanted))
    for fact in facts:
        facts += [other for other in rests_on.get(fact, ()) if other not in facts]
    failed: dict[Fact, Search | NotDerivable] = {}
    scripts: dict[Fact, list[str]] = {fact: [] for fact in facts}

    def attempt(fact: Fact, move: Move | None, refuted: Text) -> None:
        try:
            goal = _goal(survey, move, fact, rests_on.get(fact, ()))
            lowering = _Loose(move.loose if move else ())
            if (bit := lowering.bit(goal)) is not FALSE:
                answer = solve(bit, Assumptions(lowering.circuit), budget)
                scripts[fact].append(answer.script)
                if not answer.impossible:
                    failed[fact] = Search(remark=refuted if answer.run else OUT_OF_BUDGET)
        except NotDerivable as error:
            failed[fact] = error
        except TooLarge:
            failed[fact] = Search(remark=TOO_LARGE)
        while fallen := [
            (each, other)
            for each in facts
            for other in rests_on.get(each, ())
            if other in failed and each not in failed
        ]:
            failed.update({a: Search(remark=_RESTS.format(name=b.name)) for a, b in fallen})

    for fact in facts:
        if fact not in failed and not is_of_steps(fact):
            attempt(fact, None, _AT_THE_START)
    for stage in survey.stages.values():
        if len(failed) == len(facts):
            break
        with no_collection():
            move = Move(survey, stage)
            for fact in facts[::-1]:
                if move.is_possible and fact not in failed:
                    attempt(fact, move, _NOT_INDUCTIVE.format(task=str(stage)))
    return {
        fact: failed.get(fact) or Search(None, True, None, tuple(scripts[fact]), _PROVED)
        for fact in facts
    }


def _goal(survey: Survey, move: Move | None, fact: Fact, grounds: Sequence[Fact]) -> Truth:
    if move is None:
        return terms.or_(*judge(survey.machine, fact, survey.start))
    if (breaks := move.breaks(fact)) is False:
        return False
    return terms.all_([breaks, *map(move.holds_before, grounds)])


class _Loose(Lowering):
    """A circuit in which each card, and each of some numbers, may be anything in its range."""

    def __init__(self, loose: Collection[Int]) -> None:
        super().__init__(any_cards=True)
        self._loose = loose

    def _step(self, x: Int, bound: int, depth: int) -> Bit:
        if len(self.circuit.nodes) > MOST_NODES:
            raise TooLarge
        return self._any_number(x, bound) if x in self._loose else super()._step(x, bound, depth)
