"""Which of the rulings that are still open matter: the questions for the designer."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from attrs import evolve

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify import checking, ledger
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.wording import counts, skip_notes
from mermaid_rules.workbench.readings import eligible, matrix, wording
from mermaid_rules.workbench.readings.reversal import reversal
from mermaid_rules.workbench.readings.rows import Outcome, Question, Row, questions
from mermaid_rules.workbench.readings.space import TooManyReadings, space_of
from mermaid_rules.workbench.readings.stored import current_row
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted


def section(brief: Brief, desk: Desk) -> Section | Text:
    if not brief.definition.spec.rulings:
        return Text("None: the game has no rulings.", "没有：本游戏没有裁定。")
    if not brief.claims:
        return Text(
            "Rulings are ranked by the claims that they change, and there are no claims.",
            "裁定按其改变的断言排序，而本游戏还没有断言。",
        )
    try:
        return _ranked(brief, desk)
    except TooManyReadings as error:
        return Text("{why}.", "{why}。").format(why=error.message)


def _ranked(brief: Brief, desk: Desk) -> Section:
    h, spec = desk.h, brief.definition.spec
    tasks = matrix.plan(brief.claims, brief.terms, brief.selection, brief.budget)
    with desk.progress(Text("Reading the stored matrix", "正在读取已存的矩阵")) as tell:
        stored = dict(zip(tasks, sweep(_stored, tasks, desk.executor, tell), strict=True))
    fresh = [task for task in tasks if not stored[task] and _is_due(brief, task.claim)]
    with desk.progress(Text("Deciding under every reading", "正在按每种读法判定")) as tell:
        decided = matrix.run(fresh, desk.executor, tell) if fresh else []
    found = stored | dict(zip(fresh, decided, strict=True))
    rows = [row for row in found.values() if row]
    ranked = questions(rows)
    body: list[object] = [h("ol.questions", (_question(brief, h, q, rows) for q in ranked))]
    matter = {question.ruling for question in ranked}
    if idle := [name for name in spec.rulings if name not in {*matter, *brief.settled}]:
        line = Text("None of these claims turns on:", "这些断言都不取决于：")
        if not rows or not all(row and row.is_decided for row in found.values()):
            line = Text("No claim is known to turn on:", "尚未发现有断言取决于：")
        body += [h("p", line), h.items(spec.rulings[name].question for name in idle)]
    if told := [row for row in rows if row.varies or not row.is_decided]:
        title = Text("Each claim that varies or is undecided", "随读法而变或尚无定论的各条断言")
        body.append(h.folded(title, (_row(brief, desk, row) for row in told)))
    skipped = checking.left_out(brief.claims, brief.terms, brief.selection)
    unfit = eligible.notes(brief.claims, eligible.why_not_surveyed)
    body += [h("p.aside", note) for note in (*skip_notes(skipped), *unfit)]
    gist = Text("No open ruling is known to change a claim.", "未发现有待定的裁定会改变断言。")
    if ranked:
        gist = Text(
            "Claims turn on {n}. Ask first: {question}", "断言取决于 {n}。首先要问：{question}"
        ).format(
            n=counted(len(ranked), "open ruling", "条待定的裁定"),
            question=spec.rulings[ranked[0].ruling].question,
        )
    unknown = any(o.verdict == "unknown" for row in decided for o in row.outcomes)
    return Section(gist, _covers(brief, rows, len(fresh), len(tasks)), body, unknown)


def _is_due(brief: Brief, claim: Claim) -> bool:
    """The whole ledger takes minutes. By default: its first chapter, and what needs no solver."""
    if brief.thorough or not brief.is_ledger:
        return True
    first = next(iter(ledger.chapters(brief.game).values()))
    return claim in first or claim.kind in ("holds", "probability")


def _stored(task: matrix.Task) -> Row | None:
    """The stored row cut down to the open readings, if the numbers and variants are the book's."""
    rules, edition = definition_of(task.claim.game), task.scope.edition
    book = edition_for(task.claim, rules.standard())
    if not rules.is_shipped or evolve(edition, rulings=book.rulings) != book:
        return None
    row = current_row(task.claim, task.scope.players)
    return row and narrowed(row, task)


