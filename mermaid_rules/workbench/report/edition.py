"""The corrected edition: the rules as they read for the editor, with the changes marked."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import COMMA, Text, as_text
from mermaid_rules.define.spec import declared
from mermaid_rules.workbench.house_file import house_file
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted

_WORD = re.compile(r"[A-Za-z0-9'-]+|.", re.DOTALL)
_MOST_MARKS = 4
_COVERS = Text(
    "Every rule{ours}, under this edition's rulings and numbers. Marks show how it differs from "
    "{standard}, with the default rulings.",
    "全部规则{ours}，按本版的裁定和数值写出。与{standard}（按默认裁定）不同之处均已标出。",
)
_NOTE = Text("Editor's note: ", "编者注：")


def section(brief: Brief, desk: Desk) -> Section:
    h, spec = desk.h, brief.definition.spec
    ours, book = (
        brief.definition.rulebook(brief.edition),
        brief.definition.rulebook(brief.definition.standard()),
    )
    changed = [reading.rule for name, reading in ours.items() if reading != book[name]]
    notes = dict(brief.notes)
    rules = [
        (
            h("h3", spec.chapters[chapter]) if chapter else None,
            [_rule(brief, desk, reading, book[reading.rule.id], notes) for reading in readings],
        )
        for chapter, readings in groupby(ours.values(), lambda reading: reading.rule.chapter)
    ]
    key = h("del", Text("Old words", "删去的文字")), " ", h("ins", Text("New words", "新增的文字"))
    links = (h("a", rule.title, href=f"#rule-{rule.id}") for rule in changed)
    house = house_file(brief.edition, tuple(brief.settled), brief.notes)
    errata = Text("Slips in the text of the book as printed", "原书文字中的错漏")
    slips = [(e.says, " ", h("small", spec.cite(e.source))) for e in spec.errata.values()]
    save = desk.download(house, "house", Text("Save as house rules", "保存为房规"))
    placed = {name for rule in spec.rules.values() for name in rule.rulings}
    others = [_ruling(brief, h, name) for name in spec.rulings if name not in placed]
    body = [
        (h("p", key), h("p", Text("Changed:", "有改动：")), h.items(links)) if changed else None,
        [h("p.note", h("b", _NOTE), h("code", topic), " ", note) for topic, note in notes.items()],
        h("p.save", save) if spec.rulings or brief.edition.numbers.changes() else None,
        h.folded(errata, h.items(slips)) if slips else None,
        rules,
        (h("h3", Text("Other rulings", "其他裁定")), others) if others else None,
        _numbers(brief, h),
    ]
    gist = Text("{n}, of which {k} changed.", "共 {n}，改动 {k} 条。").format(
        n=counted(len(ours), "rule", "条规则"), k=len(changed)
    )
    settled = Text(" Rulings settled: {k} of {n}.", "{n} 条裁定中已确定 {k} 条。").format(
        k=len(brief.settled), n=len(spec.rulings)
    )
    wording = Text(", in our own words", "，用我们自己的话") if brief.has_book else ""
    covers = _COVERS.format(ours=wording, standard=brief.standard)
    return Section((gist, settled if spec.rulings else None), covers, body)


def _numbers(brief: Brief, h: Html) -> Markup | None:
    """A table of the numbers that an author declared, as no rule's text need mention them."""
    now = brief.edition.numbers
    rows = [
        (
            (h("code", key), " ", each.means),
            marked(h, *(as_text(_plain(value)) for value in (each.default, getattr(now, key)))),
        )
        for key, each in declared(brief.definition.numbers)
    ]
    heads = Text("Number", "数值"), Text("In this edition", "本版")
    return h.join(h("h3", Text("Numbers", "数值")), h.table(heads, rows)) if rows else None


def _plain(value: object) -> object:
    return COMMA.join(value) if isinstance(value, tuple) else value


def _rule(
    brief: Brief, desk: Desk, ours: RuleText, book: RuleText, notes: dict[str, Text]
) -> Markup:
    """One rule. It takes its notes out of `notes`, so each stands once, at its first rule."""
    h, rule = desk.h, ours.rule
    topics = [rule.id, rule.id.removeprefix("variant."), *rule.rulings, *ours.numbers]
    status = None
    if not ours.in_force:
        status = h("span.label", Text("variant, not in use", "变体，未采用"))
    elif ours != book:
        adopted = Text("changed", "有改动") if book.in_force else Text("adopted", "已采用")
        status = h("span.label.changed", adopted)
    has_text = ours.says.en.rstrip(".") != rule.title.en
    return h(
        "div.rule.changed" if ours != book else "div.rule",
        h("h4", rule.title, " ", status),
        h("p", marked(h, book.says, ours.says)) if has_text else None,
        (_ruling(brief, h, name) for name in rule.rulings),
        (h("p.aside", Text("Assumed: ", "假定："), each) for each in rule.assumes),
        [h("p.note", h("b", _NOTE), notes.pop(topic)) for topic in topics if topic in notes],
        desk.advice.get(rule.id),
        h("p.aside", brief.definition.spec.cite(rule.source)) if rule.source else None,
        id=f"rule-{rule.id}",
    )


def _ruling(brief: Brief, h: Html, name: str) -> Markup:
    ruling, option = brief.definition.spec.rulings[name], brief.edition.rulings.as_dict()[name]
    answer: object = ruling.options[option]
    if option != ruling.default:
        answer = h("del", ruling.options[ruling.default]), " ", h("ins", answer)
    is_settled = name in brief.settled
    status = Text("settled", "已确定") if is_settled else Text("by default", "暂按默认")
    return h("p", h("i", ruling.question), " ", answer, " ", h("span.label", status))


def marked(h: Html, old: Text, new: Text) -> Iterator[object]:
    """The new words, with those that they replace struck out: all of them, if many are."""
    before, after = (_WORD.findall(text[h.language]) for text in (old, new))
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    if sum(kind != "equal" for kind, *_ in edits) > _MOST_MARKS:
        yield h("del", old), " ", h("ins", new)
        return
    for kind, a, b, c, d in edits:
        gone, come = "".join(before[a:b]), "".join(after[c:d])
        if kind == "equal":
            yield come
        else:
            yield h("del", gone) if gone else None, h("ins", come) if come else None
