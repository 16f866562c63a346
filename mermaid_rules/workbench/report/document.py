"""Makes the chosen sections, and ranks what they find."""

from collections.abc import Callable, Collection
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.workbench.findings.ranking import Ranking, rank
from mermaid_rules.workbench.report import (
    dead,
    divergences,
    edition,
    numbers,
    questions,
    repairs,
    verdicts,
)
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.page import page


class Part(NamedTuple):
    called: str
    """The section's name in Chinese, as `--only` takes it."""
    title: Text
    make: Callable[[Brief, Desk], Section | Text]
    """It gives the section, or else says why there is nothing to put in it."""


SECTIONS: Final = {
    "verdicts": Part("结论", Text("Verdicts", "断言的结论"), verdicts.section),
    "questions": Part(
        "问题", Text("Questions for the designer", "要问设计者的问题"), questions.section
    ),
    "changes": Part(
        "改动",
        Text("What the editor's choices change", "编者的选择改变了什么"),
        divergences.section,
    ),
    "dead": Part("不生效的规则", Text("Dead rules", "不生效的规则"), dead.section),
    "repairs": Part("修复", Text("Repairs", "修复"), repairs.section),
    "numbers": Part("数字", Text("Numbers to print instead", "可以改印的数字"), numbers.section),
    "edition": Part("修订版", Text("The corrected edition", "修订版规则"), edition.section),
}
_NONE = Text("There is no section on {name}. {why}", "没有“{name}”这一章。{why}")


class Report(NamedTuple):
    """A page, the sections that it has, and those with something unknown or unexpected."""

    html: str
    sections: tuple[str, ...]
    findings: tuple[str, ...]
    absent: tuple[Text, ...]
    """Why each chosen section that it lacks has nothing to say."""
    ranking: Ranking


def called(section: str) -> Text:
    """A section's name, as a user types it."""
    return Text(section, SECTIONS[section].called)


def report(brief: Brief, desk: Desk, chosen: Collection[str]) -> Report:
    """The chosen sections that have something to say, and always the corrected edition."""
    # Repairs are sought first, as they alone can still refuse what was asked.
    names = sorted(SECTIONS, key=lambda name: name != "repairs")
    made = {n: SECTIONS[n].make(brief, desk) for n in names if n in chosen or n == "edition"}
    made = {name: made[name] for name in SECTIONS if name in made}
    if brief.is_ledger and "edition" in chosen:
        desk.findings.extend(edition.slips(brief, desk))
    ranking = rank(desk.findings, brief.definition, brief.edition, brief.wording)
    titles = {name: part.title for name, part in SECTIONS.items()}
    sections = {name: each for name, each in made.items() if isinstance(each, Section)}
    return Report(
        page(brief, desk.h, titles, made, ranking),
        (*sections,),
        tuple(name for name, each in sections.items() if each.is_finding),
        tuple(
            _NONE.format(name=called(n), why=why) for n, why in made.items() if n not in sections
        ),
        ranking,
    )