def narrowed(row: Row, task: matrix.Task) -> Row:
    """A row of the matrix, cut down to the readings that a task leaves open, with no witness."""
    space = space_of(definition_of(row.claim.game).spec, task.fixed)
    base = task.scope.edition.rulings.as_dict()
    parts = {
        evolve(
            outcome,
            readings=readings.bit_count(),
            when=space.conditions(readings),
            changes=space.nearest(readings, base),
            witness=None,
            seat=None,
        ): readings
        for outcome in row.outcomes
        if (readings := reduce(or_, map(space.where, outcome.when), 0))
    }
    decided = {outcome: readings for outcome, readings in parts.items() if outcome.is_decided}
    compared = [sum(r for o, r in decided.items() if o.verdict == v) for v in ("proved", "refuted")]
    return evolve(
        row,
        edition=task.scope.edition,
        outcomes=(*sorted(parts, key=lambda o: (len(o.changes), space.only(base | o.changes))),),
        turns_on=space.turning(list(decided.values())),
        verdict_turns_on=space.turning(compared),
    )


def _covers(brief: Brief, rows: Sequence[Row], fresh: int, asked: int) -> Text:
    space = space_of(brief.definition.spec, brief.settled)
    parts = [
        Text(
            "A reading is one answer to each question. The editor's rulings leave {readings} "
            "open. By claim and player count, {fresh} decided for this report.",
            "对每个问题各选一个答案，就是一种读法。编者的裁定之下还有 {readings}。"
            "按断言和人数计，{fresh} 项为本报告当场判定。",
        ).format(readings=wording.readings(space.size), fresh=fresh)
    ]
    if kept := len(rows) - fresh:
        stored = Text(
            "{n} come from the stored matrix, which has these numbers and these readings.",
            "{n} 项取自已存的矩阵：其数值与此相同，且包含这些读法。",
        )
        parts.append(stored.format(n=kept))
    if left := asked - len(rows):
        out = Text("{n} were left out; --all adds them.", "另有 {n} 项未判定；加 --all 可补上。")
        parts.append(out.format(n=left))
    return GAP.join(parts)


def _question(brief: Brief, h: Html, question: Question, rows: Sequence[Row]) -> Markup:
    ruling, by_id = brief.definition.spec.rulings[question.ruling], {r.claim.id: r for r in rows}
    assumed = Text(" (assumed here)", "（本报告暂按此项）")
    stake = Text(
        "It changes {n}, and reverses the verdict of {k}", "它影响 {n}，其中 {k} 条结论反转"
    )
    return h(
        "li",
        h("h4", ruling.question),
        h.some("p.aside", brief.definition.spec.cite(ruling.source)),
        h.items(
            (words, h("b", assumed) if option == ruling.default else None)
            for option, words in ruling.options.items()
        ),
        h.some("p", ruling.evidence),
        h.folded(
            stake.format(
                n=counted(len(question.claims), "claim", "条断言"), k=len(question.verdicts)
            ),
            h.items((by_id[name].says, h.asked(by_id[name].claim)) for name in question.claims),
        ),
    )


def _row(brief: Brief, desk: Desk, row: Row) -> Markup:
    h, spec = desk.h, brief.definition.spec
    game = flip = None
    if shown := reversal(row):
        title = Text("The game under these rules", "按本版规则的对局")
        if shown.edition != row.edition:
            title = Text("The game with that change", "如此改动后的对局")
        game = h.folded(title, desk.witness(shown))
    if row.flip:
        least = Text("The least change that reverses it: ", "使结论反转的最少改动：")
        known = Text("The least change known to reverse it: ", "已知使结论反转的最少改动：")
        changes = wording.answered(spec, row.flip.changes)
        flip = h("p", h("b", least if row.is_decided else known), changes)
    return h(
        "article",
        h("h4", row.says),
        h("p.aside", h.named(row.claim), " ", counts([row.players])),
        h.asked(row.claim),
        h.items(_outcome(brief, h, row, each) for each in row.outcomes),
        flip,
        game,
    )


def _outcome(brief: Brief, h: Html, row: Row, outcome: Outcome) -> Markup:
    """One outcome, with the nearest answers that give it."""
    said = wording.how_often(row, outcome, brief.definition.unit)
    if len(row.outcomes) == 1:
        return h.join(said)
    if not outcome.changes:
        return h.join(said, Text(", this edition's among them.", "，本版的读法也在其中。"))
    changes = wording.answered(brief.definition.spec, outcome.changes)
    return h.join(said, Text(", such as with this change: ", "，例如这样改动："), changes)
