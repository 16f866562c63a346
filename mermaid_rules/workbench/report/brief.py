"""What a report is asked to cover, and what each of its sections is given and gives back."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from attrs import field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.house import House
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.findings.finding import Finding
from mermaid_rules.workbench.readings.matrix import party_order
from mermaid_rules.workbench.repair.changes import Range
from mermaid_rules.workbench.report.markup import Html, Markup
from mermaid_rules.workbench.stepper import record_link, stepper, steps_of, witness_html

_RULE = "#rule-{}".format


@frozen(kw_only=True)
class Brief:
    """The editor's rules and wishes, already checked."""

    definition: Definition[Any]
    terms: Terms
    edition: Edition[Any, Any]
    settled: Mapping[str, str]
    """The rulings that the editor chose, even at their defaults."""
    notes: Mapping[str, Text]
    files: tuple[str, ...]
    claims: tuple[Claim, ...]
    known: tuple[Claim, ...]
    """Every claim at hand. A claim's `twin` and `instead` refer to these."""
    is_ledger: bool
    """Whether the claims are the whole ledger of a shipped game, for want of a choice."""
    thorough: bool
    """Whether every claim is put to the solver under every reading, however long that takes."""
    players: tuple[int, ...]
    """The counts that were asked for, if any."""
    records: tuple[Node, ...]
    to_prove: tuple[Claim, ...]
    to_refute: tuple[Claim, ...]
    ranges: tuple[Range, ...] | None
    seed: int
    games: int
    setups: int
    budget: float
    house: House[Any] | None = None
    """The editor's house-rule file, for its wording."""

    @property
    def wording(self) -> Mapping[str, Text]:
        return self.house.wording if self.house else {}

    @property
    def game(self) -> str:
        return self.definition.spec.game

    @property
    def counts(self) -> tuple[int, ...]:
        """Those asked for; or else solo, if it is allowed, and the smallest party."""
        allowed = self.definition.counts(self.edition)
        usual = {min(allowed), min(allowed, key=party_order)}
        return self.players or tuple(sorted(usual))

    @property
    def has_book(self) -> bool:
        """Whether the game follows a printed book, whose lines its rules cite."""
        return bool(self.definition.spec.book.lines)

    @property
    def standard(self) -> Text:
        """What to call the edition with the usual numbers and the default rulings."""
        book = Text("the book", "原书")
        return book if self.definition.is_shipped else Text("the standard game", "标准规则")

    @property
    def selection(self) -> Node | None:
        return Node(list(self.players), path=("--players",)) if self.players else None


class Section(NamedTuple):
    """One part of a report."""

    gist: object
    """Its line in the summary."""
    covers: Text
    body: object
    is_finding: bool = False


@frozen
class Desk:
    """What the sections share: the markup's language, the workers and the progress bar."""

    h: Html
    executor: Executor | None = None
    progress: Callable[[Text], AbstractContextManager[Progress | None]] = lambda _: nullcontext()
    advice: dict[str, Markup] = field(factory=dict)
    """What sections found to print instead, by rule, for the corrected edition."""
    findings: list[Finding] = field(factory=list)
    """What they found to fix, in no order."""
    results: list[Result] = field(factory=list)
    """The verdicts, once they are decided."""
    broken: set[str] = field(factory=set)
    """The rules that the book's example breaks, once it is refereed."""
    _unfolded: set[str] = field(factory=set, init=False)
    _made: Counter[str] = field(factory=Counter, init=False)

    def game(self, definition: Definition[Any], record: str, name: str) -> Markup:
        """A record as the referee tells it, with its board, and a link that saves it."""
        steps = steps_of(
            definition, definition.referee(parse_toml(record, name), Terms()), whole_scenes=True
        )
        told = stepper(definition, steps, self.h.language, self._next_game(), _RULE)
        return self.h.join(Markup(told), self.saving(record, name))

    def witness(self, result: Result) -> Markup:
        """The game that shows a verdict, with the step that decides it."""
        told = witness_html(result, self.h.language, self._next_game(), _RULE, whole_scenes=True)
        return self.h.join(Markup(told), self.saving(result.witness or "", result.claim.id))

    def saving(self, record: str, name: str) -> Markup:
        """A link that saves a legal record, in the page's language."""
        if self.h.language != "en":
            record = Game.loads(record).dumps(self.h.language)
        return self.h("p.save", self.download(record, name))

    def unfolds(self, record: str) -> bool:
        """Whether this is the first time that a game is asked to start open."""
        is_new = record not in self._unfolded
        self._unfolded.add(record)
        return is_new

    def _next_game(self) -> str:
        self._made["game"] += 1
        return f"game-{self._made['game']}"

    def download(self, text: str, name: str, label: Text | None = None) -> Markup:
        words = (label or Text("Save the record", "保存记录"))[self.h.language]
        stem = "".join(c if c.isalnum() else "-" for c in name)
        return Markup(record_link(text, f"{stem}.toml", words))
