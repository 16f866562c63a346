"""The seam between the editor's tools and what they can do for one game alone.

It is private, and may change. A game derives a class from `EditorTools`, and returns one from
`Definition.editor_tools`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple

from attrs import frozen

from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Language, Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.game import Game

if TYPE_CHECKING:
    from mermaid_rules.language.terms import Term
    from mermaid_rules.runtime.workers import Progress
    from mermaid_rules.verify.derive.games import AllGames
    from mermaid_rules.verify.origin import Origin
    from mermaid_rules.workbench.repair.edits import MoveRepair
    from mermaid_rules.workbench.report.brief import Brief, Desk

_NO_SOLVER: Final = Text(
    "--setups does not apply to {game}: it rates the scores of Mermaid Island's solo game",
    "--setups 不适用于{game}：它用于评定人鱼岛单人局的得分",
)
_NOT_ITS: Final = Text("--{flag} has no meaning in {game}", "{game}不能用 --{flag}")
_NO_ODDS: Final = Text(
    "odds is about tides and monsters, which {game} lacks; "
    "--from RECORD, without --seen, gives the odds of what chance does next",
    "这条命令计算潮汐和海怪，{game}没有这些；用 --from 记录（不带 --seen）可得下一个随机步骤的概率",
)


class Circuits(NamedTuple):
    """Circuits in which the rulings are variables, so that one question covers every reading."""

    games: Callable[[int, Any, Sequence[str]], AbstractContextManager["AllGames"]]
    """Every game for a player count and an edition, with these rulings left open."""
    is_costly: Callable[["Term"], bool]
    """Whether a term makes a question many times slower."""
    relaxed: Callable[["Term"], "Term"]
    """A cheaper target that this one implies."""


class Tier(NamedTuple):
    """One level of a rule that has several. `dead` judges each by itself."""

    level: int
    title: Text
    reached: str
    """In the claim language: that it takes effect."""


@frozen(kw_only=True)
class SolveOptions:
    """What the `solve` command was given, under the names of its flags. `None` is not given."""

    tide: str | None
    refill: Sequence[int] | None
    character: str | None
    seed: int | None
    setups: int | None
    games: int | None
    limit: int | None
    workers: int | None
    scheduler: str | None


class Example(NamedTuple):
    """A setting that changes the game, with what to say of it."""

    explained: Sequence[Text]
    key: str
    """It may be dotted."""
    value: object
    chinese: object
    """The value, for a file in Chinese."""


class EditorTools:
    """The defaults, which suit any game."""

    example: ClassVar[str | None] = None
    """The record of the book's worked example, in `examples/`. A report repairs it unasked."""
    summary_names: ClassVar[Mapping[str, Text]] = {}
    """What `diff` calls the keys of `Definition.summary` that are the game's own."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def house_examples(self) -> Mapping[str, Example]:
        """For the starter file: how to fill each key of `[house]` that is usually empty."""
        how = Text(
            "What breaks a tie for the win: numbers of the claim language, tried in order. "
            "The greater wins. In this example the earlier seat does.",
            "并列领先时如何分出胜负：依次比较断言语言里的这些数，大者胜。此例中座位靠前者胜。",
        )
        return {"tie_break": Example([how], "tie_break", ["-p.seat"], ["-玩家.座位"])}

    def applies(self, rule: str, players: int) -> bool:
        """Whether a rule is meant for so many players. If it is not, it does not count as dead."""
        return True

    def tiers(self, rule: str, edition: Any) -> Iterable[Tier]:
        """The levels of a rule, if it has any."""
        return ()

    def missions(self, end: Any) -> Sequence[str]:
        """The id of each seat's mission, at a game's end; none if the game deals none."""
        return ()

    def mission_name(self, mission: str, edition: Any) -> Text:
        """What people call a mission under an edition."""
        return as_text(mission)

    def reach(self, numbers: Numbers) -> Mapping[str, tuple[int, int]]:
        """How far down and up a repair may move each number, unless the user gives ranges."""
        return dict.fromkeys(numbers.wholes(), (2, 2))

    def repair_moves(
        self, document: Node, edition: Edition[Any, Any], effort: int, progress: "Progress | None"
    ) -> "MoveRepair | None":
        """The fewest changed moves that make a record legal; `None` if they cannot be sought."""
        return None

    def circuits(self) -> Circuits | None:
        """If there are none, a repair of claims decides them under one reading after another."""
        return None

    def figures(self, brief: "Brief", desk: "Desk", counts: Sequence[int]) -> Iterable[object]:
        """More content for a report's section of numbers, for these player counts."""
        return ()

    @property
    def has_odds(self) -> bool:
        """Whether `odds` works. If not, the command gives a record's next chance step."""
        return False

    def odds(
        self,
        seen: Sequence[str],
        players: list[int] | None,
        terms: Terms,
        lang: Language,
        json: bool,
        origin: "Origin | None" = None,
    ) -> None:
        """Carry out the `odds` command. The other arguments agree with any `origin`."""
        raise BadInput(_NO_ODDS.format(game=game_name(self.definition.spec)))

    def require_solver(self) -> None:
        """Raise `BadInput` unless the best solo play can be worked out."""
        raise BadInput(_NO_SOLVER.format(game=game_name(self.definition.spec)))

    def rate(self, asked: SolveOptions, terms: Terms, lang: Language, json: bool) -> None:
        """Carry out `solve --setups`."""
        self.require_solver()

    def begun(self, asked: SolveOptions, terms: Terms) -> Game[Any]:
        """What `solve` takes in place of a record: the start, with the fewest players."""
        rules = self.definition
        if asked.character is not None:
            raise BadInput(_NOT_ITS.format(flag="character", game=game_name(rules.spec)))
        edition = rules.edition(terms)
        return Game(rules.start(min(rules.counts(edition)), edition))

    def steps(self, asked: SolveOptions) -> Iterable[tuple[str, str]]:
        """The steps that the game's own flags stand for, each after its flag."""
        if asked.tide is not None:
            raise BadInput(_NOT_ITS.format(flag="tide", game=game_name(self.definition.spec)))
        return ()

    def solve_solo(self, state: Any, asked: SolveOptions, lang: Language, json: bool) -> bool:
        """Print the game's own account of a position's best score, and say whether it has one."""
        return False


def tools_of(definition: Definition[Any]) -> EditorTools:
    """A game's own tools, or else the defaults."""
    return definition.editor_tools() or EditorTools(definition)
