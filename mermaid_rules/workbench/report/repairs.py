"""The smallest changes that make records legal, and claims true."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import shipped
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.findings.errata import EXAMPLE
from mermaid_rules.workbench.house_file import house_file
from mermaid_rules.workbench.repair import wording
from mermaid_rules.workbench.repair.claims import repair_claims
from mermaid_rules.workbench.repair.records import repair_record
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted

_SEARCHING = Text("Searching for repairs", "正在搜索修复方案")


def section(brief: Brief, desk: Desk) -> Section | Text:
    parts = [_claims(brief, desk)] if brief.to_prove or brief.to_refute else []
    parts += [_record(brief, desk, record, Path(record.source).name) for record in brief.records]
    if brief.is_ledger and not brief.records:
        parts += _example(brief, desk)
    if not parts:
        return Text(
            "None was asked for: --record, --repair and --refute do that.",
            "没有要求修复：可用 --record、--repair 或 --refute 提出。",
        )
    return Section(
        [(part.gist, " ") for part in parts],
        GAP.join(dict.fromkeys(part.covers for part in parts)),
        [part.body for part in parts],
        any(part.is_finding for part in parts),
    )


def _example(brief: Brief, desk: Desk) -> Iterator[Section]:
    """The book's worked example. It is no fault of an edition that the example does not fit it."""
    example = tools_of(brief.definition).example
    if not (example and (path := shipped("examples", example)).is_file()):
        return
    record, name = load_toml(path), Text("The book's example", "规则书的示例")
    try:
        replay = brief.definition.referee(record, brief.terms)
    except BadInput:
        unfit = Text("The book's example cannot be set up here.", "规则书的示例无法按本版布置。")
        yield Section(unfit, unfit, None)
    else:
        desk.broken.update(fault.rule for fault in replay.faults)
        made = _record(brief, desk, record, name)
        yield made._replace(body=desk.h("div", made.body, id=EXAMPLE.anchor), is_finding=False)


def _record(brief: Brief, desk: Desk, record: Node, name: Text | str) -> Section:
    h = desk.h
    with desk.progress(_SEARCHING) as tell:
        repair = repair_record(
            record, brief.terms, ranges=brief.ranges, executor=desk.executor, progress=tell
        )
    title = name[h.language] if isinstance(name, Text) else name
    (_, gist), *lines = wording.record_lines(evolve(repair, file=title))
    body: list[object] = [h("h3", gist), _outline(h, lines)]
    if repair.moves and repair.moves.record:
        game = desk.game(brief.definition, repair.moves.record, "repaired")
        body += [h("h4", Text("The corrected game", "改正后的对局")), game]
        mended = Text("{gist}; changing {n} makes it legal", "{gist}；改动 {n}即合法")
        gist = mended.format(gist=gist, n=counted(len(repair.moves.edits), "move", "步"))
    covers = Text("Records are refereed under this edition.", "记录按本版规则裁判。")
    stop = Text(".", "。") if repair.faults else None
    return Section((gist, stop), covers, h("article", body), repair.is_finding)


def _claims(brief: Brief, desk: Desk) -> Section:
    h = desk.h
    with desk.progress(_SEARCHING) as tell:
        repair = repair_claims(
            brief.to_prove,
            brief.to_refute,
            brief.terms,
            players=brief.players or None,
            ranges=brief.ranges,
            budget=brief.budget,
            executor=desk.executor,
            progress=tell,
        )
    title = Text("Getting the verdicts that are wanted", "得到想要的结论")
    body = [h("h3", title), _outline(h, wording.claim_lines(repair))]
    gist = Text("No verified repair of the claims was found.", "没有找到经过验证的断言修复方案。")
    if repair.is_verified:
        gist = Text("Rules that give the wanted verdicts: {it}.", "能得到想要结论的规则：{it}。")
        gist = gist.format(it=wording.changes(repair.changes or (), repair.edition))
        house = house_file(
            repair.edition, repair.settled, brief.notes, brief.house, language=h.language
        )
        save = Text("Save these house rules", "保存这份房规")
        body.append(h("p.save", desk.download(house, "house", save)))
    covers = Text(
        "A repair of claims is a proposal: the rest of this report does not assume it.",
        "断言的修复方案只是建议：本报告的其余部分不以它为前提。",
    )
    return Section(gist, covers, h("article", body), repair.is_finding)


def _outline(h: Html, lines: Iterable[wording.Line]) -> Iterator[Markup]:
    for depth, run in groupby(lines, lambda line: line[0]):
        said = [words for _, words in run]
        yield h.items(said) if depth else h.join(h("p", h("b", words)) for words in said)
