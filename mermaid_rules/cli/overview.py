"""What a bare `check` prints: what is wrong, the one game that matters, and every verdict."""

from collections.abc import Callable, Sequence
from typing import Final

from attrs import evolve

from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.verdicts import STYLES, own_terms, show_findings, show_notes, show_tally
from mermaid_rules.cli.witnesses import show_witness
from mermaid_rules.core.text import COLON, SEMICOLON, Text
from mermaid_rules.verify import wording
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.questions import RANGES
from mermaid_rules.verify.results import Blame, Result

MOST_LINES: Final = 60

_BLAMES: Final[tuple[Blame, ...]] = ("edition", "book", "author")
"""Whose mistakes are findings, the most pressing first. A stronger sentence of our own is none."""
_VERDICTS = Text("Every verdict", "全部结论")
_AGAINST = Text("A game against “{says}”", "“{says}”的反例")
_FOR = Text("A game for “{says}”", "“{says}”的示例")
_ASKED = Text("{says} ({range})", "{says}（{range}）")
_MORE = Text(
    "A verdict is on a claim's formula: --detail shows each. See also --list, --all.",
    "结论针对的是断言的式子，--detail 可逐条查看。另见 --list、--all。",
)


def show_overview(
    printer: Printer, results: Sequence[Result], scope: Callable[[Printer], None]
) -> None:
    """As fully as fits in `MOST_LINES`. No finding and no verdict is ever left out.

    First to go is each verdict's sentence, then the picture, then the rulings' questions.
    """
    shown = _most_telling(results)
    for dropped in range(4):
        sentences, drawn, spelled = dropped < 1, dropped < 2, dropped < 3
        draft = _Draft(printer.language)
        scope(draft)
        draft.say()
        show_findings(draft, results, _BLAMES, spelled)
        if shown:
            heading = _AGAINST if shown.verdict == "refuted" else _FOR
            draft.say(heading.format(says=shown.says), "bold underline")
            show_witness(draft, shown, drawn)
            draft.say()
        draft.say(_VERDICTS, "bold underline")
        for _, group in wording.by_claim(results):
            _show_verdict(draft, group, sentences)
        draft.say()
        show_tally(draft, results)
        draft.say(_MORE, "dim")
        if len(draft.lines) <= MOST_LINES:
            break
    for line in draft.lines:
        printer.verbatim(*line)


def _most_telling(results: Sequence[Result]) -> Result | None:
    """The result whose game matters most: a surprise, or else what refutes the book or author."""

    def rank(result: Result) -> tuple[bool, int]:
        blame = result.blame
        return not result.is_finding, _BLAMES.index(blame) if blame in _BLAMES else len(_BLAMES)

    return min((result for result in results if result.witness), key=rank, default=None)


def _show_verdict(printer: Printer, results: Sequence[Result], sentence: bool) -> None:
    results = [evolve(each, remark=None) if each.has_proof else each for each in results]
    first, groups = results[0], wording.alike(results)
    parts = [*dict.fromkeys(map(wording.outcome, groups)), *own_terms(first, spelled=False)]
    if all(result.players in first.claim.ours for result in results):
        parts.append(wording.OURS)
    styles = {STYLES[result.verdict] for result in results}
    line = COLON.join([claim_name(first.claim), SEMICOLON.join(parts)])
    printer.say(line, styles.pop() if len(styles) == 1 else None, indent=2)
    if sentence:
        # An author's sentence may promise more than its formula asks.
        asked = _ASKED.format(says=first.says, range=RANGES[first.claim.kind])
        printer.say(first.says if first.claim.is_shipped else asked, indent=4)
    for result, *_ in groups:
        if result.verdict not in ("proved", "refuted"):
            printer.say(wording.grounds(result), indent=4)
        show_notes(printer, result)


class _Draft(Printer):
    """Keeps the lines that would be printed, wrapped even for a pipe, so that they are counted."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.lines: list[tuple[str, str | None, int]] = []

    def say(
        self, text: object = "", style: str | None = None, indent: int = 0, wrap: bool = False
    ) -> None:
        super().say(text, style, indent, wrap=True)

    def verbatim(self, text: object, style: str | None = None, indent: int = 0) -> None:
        self.lines += [(line, style, indent) for line in self.words(text).split("\n")]
