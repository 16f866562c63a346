"""The errata sheet: what an owner of the first printing corrects, to play this edition."""

from collections.abc import Iterator
from typing import Final

from mermaid_rules.core.rulebook import Reader, placeholders_in
from mermaid_rules.core.spec import Erratum
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import (
    Block,
    Document,
    Paragraph,
    Section,
    Table,
)
from mermaid_rules.workbench.publish.parts import Corrections, PublishParts
from mermaid_rules.workbench.publish.questions import answers

_CORRECTIONS: Final = Text("Corrections", "勘误")
_HEADS: Final = (
    Text("Where", "位置"),
    Text("What it says, in brief", "原文大意"),
    Text("Read instead", "应改为"),
)
_PLACES: Final = Text(
    "Line numbers are those of the text that we follow: {note}", "行号以我们依据的文本为准：{note}"
)
_CHANGED: Final = Text("What this edition changes", "本版的改动")
_ADDED: Final = Text("New rules", "新增的规则")
_REPLACED: Final = Text("Rules that now read differently", "内容有变的规则")
_REMOVED: Final = Text("Rules that no longer apply", "不再使用的规则")
_NO_CHANGE: Final = Text("No rule or number is changed.", "规则和数值都没有改动。")
_SETTLED: Final = Text("What this edition settles", "本版明确的问题")


def errata(brief: Brief, parts: PublishParts) -> Document:
    corrections = parts.corrections(brief)
    chapters = [
        Section(_CORRECTIONS, list(_corrections(brief, corrections)), "corrections"),
        Section(_CHANGED, list(_changes(brief, parts)) or [Paragraph(_NO_CHANGE)]),
        Section(_SETTLED, answers(brief), "faq"),
        *corrections.appendix,
    ]
    filled = [chapter for chapter in chapters if chapter.blocks]
    return Document(brief.definition.spec.book.title, parts.errata_for, filled, parts.credit)


def replacements(brief: Brief, corrections: Corrections) -> dict[str, Text]:
    """What to read instead, for each erratum whose figures this edition can give."""
    spec, edition = brief.definition.spec, brief.edition
    figures = brief.definition.placeholders(edition) | dict(corrections.figures)
    figures |= {f"rule.{rule}": brief.says(rule) for rule in spec.rules}
    reader = Reader(spec, figures, edition.rulings.as_dict(), edition.variants)
    return {
        name: reader.written(erratum.instead)
        for name, erratum in spec.errata.items()
        if figures.keys() >= set(placeholders_in(erratum.instead.en))
    }


def _corrections(brief: Brief, corrections: Corrections) -> Iterator[Block]:
    spec = brief.definition.spec
    if not spec.errata:
        return
    instead = replacements(brief, corrections)
    in_order = sorted(spec.errata.values(), key=_first_line)
    rows = [
        (spec.cite(each.at), each.printed, instead.get(each.id, corrections.otherwise))
        for each in in_order
    ]
    note = spec.book.note
    yield Paragraph(_PLACES.format(note=Text(note.en[:1].lower() + note.en[1:], note.zh)))
    yield Table(_HEADS, rows)


def _first_line(erratum: Erratum) -> int:
    return int(erratum.at.removeprefix("L").partition(",")[0].partition("-")[0])


def _changes(brief: Brief, parts: PublishParts) -> Iterator[Block]:
    """How the rules differ from those of the standard edition."""
    standard = brief.definition.standard()
    was = {id: it for id, it in brief.definition.rulebook(standard).items() if it.in_force}
    changed = [id for id in was if brief.has(id) and brief.says(id) != was[id].says]
    if replaced := brief.paragraphs(*changed):
        yield Section(_REPLACED, replaced)
    if added := brief.paragraphs(*(id for id in brief.rules if id not in was)):
        yield Section(_ADDED, added)
    if removed := [
        Paragraph(it.says, it.rule.title) for id, it in was.items() if not brief.has(id)
    ]:
        yield Section(_REMOVED, removed)
    if brief.edition.numbers != standard.numbers and (numbers := parts.numbers(brief)).blocks:
        yield numbers
