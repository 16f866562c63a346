"""Findings from a book's errata."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, cast

from mermaid_rules.core.rulebook import Reader
from mermaid_rules.core.spec import Erratum
from mermaid_rules.core.text import Text
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.findings.finding import (
    SETTLED,
    Evidence,
    Fact,
    Finding,
    Kind,
    rule_evidence,
)
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.errata import replacements
from mermaid_rules.workbench.publish.parts import parts_of
from mermaid_rules.workbench.readings.wording import answered

EXAMPLE: Final = Evidence("book-example", Text("the example, refereed", "示例的裁判结果"))
REMOVED: Final = Evidence("rules-removed", Text("the rules removed", "删去的规则"))
_INFERRED: Final = Text("{says} (This rests on an inference.)", "{says}（此条含有推断。）")
_TOGETHER: Final = Text(
    "This fits the example once its other corrections are made too; the errata sheet has them all.",
    "要与示例的其他改正一起使用；勘误表里有全部改正。",
)
_UNFIT: Final = Text(
    "The book's example cannot be fitted to this edition.", "原书的示例无法按本版改正。"
)


def from_errata(
    brief: Brief, results: Sequence[Result], settled: Mapping[str, str], broken: Collection[str]
) -> Iterator[Finding]:
    """`broken` has the rules that the referee finds the book's example to break."""
    spec = brief.definition.spec
    if not spec.errata:
        return
    corrections = parts_of(brief.definition).corrections(brief)
    instead = replacements(brief, corrections)
    for name, erratum in spec.errata.items():
        rules = [rule_evidence(r, spec.rules[r].title) for r in erratum.rules if brief.has(r)]
        is_refereed = erratum.kind == "slip" and erratum.rules[0] in broken
        is_worked_out = any(f"{{{key}}}" in erratum.instead.en for key in corrections.of_example)
        yield Finding(
            kind=cast(Kind, erratum.kind),
            title=erratum.title if erratum.title.en else None,
            says=erratum.printed,
            source=erratum.at,
            facts=(
                Fact("read", erratum.says)
                if erratum.certain
                else Fact("inferred", _INFERRED.format(says=erratum.says)),
            ),
            fix=instead.get(name),
            note=_UNFIT if name not in instead else _TOGETHER if is_worked_out else None,
            evidence=(*[EXAMPLE] * is_refereed, *(rules or [REMOVED])),
            claims=erratum.claims,
            erratum=name,
            mended=_mended(erratum, brief, results, settled),
        )


def _mended(
    erratum: Erratum, brief: Brief, results: Sequence[Result], settled: Mapping[str, str]
) -> Text | None:
    spec, edition = brief.definition.spec, brief.edition
    if erratum.ruling in settled:
        return SETTLED.format(ruling=answered(spec, {erratum.ruling: settled[erratum.ruling]}))
    figures = brief.definition.placeholders(edition)
    reader = Reader(spec, figures, edition.rulings.as_dict(), edition.variants)
    if erratum.when and not reader.holds(erratum.when):
        return Text("This edition's rules allow it.", "本版的规则允许这样做。")
    verdicts = [{r.verdict for r in results if r.claim.id == name} for name in erratum.claims]
    if verdicts and all(each == {"proved"} for each in verdicts):
        return Text("Under this edition it is proved true.", "按本版，已证明这个说法成立。")
    return None
