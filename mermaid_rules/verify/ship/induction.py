"""k-induction: a proof about games of every length, from questions about a few turns.

Base: no game reaches the target within k turns. Step: no run of k + 1 turns reaches it for the
first time in its last, wherever it starts. A step starts from any table of which the lemmas are
true, after any number of turns, and with any values in the memory of `ever` and `count`.

A run that breaks a step need not be part of any game, so it is never handed out.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.verify.language.evaluate import Memory, advance
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.logic.circuit import TRUE, Bit, TooLarge, all_of, any_of
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import Answer, solve
from mermaid_rules.verify.ship.model import lemmas
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.frames import frame
from mermaid_rules.verify.ship.model.table import Table, Turn
from mermaid_rules.verify.ship.model.turn import play_turn
from mermaid_rules.verify.ship.tally import Tally, algebra, maybe
from mermaid_rules.verify.theory import OUT_OF_BUDGET

HORIZONS: Final = (12, 100)
"""A step tells counts apart up to just past the target's largest constant, within these limits."""

_FALSE_LEMMA = Text(
    "The facts on which induction builds do not hold under these rules.",
    "归纳法所依据的事实在这套规则下不成立。",
)


class Path:
    """Turns played on from a table, as many as are asked for, with the target read after each."""

    def __init__(self, box: Box, table: Table, target: Term, horizon: int | None = None) -> None:
        """With a `horizon`, the target may recall anything of what came before the table."""
        self.turns: list[Turn] = []
        self._hits: list[Bit] = []
        self._more = self._play(box, table, target, horizon)

    def hits(self, turns: int) -> list[Bit]:
        """For each of the first so many turns, whether it is played and the target is then true."""
        while len(self._hits) < turns:
            if (hit := next(self._more, None)) is None:  # It has outgrown the circuit before.
                raise TooLarge
            self._hits.append(hit)
        return self._hits[:turns]

    def _play(self, box: Box, table: Table, target: Term, horizon: int | None) -> Iterator[Bit]:
        circuit, live = box.circuit, TRUE
        memory: Memory = {}
        while True:
            turn = play_turn(box, table)
            now = frame(turn)
            if horizon and not self.turns:  # One reading finds every `ever` and `count`.
                _, memory = advance(target, now, {}, algebra(circuit))
                memory = {
                    key: maybe(circuit)
                    if isinstance(kept, Bit)
                    else Tally.any_count(circuit, horizon)
                    for key, kept in memory.items()
                }
            self.turns.append(turn)
            hit, memory = advance(target, now, memory, algebra(circuit))
            yield live & hit
            table, live = turn.table, live & turn.goes_on


class Induction:
    """The questions about one target. An `unsat` covers each option of the rulings left out."""

    def __init__(self, box: Box, target: Term, rulings: Mapping[str, str]) -> None:
        self.box, self._rulings = box, rulings
        self.personal = _speaks_of_players(target)
        largest = max((c for c in target.constants() if isinstance(c, int)), default=0)
        horizon = min(max(largest + 1, HORIZONS[0]), HORIZONS[1])
        anywhere = box.anywhere(horizon)
        self._lemmas = _lemmas(box, anywhere, self.personal)
        self._onward = Path(box, anywhere, target, horizon)
        self.opening = Path(box, box.start(), target)

    def base(self, k: int, budget: float) -> Answer:
        """A run that is a game's opening, and reaches the target within k turns."""
        return _ask(any_of(self.opening.hits(k)), self.box.assuming(self._rulings), budget)

    def step(self, k: int, budget: float) -> Answer:
        """The step is proved if this is impossible. It takes the lemmas for granted."""
        *earlier, last = self._onward.hits(k + 1)
        goal = self._lemmas & ~any_of(earlier) & last
        return _ask(goal, self.box.assuming(self._rulings), budget)


class Lemmas(NamedTuple):
    """The scripts that prove the lemmas, or else why there are none."""

    scripts: tuple[str, ...] = ()
    trouble: Text | None = None


@lru_cache(maxsize=32)
def prove_lemmas(
    make: Callable[[int, Numbers], Box],
    players: int,
    numbers: Numbers,
    personal: bool,
    budget: float,
) -> Lemmas:
    """Prove the lemmas under every reading.

    They are true at the start, and after any turn that begins with them and lets the game go on.
    """
    box = make(players, numbers)
    turn = play_turn(box, box.anywhere(1))
    kept = ~_lemmas(box, turn.before, False) | ~turn.goes_on | _lemmas(box, turn.table, False)
    goals = [~_lemmas(box, box.start(), personal), ~kept]
    if personal:
        after = all_of(lemmas.of_the_seats(turn.table).values())
        goals.append(_lemmas(box, turn.before, True) & turn.goes_on & ~after)
    answers = [_ask(goal, box.assuming({}), budget) for goal in goals]
    if all(answer.impossible for answer in answers):
        return Lemmas(tuple(answer.script for answer in answers))
    return Lemmas(trouble=_FALSE_LEMMA if any(a.run for a in answers) else OUT_OF_BUDGET)


def _lemmas(box: Box, table: Table, personal: bool) -> Bit:
    seats = lemmas.of_the_seats(table) if personal else {}
    return all_of((lemmas.of_the_ship(box, table) | seats).values())


def _speaks_of_players(term: Term) -> bool:
    return term.operation == "player" or any(map(_speaks_of_players, term.parts))


_UNSAT: set[tuple[bytes, float]] = set()
_NAME = re.compile(r"\b[xg][0-9]+\b")


def _ask(goal: Bit, assumptions: Assumptions, budget: float) -> Answer:
    """`solve`, but a script that differs only in its names from one found `unsat` is `unsat` too.

    So a question that depends on no seat is solved once for all player counts.
    """
    text = script(goal, assumptions)
    names: dict[str, str] = {}
    plain = _NAME.sub(lambda name: names.setdefault(name[0], f"{name[0][0]}{len(names)}"), text)
    key = sha256(plain.encode()).digest(), budget
    if key in _UNSAT:
        return Answer(None, True, text)
    answer = solve(goal, assumptions, budget)
    if answer.impossible:
        if len(_UNSAT) >= 4096:
            _UNSAT.clear()
        _UNSAT.add(key)
    return answer
