"""The seam between the prover and a game. It is private, and may change."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from importlib import import_module
from typing import Any, Final, cast

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.kit import Kit
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.games import GAMES, kit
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


@frozen
class Scope:
    """The games that a question ranges over, and the work allowed for it."""

    players: int
    edition: Edition[Any, Any]
    budget: float
    any_components: bool = False
    """Whether a proof must also cover every set within the `other_components` of the theory."""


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


class Theory(ABC):
    """All that the prover needs of a game."""

    kit: Kit[Any, Any]
    vocabulary: Vocabulary
    figures: Vocabulary
    """What a `holds` claim may use: facts about the components, with no play."""
    chance: Vocabulary | None = None
    """What a `probability` claim may use, if the game has any such names."""
    covers: Text
    """What a proof ranges over, in words."""
    other_components: Text | None = None
    """The bounds within which a claim may range over component sets, if the game lets it."""

    closing: tuple[type[Event], ...]
    """The events that close a round."""

    def moments(self, game: Game[Any]) -> Iterator[Moment]:
        """Each round's end in a game that the engine plays."""
        return moments(self.vocabulary, self.closing, game)

    def breach(self, invariant: Invariant[...], scope: Scope) -> Search:
        """Ask for a game, under any reading, that breaks one of the engine's invariants.

        Raises `NotDerivable` if the invariant is outside the subset.
        """
        raise NotImplementedError

    @abstractmethod
    def sample(self, scope: Scope, seed: int) -> Game[Any]:
        """A steered random game."""

    @abstractmethod
    def search(self, target: Term, scope: Scope) -> Search:
        """Ask the solver for a game in which `target` is true at the end of some round."""

    @abstractmethod
    def figure(self, scope: Scope) -> Frame:
        """The values of `figures`."""

    def probability(self, target: Term, scope: Scope) -> Fraction:
        """The exact chance that a term over `chance` is true at the end of some round."""
        raise NotImplementedError


def theory(game: str) -> Theory:
    """The theory of the game that a user calls `game`."""
    package = GAMES[kit(game).spec.game].rpartition(".")[2]
    return cast(Theory, import_module(f"{__package__}.{package}.theory").THEORY)
