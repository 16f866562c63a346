"""The exact best expected score of a solo Mermaid Island position, and the moves that earn it."""

import time
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Final

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.solo.search import Search
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.island.state import State
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.policies.playout import MOST_SEED, draw, stream
from mermaid_rules.workbench.simulate import edition_json

LIMIT: Final = 50_000_000
"""The most positions that a search may hold, by default."""


@frozen
class Move:
    """A legal pick, then the best picks up to the next chance step, and the score to expect."""

    actions: tuple[Action, ...]
    expected: Fraction

    def __str__(self) -> str:
        return ", ".join(map(str, self.actions))


@frozen
class Case:
    """One way for chance to go before the player's next pick, with the moves, best first."""

    chance: tuple[Action, ...]
    odds: Fraction
    expected: Fraction
    moves: tuple[Move, ...]
    """Empty if the round, or the game, ends with nothing more to pick."""


@frozen
class Solution:
    """Exact figures. Each is an expected final score, points already banked included."""

    state: State
    expected: Fraction
    cases: tuple[Case, ...]
    """Just one, with no chance in it, if it is the player's turn."""
    positions: int
    seconds: float
    """The processor time that the search took."""

    def as_json(self) -> dict[str, Any]:
        return {
            "label": "exact",
            **edition_json(self.state.edition),
            "character": self.state.players[0].character,
            "round": self.state.round,
            "expected": str(self.expected),
            "decimal": float(self.expected),
            "cases": [
                {
                    "chance": list(map(str, case.chance)),
                    "odds": str(case.odds),
                    "expected": str(case.expected),
                    "moves": [
                        {"actions": list(map(str, move.actions)), "expected": str(move.expected)}
                        for move in case.moves
                    ],
                }
                for case in self.cases
            ],
            "positions": self.positions,
            "seconds": round(self.seconds, 2),
        }


def random_setup(edition: Edition, character: str, seed: int = 0, number: int = 0) -> State:
    """A solo game, dealt and waiting for its first tide: the `number`th deal from this seed."""
    return dealt(edition, character, seed, number).state


def dealt(edition: Edition, character: str, seed: int = 0, number: int = 0) -> Game[State]:
    """As `random_setup`, with the steps of the deal."""
    rng = stream(Node(seed, path=("seed",)).integer(0, MOST_SEED), "set-up", number)
    game = Game(start(cast([character], edition.numbers), edition))
    while not between_rounds(game.state):
        game = game.apply(draw(game.state, rng))
    return game


def solve(state: State, *, limit: int = LIMIT, progress: Progress | None = None) -> Solution:
    """Solve a solo game at any step after the deal. Past `limit` positions, raise `BadInput`."""
    if not isinstance(state, State) or len(state.players) != 1:
        raise BadInput(
            Text("only a solo game of Mermaid Island can be solved", "只能求解人鱼岛的单人局")
        )
    if state.round == 0 and not between_rounds(state):
        raise BadInput(Text("the set-up is not finished", "布置尚未完成"))
    began = time.process_time()
    search = Search(state.edition, state.players[0].character, limit)
    if progress:
        search.prepare(state, progress)
    cases = tuple(_cases(search, state, (), Fraction(1)))
    expected = sum((case.odds * case.expected for case in cases), Fraction())
    return Solution(state, expected, cases, search.positions, time.process_time() - began)


def _cases(
    search: Search, state: State, chance: tuple[Action, ...], odds: Fraction
) -> Iterator[Case]:
    if state.actor is not CHANCE or (chance and between_rounds(state)):
        picks = () if state.actor is CHANCE else state.legal_actions()
        moves = sorted((_move(search, state, a) for a in picks), key=lambda move: -move.expected)
        yield Case(chance, odds, search.value(state), tuple(moves))
        return
    for action, p in state.chances():
        yield from _cases(search, state.apply(action), (*chance, action), odds * p)


def _move(search: Search, state: State, first: Action) -> Move:
    actions, state = [first], state.apply(first)
    while state.actor == 0:
        actions.append(search.best(state))
        state = state.apply(actions[-1])
    return Move(tuple(actions), search.value(state))
