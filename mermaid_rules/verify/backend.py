"""The seam between the prover and a game. It is private, and may change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias, cast

from attrs import evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.game import Game
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame, Vocabulary
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver_process import SolverLost
from mermaid_rules.verify.moments import Moment as Moment
from mermaid_rules.verify.moments import moments
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.past import Past
from mermaid_rules.verify.search.walking import Space, explore
from mermaid_rules.verify.search.watching import Goal
from mermaid_rules.verify.search.wording import ONLY_THESE_COMPONENTS, extent
from mermaid_rules.verify.subset import NotDerivable

if TYPE_CHECKING:
    from mermaid_rules.verify.best_play.plans.support import Support
    from mermaid_rules.verify.best_play.shortcuts import Reads, Shortcuts

NO_REPLAY: Final = Text(
    "The solver's game does not do the same in the engine. This is a fault: please report it.",
    "求解器给出的对局在引擎里结果不同。这是程序错误，请报告。",
)
TOO_LARGE: Final = Text("The question is too large to work out.", "问题太大，无法求解。")
OUT_OF_BUDGET: Final = Text(
    "The solver ran out of budget; --budget gives it more.",
    "求解器用完了预算；可用 --budget 增加。",
)
_OUTSIDE: Final = Text(
    "The solver cannot read these rules ({why}), so their states were searched.",
    "求解器读不懂这些规则（{why}），所以改为搜索状态。",
)
_NO_FUTURE: Final = Text(
    "The record's game cannot go on, so it is the only one.",
    "记录中的对局无法再继续，所以只有这一局。",
)

DEFAULT_MEMORY: Final = 512
"""The megabytes that a search may hold."""
MOST_MEMORY: Final = 32_768
"""With no more, its states and steps can be numbered in 32 bits."""
STEPS_PER_UNIT: Final = 10_000
"""The steps that a search may have the engine play, for each unit of the budget."""
BRIEF: Final = 1 / 20
"""Of the budget, what a search gets if the solver is the likelier to succeed."""

Method: TypeAlias = Literal["search", "unrolling", "induction"]
"""The ways to decide a claim about play. All but `search` put a circuit to the solver."""


@frozen
class Scope:
    """The games that a question ranges over, and the work allowed for it."""

    players: int
    edition: Edition[Any, Any]
    budget: float
    any_components: bool = False
    """Whether a proof must also cover every set within the `other_components` of the backend."""
    method: Method | None = None
    """The one method to use, if the caller insists on one."""
    memory: int = DEFAULT_MEMORY
    """The megabytes that a search may hold."""
    origin: Origin | None = None
    """If given, only the games that continue it count. It has these players and this edition."""

    def __attrs_post_init__(self) -> None:
        origin = self.origin
        if origin and (origin.players, origin.edition) != (self.players, self.edition):
            raise ValueError(f"{origin.name} is not a game of this scope")


class Probe(NamedTuple):
    """Says that a target asks for a goal's value to be `at_least` so much, or to have any value.

    One search for the goal's greatest value then answers every such target.
    """

    goal: Goal
    at_least: int | None


@frozen
class Search:
    """What a method says of a target. If it says none of these things, nothing is known."""

    game: Game[Any] | None = None
    """A game that should reach the target. The prover checks that it does."""
    impossible: bool = False
    """No game reaches the target."""
    depth: int | None = None
    """No game reaches it within so many rounds, though a longer one might."""
    obligations: tuple[str, ...] = ()
    """SMT-LIB scripts, whose being `unsat` is, or would be, the proof."""
    remark: Text | None = None
    """How it was proved, or why it was not."""
    method: Method | None = None
    """What found the game, the proof or the depth."""

    @property
    def is_decided(self) -> bool:
        """Whether there is a game or a proof."""
        return self.impossible or self.game is not None


class Earliest(NamedTuple):
    """What is known of how soon a target can be reached. Rounds are counted from any origin."""

    clear: int = 0
    """It is proved that no game reaches it within so many rounds."""
    game: Game[Any] | None = None
    """A game that should reach it, as soon as any that was found."""


class Vocabularies(NamedTuple):
    """What claims may say under one edition: of play, of the components, and of chance alone."""

    play: Vocabulary
    figures: Vocabulary
    chance: Vocabulary | None


class Backend(ABC):
    """All that the prover needs of a game."""

    methods: tuple[Method, ...]
    """The ways in which `solve` can put a question to the solver, the likeliest first."""
    searches_first = False
    """Whether its games may well have few enough states to list. If not, the solver comes first."""
    vocabulary: Vocabulary
    figures: Vocabulary
    """What a `holds` claim may use: facts about the components, with no play."""
    chance: Vocabulary | None = None
    """What a `probability` claim may use, if the game has any such names."""
    covers: Text
    """What a proof ranges over, in words."""
    other_components: Text | None = None
    """The bounds within which a claim may range over component sets, if the game lets it."""
    advice_cost = 400
    """About how many steps the engine can play in the time that `advice` takes."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition, self.closing = definition, definition.closing

    def vocabularies(self, edition: Edition[Any, Any]) -> Vocabularies:
        """Those with which to parse, if an edition has new cards.

        Names about play are read alike in every edition, so `vocabulary` serves to evaluate them.
        """
        play = self.definition.vocabulary_under(edition.numbers)
        return Vocabularies(play, self.figures, self.chance)

    def moments(self, game: Game[Any]) -> Iterator[Moment]:
        """Each round's end in a game that the engine plays."""
        return moments(self.vocabulary, self.closing, game)

    def past(self, scope: Scope) -> Past | None:
        """What claims see of the scope's origin, if it has one."""
        return _past(self, scope.origin) if scope.origin else None

    def opening(self, scope: Scope) -> Game[Any]:
        """The scope's origin; or else a game that has not begun."""
        origin = scope.origin
        return origin.game if origin else Game(self.definition.start(scope.players, scope.edition))

    def breaches(
        self, wanted: Sequence[Invariant[...]], scope: Scope
    ) -> Mapping[Invariant[...], "Search | NotDerivable"]:
        """For each invariant, ask for a game that breaks it, under any reading."""
        found: dict[Invariant[...], Search | NotDerivable] = {}
        for invariant in wanted:
            try:
                found[invariant] = self.breach(invariant, scope)
            except NotDerivable as error:
                found[invariant] = error
        return found

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        """As `breaches`, for one. Raises `NotDerivable` if the invariant is outside the subset."""
        return Search(remark=Text("No proof has been tried.", "尚未尝试证明。"))

    @abstractmethod
    def sample(self, scope: Scope, seed: int) -> Game[Any]:
        """A steered random game of the scope: a whole one, which begins with any origin."""

    def advice(self, state: State, rng: Random) -> Action:
        """A sensible move for the player who is to act, where a witness leaves the choice open."""
        return self.definition.bot(state.view(cast(int, state.actor)), rng)

    def haste(self, state: State, rng: Random) -> Action:
        """A random action, at any step, of a kind that moves the game on quickly."""
        return self.definition.steer(state, rng)

    def wasted(self, events: Sequence[Event]) -> list[Event]:
        """Those of a round's events that show a pointless move, or a pointless win."""
        return []

    def plain(self, game: Game[Any], kept: int) -> Game[Any]:
        """A like game with a simpler record. Its first `kept` actions are the same."""
        return game

    def starts(self, scope: Scope) -> Iterable[State]:
        """Every state in which a game can start. A proof by search covers no other.

        They are the starts of whole games, whatever the scope's origin.
        """
        return (self.definition.start(scope.players, scope.edition),)

    def shortcuts(self, reads: "Reads", scope: Scope) -> "Shortcuts | None":
        """What makes best play quicker for a question that reads only this, if anything does."""
        return None

    def search(self, target: Term, scope: Scope, probe: Probe | None = None) -> Search:
        """Look for a game in which `target` is true at the end of some round, by any method.

        An origin's own rounds are read here, so a method is asked only about those that follow. An
        error in an author's rule raises `BadInput`.
        """
        if (past := self.past(scope)) is None:
            return self._search_on(target, scope, probe)
        if scope.any_components:
            raise ValueError("a game that has begun has its components")
        if past.shows(target):  # A record may have to hold whole rounds.
            return Search(self.sample(scope, 0) if past.is_midway else past.game)
        if not past.game.state.legal_actions():
            return Search(impossible=True, remark=_NO_FUTURE, method="search")
        found = self._search_on(target, scope, probe)
        return evolve(found, depth=found.depth + past.rounds) if found.depth else found

    def _search_on(self, target: Term, scope: Scope, probe: Probe | None) -> Search:
        """A brief search if the game `searches_first`; the solver; a search again, if it has hope.

        Even a round from a shipped game's end, the solver is the quicker.
        """
        if scope.method == "search":
            return self.explore(target, scope, probe)
        if scope.method:
            return evolve(self.solve(scope.method, target, scope), method=scope.method)
        if self.searches_first and (found := self.explore(target, scope, probe, BRIEF)).is_decided:
            return found
        tried: list[Search] = []
        refusals: list[NotDerivable] = []
        for method in self.methods:
            try:
                tried.append(evolve(self.solve(method, target, scope), method=method))
            except NotDerivable as error:
                refusals.append(error)  # Another method may need less of the rules.
                continue
            except TooLarge:
                tried.append(Search(remark=TOO_LARGE))
            except SolverLost as error:
                if not self.searches_first:
                    raise
                tried.append(Search(remark=error.message))
            if tried[-1].is_decided:
                return tried[-1]
        if refusals:
            outside = Search(remark=_OUTSIDE.format(why=refusals[0].message))
            return _together([*tried, outside, self.explore(target, scope, probe)])
        if self.searches_first or not self.methods:
            found = self.explore(target, scope, probe)
            return found if found.is_decided else _together([*tried, found])
        may_be_small = scope.origin or scope.edition.numbers.changes()
        if may_be_small and (found := self.explore(target, scope, probe, BRIEF)).is_decided:
            return found
        return _together(tried)

    def explore(
        self, target: Term, scope: Scope, probe: Probe | None = None, share: float = 1
    ) -> Search:
        """As `search`, through the engine's states, breadth first, with a share of the budget."""
        space = Space(
            (self, scope.players, scope.edition, scope.origin),
            lambda: self.starts(scope),
            self.closing,
            self.vocabulary,
            scope.players,
            scope.memory * 2**20,
            self.past(scope),
        )
        goal, least = probe or (Goal(target), None)
        found = explore(space, goal, max(1, round(scope.budget * share * STEPS_PER_UNIT)))
        if found.value is not None and (least is None or found.value >= least):
            return Search(found.game, method="search")
        if scope.any_components:
            return Search(remark=ONLY_THESE_COMPONENTS, method="search")
        is_complete = found.stop == "complete"
        return Search(
            impossible=is_complete,
            depth=None if is_complete else found.rounds or None,
            remark=extent(found, scope.memory),
            method="search",
        )

    @abstractmethod
    def earliest(self, target: Term, rounds: int, scope: Scope) -> Earliest:
        """Ask the solver about each of the first so many rounds in turn, while it rules them out.

        Each question gets the scope's budget. It may raise as `solve` does.
        """

    @abstractmethod
    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        """As `search`, by one of `methods`. It may raise `NotDerivable` or `TooLarge`."""

    @abstractmethod
    def figure(self, scope: Scope) -> Frame:
        """The values of `figures`."""

    def probability(self, target: Term, scope: Scope) -> Fraction:
        """The exact chance that a term over `chance` is true at the end of some round."""
        raise NotImplementedError

    def plan_support(self, scope: Scope) -> "Support | None":
        """What a shipped game supplies to the search for plans."""
        return None


@lru_cache(maxsize=16)
def _past(backend: Backend, origin: Origin) -> Past:
    return Past(backend.vocabulary, backend.closing, origin.game)


def _together(tried: Sequence[Search]) -> Search:
    """The last attempt if it is decided, or else the deepest; with the remarks of all."""
    said = dict.fromkeys(each.remark for each in tried if each.remark)
    remark = GAP.join(said) if said else None
    if tried[-1].is_decided:
        return evolve(tried[-1], remark=remark)
    lacking = next((each.obligations for each in tried if each.obligations), ())
    return evolve(max(tried, key=lambda each: each.depth or 0), remark=remark, obligations=lacking)
