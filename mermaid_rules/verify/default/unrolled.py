"""Decides a target by unrolling: every game of an author's, round after round, in one circuit.

A proof needs three things of the solver: that no game reaches the target, that no rule raises an
error on the way, and that no game is longer. With only the first two, the verdict is `bounded`.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, Final

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.define.mistakes import raise_after
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import CONCRETE, Memory, advance
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, TOO_LARGE, Earliest, Search
from mermaid_rules.verify.default.rounds import AuthorsRound, raises
from mermaid_rules.verify.derive import frames, terms
from mermaid_rules.verify.derive.algebra import algebra
from mermaid_rules.verify.derive.games import may_hold
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.terms import Truth, and_, any_
from mermaid_rules.verify.derive.unrolling import Engine, Unrolling, actions, no_collection
from mermaid_rules.verify.logic.circuit import FALSE, TooLarge
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import Answer, solve
from mermaid_rules.verify.moments import moments
from mermaid_rules.verify.past import Past
from mermaid_rules.verify.subset import NotDerivable

DEPTHS: Final = (4, 8, 16, 32, 64, 128)
"""The numbers of rounds that are asked about, one after the other."""
PART_WAY: Final = 1 / 10
"""Of the budget, what a question gets if a longer game may lie beyond it."""
MOST_NODES: Final = {True: 1_000_000, False: 250_000}
"""The size of the largest circuit, by whether it holds every game to its end."""

MAY_RAISE: Final = Text(
    "The solver could not rule out an error in the game's code.",
    "求解器无法排除游戏代码出错的可能。",
)
_GOES_ON: Final = Text("Some games may be longer.", "有些对局可能更长。")


class Unrolled:
    """The games of one edition and player count, derived as far as they have been asked about."""

    def __init__(
        self,
        definition: Definition[Any],
        vocabulary: Vocabulary,
        players: int,
        edition: Edition[Any, Any],
        past: Past | None = None,
    ) -> None:
        """With a `past`, they are those that continue it, and rounds are counted from there."""
        self._vocabulary, self._players, self._past = vocabulary, players, past
        self._opening = past.game if past else Game(definition.start(players, edition))
        engine = Engine(definition.start, definition.closing)
        self._unrolling = Unrolling(Machine(watches=False), engine, self._opening.state, ())
        self._lemmas: list[str] = []
        """The scripts that have shown a branch, or another round, never to come about."""
        self._is_full = False
        self._refusal: NotDerivable | None = None
        """Why the next round cannot be derived, once that has been tried."""
        self._errors: dict[tuple[Truth, bool, float], tuple[Answer, Playthrough | None]] = {}

    def search(self, target: Term, budget: float) -> Search:
        """A game that reaches the target, a proof that none does, or the depth to which none does.

        Raises `BadInput` if it comes upon a game in which the author's code raises an error.
        """
        done, scripts = 0, list[str]()
        for depth in DEPTHS:
            try:
                with no_collection():
                    depth, is_whole = self._extend(depth)
                    hit, error = self._read(target, done, depth)
                ask = partial(_ask, is_whole, budget * (1 if is_whole else PART_WAY))
                missed, run = ask(hit)
                safe = missed
                if missed.impossible:
                    if (key := (error, is_whole, budget)) not in self._errors:
                        self._errors[key] = ask(error)
                    safe, run = self._errors[key]
            except TooLarge:
                return Search(depth=done or None, remark=TOO_LARGE)
            if run:
                game = self._replayed(target, run)
                doubt = MAY_RAISE if missed.impossible else NO_REPLAY
                return Search(game) if game else Search(depth=done or None, remark=doubt)
            if not safe.impossible:
                return Search(depth=done or None, remark=OUT_OF_BUDGET)
            done, scripts = depth, [*scripts, missed.script, safe.script]
            if is_whole:
                return Search(impossible=True, obligations=(*self._lemmas, *scripts))
        return Search(depth=done, remark=_GOES_ON)

    def earliest(self, target: Term, rounds: int, budget: float) -> Earliest:
        """Ask about each of the first rounds in turn. A game with an error is no witness anyway."""
        clear = 0
        with suppress(TooLarge):
            while clear < rounds:
                with no_collection():
                    depth, _ = self._extend(clear + 1)
                    hit, _ = self._read(target, clear, depth)
                missed, run = _ask(False, budget, hit)
                if run:
                    return Earliest(clear, self._replayed(target, run))
                if not missed.impossible:
                    break
                clear += 1
        return Earliest(clear)

    def _replayed(self, target: Term, run: Playthrough) -> Game[Any] | None:
        played = chain(self._opening.actions, actions(run, self._unrolling.decisions(run)))
        closing = self._unrolling.engine.closing
        return replayed(self._opening.start, played, target, self._vocabulary, closing)

    def _extend(self, depth: int) -> tuple[int, bool]:
        """Derive up to so many rounds. Gives how many there are, and whether no game has more."""
        unrolling = self._unrolling
        while len(unrolling.rounds) < depth and unrolling.goes_on is not False:
            if self._is_full:
                raise self._refusal or TooLarge
            self._is_full = True  # It stays so if this round cannot be finished.
            try:
                unrolling.play(partial(AuthorsRound, can_happen=self._can_happen))
            except NotDerivable as error:
                self._refusal = error
                raise
            self._is_full = False
            # A game often ends when a pile runs out, which only the solver can tell.
            count = len(unrolling.rounds)
            if (count < 16 or count % 8 == 0) and not self._may_hold(unrolling.goes_on):
                unrolling.goes_on = False
        count = len(unrolling.rounds)
        return min(depth, count), count <= depth and unrolling.goes_on is False

    def _can_happen(self, cond: Truth) -> bool:
        return self._may_hold(and_(self._unrolling.goes_on, cond))

    def _may_hold(self, cond: Truth) -> bool:
        may, scripts = may_hold(cond, MOST_NODES[False] // 4)
        self._lemmas += scripts
        return may

    def _read(self, target: Term, done: int, depth: int) -> tuple[Truth, Truth]:
        """Whether the target is reached after round `done`, and whether an error is raised."""
        m, unrolling = self._unrolling.machine, self._unrolling
        rounds, hits, errors = unrolling.rounds[:depth], [], []
        memory = self._past.memory(target) if self._past else {}
        ends = frames.in_turn(self._vocabulary, rounds, self._players, self._past)
        for now, live, values in zip(rounds, unrolling.live, ends, strict=False):
            first = len(m.errors)
            hit, memory = advance(target, values.frame, memory, algebra(m))
            hits.append(and_(live, hit))
            errors.append(and_(live, terms.or_(raises(now.errors), raises(m.errors[first:]))))
            del m.errors[first:]
        return any_(hits[done:]), any_(errors[done:])


def _ask(is_whole: bool, budget: float, goal: Truth) -> tuple[Answer, Playthrough | None]:
    lowering = Lowering(most_nodes=MOST_NODES[is_whole])
    with no_collection():
        bit, assumed = lowering.bit(goal), Assumptions(lowering.circuit)
    if bit is FALSE:
        return Answer(None, True, script(bit, assumed)), None
    answer = solve(bit, assumed, budget)
    return answer._replace(run=None), lowering.playthrough(answer.run) if answer.run else None


def replayed(
    start: State,
    played: Iterable[Action],
    target: Term,
    vocabulary: Vocabulary,
    closing: tuple[type[Any], ...],
) -> Game[Any] | None:
    """The solver's game, if the engine plays it and it reaches the target.

    An error in a rule, or in a name of the target, is raised with the moves that lead to it.
    """
    if (game := played_out(start, played)) is None:
        return None
    memory: Memory = {}
    for moment in moments(vocabulary, closing, game):
        try:
            is_hit, memory = advance(target, moment.frame, memory, CONCRETE)
        except BadInput as error:
            raise_after(error, game.actions[: moment.actions])
        if is_hit:
            return game
    return None


def played_out(start: State, played: Iterable[Action]) -> Game[Any] | None:
    """The game of these moves, if all are legal. A rule's error is raised with the moves to it."""
    game, moves = Game(start), list[Action]()
    try:
        for action in played:
            moves.append(action)
            game = game.apply(action)
    except IllegalAction:
        return None
    except BadInput as error:
        raise_after(error, moves)
    return game
