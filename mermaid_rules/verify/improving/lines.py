"""Plays edited copies of a game in the engine, and says how near each comes to a target.

An edit may make later moves illegal, or raise questions that the game never had. Such gaps are
filled as play goes on, so every line is a legal game.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.define.mistakes import call_blaming
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import Memory, advance
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.moments import Values, ends_round
from mermaid_rules.verify.nearness import NEARNESS, gaps
from mermaid_rules.verify.past import Past

_LONGEST_ROUND: Final = 1000
"""The steps after which a round is given up."""
_SPARE: Final = 24
"""How many outcomes of chance are kept from earlier rounds of a script, for a later one to use."""
_TERMS_PER_STEP: Final = 4
"""About so many operations of a target take as long to read as a step takes to play."""


class Move(NamedTuple):
    """An action, and the state in which it was taken."""

    before: State
    action: Action
    is_advised: bool = False
    """Whether the bot has just chosen it."""

    @property
    def is_chance(self) -> bool:
        return self.before.actor is CHANCE

    def alternatives(self) -> list["Move"]:
        """The other moves that were open."""
        return [Move(self.before, a) for a in self.before.legal_actions() if a != self.action]


class Round(NamedTuple):
    """One round of a line, with all that the next one builds on."""

    moves: Sequence[Move]
    events: Sequence[Event]
    state: State
    values: Values
    memory: Memory
    gap: int
    """How far the target is from being true at its end."""
    wasted: Sequence[Event]


Line: TypeAlias = tuple[Round, ...]
"""The rounds after any origin. It stops at the first that reaches the target."""
Script: TypeAlias = list[Sequence[Move]]
"""For each round, the moves to make where they are legal."""
Style: TypeAlias = Literal["steer", "haste", "bot"]
"""How the gaps in a script are filled: at random, at random but in a hurry, or by the bot."""


def reaches(line: Line) -> bool:
    return bool(line) and not line[-1].gap


def waste(line: Line) -> int:
    return sum(len(each.wasted) for each in line)


def script_of(line: Line) -> Script:
    return [each.moves for each in line]


def places(line: Line) -> Iterator[tuple[int, int]]:
    """Each move's round, and its place in that round."""
    return ((n, at) for n, each in enumerate(line) for at in range(len(each.moves)))


def with_move(script: Script, number: int, at: int, move: Move) -> Script:
    """A script with one move replaced."""
    moves = script[number]
    return [*script[:number], [*moves[:at], move, *moves[at + 1 :]], *script[number + 1 :]]


class Stage:
    """Where the lines for one target are played. It counts the work, so that none goes on long."""

    def __init__(
        self, backend: Backend, opening: Game[Any], target: Term, banned: Sequence[Action] = ()
    ) -> None:
        """Every line continues `opening`, and has none of the `banned` actions."""
        self.backend, self.rng, self._target, self._banned = backend, Random(0), target, banned
        self.past = Past(backend.vocabulary, backend.closing, opening)
        self._memory, self._players = self.past.memory(target), len(opening.start.scores())
        self.work = 0
        """The steps played so far, or as many as would have taken as long."""

    def game(self, line: Line) -> Game[Any]:
        return self.past.followed_by(move.action for each in line for move in each.moves)

    def script(self, game: Game[Any]) -> Script:
        """What a game plays after as many actions as the opening has."""
        script, moves = Script(), list[Move]()
        steps = list(zip(game.states(), game.steps(), strict=False))
        for before, (action, state, events) in steps[len(self.past.game.actions) :]:
            moves.append(Move(before, action))
            if ends_round(state, events, self.backend.closing):
                script.append(moves)
                moves = []
        return script

    def play(self, script: Script, rounds: int, kept: Line = (), style: Style = "steer") -> Line:
        """Play on after the rounds that are `kept`, to so many rounds in all at most.

        Where the script has no move, one is picked in this `style`. A line on which an
        author's code raises an error ends there, short of the target.
        """
        line, spare = list(kept), list[Move]()
        with suppress(BadInput):
            while len(line) < rounds and not (line and not line[-1].gap):
                moves = script[len(line)] if len(line) < len(script) else ()
                if (played := self._round(line, list(moves), spare, style)) is None:
                    break
                line.append(played)
        self.work += 1
        return tuple(line)

    def advice(self, state: State) -> Action | None:
        """The bot's move, unless it fails to give a legal one."""
        self.work += self.backend.advice_cost
        with suppress(BadInput):
            action = call_blaming(self.backend.advice, state, self.rng)
            if action in state.legal_actions():
                return action
        return None

    def _round(
        self, line: Sequence[Round], wanted: list[Move], spare: list[Move], style: Style
    ) -> Round | None:
        backend, past, last = self.backend, self.past, line[-1] if line else None
        before = state = last.state if last else past.game.state
        moves, told = list[Move](), list[Event]()
        is_shared = len({move.before.actor for move in wanted if not move.is_chance}) > 1
        while True:
            if not state.legal_actions() or len(moves) == _LONGEST_ROUND:
                return None
            move = self._scripted(state, wanted, is_shared)
            if move is None and wanted and state.actor is CHANCE:
                move = self._scripted(state, spare, False)
            if (move := move or self._improvised(state, style)) is None:
                return None
            state, events = call_blaming(state.step, move.action)
            moves.append(move)
            told += events
            self.work += 1
            if ends_round(state, events, backend.closing):
                break
        spare[:] = [*(move for move in wanted if move.is_chance), *spare][:_SPARE]
        number = past.rounds + len(line) + 1
        now = Now(number, before, state, told) if last else past.now(state, told)
        earlier, memory = (last.values, last.memory) if last else (past.values, self._memory)
        values = Values(backend.vocabulary, now, self._players, earlier)
        truth, memory = advance(self._target, values.frame, memory, NEARNESS)
        self.work += min(self._target.size, 200) * self._players // _TERMS_PER_STEP // 3
        return Round(moves, told, state, values, memory, gaps(truth)[0], backend.wasted(told))

    def _scripted(self, state: State, wanted: list[Move], is_shared: bool) -> Move | None:
        """Take the first move that fits. In a round of one player's, it passes to whoever is up."""
        actor, legal = state.actor, state.legal_actions()
        for at, (before, action, _) in enumerate(wanted):
            meant = before.actor
            is_theirs = meant == actor or not (is_shared or CHANCE in (meant, actor))
            if is_theirs and action in legal and action not in self._banned:
                del wanted[at]
                return Move(state, action)
        return None

    def _improvised(self, state: State, style: Style) -> Move | None:
        legal = state.legal_actions()
        if style == "bot" and state.actor is not CHANCE and (advised := self.advice(state)):
            move = Move(state, advised, is_advised=True)
        else:
            pick = self.backend.haste if style == "haste" else self.backend.definition.steer
            move = Move(state, pick(state, self.rng))
        if move.action not in self._banned:
            return move
        allowed = [each for each in legal if each not in self._banned]
        return Move(state, self.rng.choice(allowed)) if allowed else None
