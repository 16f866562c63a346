"""Abandon Ship as the prover sees it. A game can go on for ever, so proofs are by induction."""

from collections.abc import Sequence
from random import Random
from typing import Any

from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.game import Game
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame
from mermaid_rules.ship.actions import Move, Roll, Sink
from mermaid_rules.ship.events import Moved, Won
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify import hunt, search
from mermaid_rules.ship.verify.figures import FIGURES, figures
from mermaid_rules.ship.verify.layout import cycle_of
from mermaid_rules.ship.verify.plans import ShipSupport
from mermaid_rules.ship.verify.shortcuts import ShipShortcuts
from mermaid_rules.verify.backend import Backend, Earliest, Method, Scope, Search
from mermaid_rules.verify.best_play.shortcuts import Reads, Shortcuts
from mermaid_rules.verify.derive import induction

_OTHERS = Text(
    "any die faces, sinking tokens, cheese values and missions that a house-rule file can hold",
    "自定规则文件所能写出的任何骰面、水位标志、起司分值和任务",
)


def _is_pointless(event: Event) -> bool:
    """A die that moves no rat, or a win with no points."""
    match event:
        case Moved(start=start, end=end):
            return start == end
        case Won(score=score):
            return not score
    return False


def _pace(state: State, action: Action) -> int:
    match action:
        case Roll(face=face):
            return 1 + face.floors**2
        case Sink(floors):
            return 1 + floors**2
        case Move(die, rat):
            floors = state.rolled[state.dice.index(die)].floors
            return 1 + floors**4 * state.rats[rat] ** 2
    return 1


class ShipBackend(Backend):
    advice_cost = 40
    methods = ("induction",)
    figures = FIGURES
    other_components = _OTHERS
    covers = Text(
        "every deal, token order, roll and legal play, in games of any length; "
        '"any component set" means {others}',
        "所有发牌、标志顺序、骰点和合法走法，对局长度不限；“任何配件”指{others}",
    ).format(others=_OTHERS)

    def __init__(self, definition: Definition[Any]) -> None:
        super().__init__(definition)
        self.vocabulary = definition.claim_vocabulary

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        return induction.breach(cycle_of(scope), invariant, scope.budget)

    def shortcuts(self, reads: Reads, scope: Scope) -> Shortcuts | None:
        """A derived game's rules and names may read a secret, and `idle` compares whole states."""
        is_safe = self.definition.is_shipped and "idle" not in reads.names
        return ShipShortcuts(reads, scope.players) if is_safe else None

    def sample(self, scope: Scope, seed: int) -> Game[State]:
        rng, opening = Random(seed), self.opening(scope)
        state, played = opening.state, list(opening.actions)
        for _ in range(hunt.LONGEST):
            if not state.legal_actions():
                break
            actions, _, state = hunt.steered_turn(state, rng)
            played += actions
        return Game(opening.start, played)

    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        return search.search(target, scope)

    def earliest(self, target: Term, rounds: int, scope: Scope) -> Earliest:
        return search.earliest(target, rounds, scope)

    def haste(self, state: Any, rng: Random) -> Action:
        """High rolls, and long climbs by the rats that are furthest up."""
        if self.definition.replaces:
            return super().haste(state, rng)
        actions: tuple[Action, ...] = state.legal_actions()
        return rng.choices(actions, [_pace(state, action) for action in actions])[0]

    def wasted(self, events: Sequence[Event]) -> list[Event]:
        return [event for event in events if _is_pointless(event)]

    def plain(self, game: Game[State], kept: int) -> Game[State]:
        """Dice that nobody uses show their first faces."""
        actions, turn = list(game.actions[:kept]), list[Action]()
        for action in game.actions[kept:]:
            turn.append(action)
            if isinstance(action, Move):
                actions += hunt.plain(turn, game.start.edition)
                turn = []
        return Game(game.start, actions + hunt.plain(turn, game.start.edition))

    def plan_support(self, scope: Scope) -> ShipSupport:
        return ShipSupport()

    def figure(self, scope: Scope) -> Frame:
        return Frame.of_names(figures(scope.edition.numbers))
