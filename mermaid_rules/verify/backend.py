"""The seam between the prover and a game. It is private, and may change."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Final, Literal, TypeAlias

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.game import Game
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.language.vocabulary import Frame, Vocabulary
from mermaid_rules.verify.moments import Moment as Moment
from mermaid_rules.verify.moments import moments

NO_REPLAY: Final = Text(
    "The solver's game does not do the same in the engine. This is a fault: please report it.",
    "求解器给出的对局在引擎里结果不同。这是程序错误，请报告。",
)
TOO_LARGE: Final = Text("The question is too large to work out.", "问题太大，无法求解。")
OUT_OF_BUDGET: Final = Text(
    "The solver ran out of budget; --budget gives it more.",
    "求解器用完了预算；可用 --budget 增加。",
)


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


@frozen
class Search:
    """What the solver says of a target. If it says none of these things, nothing is known."""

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


class Backend(ABC):
    """All that the prover needs of a game."""

    methods: tuple[Method, ...]
    """The ways in which `solve` can put a question to the solver, the likeliest first."""
    vocabulary: Vocabulary
    figures: Vocabulary
    """What a `holds` claim may use: facts about the components, with no play."""
    chance: Vocabulary | None = None
    """What a `probability` claim may use, if the game has any such names."""
    covers: Text
    """What a proof ranges over, in words."""
    other_components: Text | None = None
    """The bounds within which a claim may range over component sets, if the game lets it."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition, self.closing = definition, definition.closing

    def moments(self, game: Game[Any]) -> Iterator[Moment]:
        """Each round's end in a game that the engine plays."""
        return moments(self.vocabulary, self.closing, game)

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
        """A steered random game."""

    def search(self, target: Term, scope: Scope) -> Search:
        """Look for a game in which `target` is true at the end of some round."""
        return self.solve(self.methods[0], target, scope)

    @abstractmethod
    def solve(self, method: Method, target: Term, scope: Scope) -> Search:
        """As `search`, by one of `methods`. It may raise `NotDerivable` or `TooLarge`."""

    @abstractmethod
    def figure(self, scope: Scope) -> Frame:
        """The values of `figures`."""

    def probability(self, target: Term, scope: Scope) -> Fraction:
        """The exact chance that a term over `chance` is true at the end of some round."""
        raise NotImplementedError
