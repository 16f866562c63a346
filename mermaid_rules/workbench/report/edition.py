"""The corrected edition: the rules as they read for the editor, with the changes marked."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import groupby

from mermaid_rules.core.choices import rule_name, ruling_name
from mermaid_rules.core.rulebook import RuleText, Settled, printed
from mermaid_rules.core.settings import number_name
from mermaid_rules.core.text import COMMA, Text, as_text
from mermaid_rules.define.spec import declared
from mermaid_rules.workbench.findings.errata import REMOVED, from_errata
from mermaid_rules.workbench.findings.finding import Finding
from mermaid_rules.workbench.house_file import house_file
from mermaid_rules.workbench.publish.brief import Brief as Printing
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted
from mermaid_rules.workbench.rewording import wording_warnings

_WORD = re.compile(r"[A-Za-z0-9'-]+|.", re.DOTALL)
_SENTENCE = re.compile(r".+?(?:\.(?= )|。|\Z)", re.DOTALL)
_MOST_MARKS = 4
_COVERS = Text(
    "Every rule{ours}, under this edition's rulings and numbers. Marks show how it differs from "
    "{standard}, with the default rulings.",
    "全部规则{ours}，按本版的裁定和数值写出。与{standard}（按默认裁定）不同之处均已标出。",
)
_PUBLISH = Text(
    "This is the editor's working copy. For a book to play from, give the same rules to ",
    "这是编者的工作稿。要得到给玩家的规则书，请把同样的规则交给 ",
)
_SETTLED = {True: Text("settled", "已确定"), False: Text("by default", "暂按默认")}
_REMOVED = Text("Rules removed:", "删去的规则：")
_NOTE = Text("Editor's note: ", "编者注：")


def section(brief: Brief, desk: Desk) -> Section:
    h, definition, spec = desk.h, brief.definition, brief.definition.spec
    ours = definition.rulebook(brief.edition, brief.wording)
    book = definition.rulebook(definition.standard())
    warnings = wording_warnings(definition, brief.house, brief.edition)
    kept = [reading for reading in ours.values() if reading.in_force]
    changed = [r.rule for r in kept if printed(r) != printed(book.get(r.rule.id))]
    removed = [ours[name] for name, r in book.items() if r.in_force and not ours[name].in_force]
    notes, chapters = dict(brief.notes), {reading.rule.chapter for reading in kept}
    rules = [
        (
            h("h3", spec.chapters[chapter]) if chapter and chapter in chapters else None,
            [_rule(brief, desk, r, book.get(r.rule.id), notes, warnings) for r in readings],
        )
        for chapter, readings in groupby(ours.values(), lambda reading: reading.rule.chapter)
    ]
    key = h("del", Text("Old words", "删去的文字")), " ", h("ins", Text("New words", "新增的文字"))
    links = (h("a", rule.title, href=f"#rule-{rule.id}") for rule in changed)
    gone = (_removed(brief, h, reading) for reading in removed)
    has_house = spec.rulings or brief.edition.numbers.changes() or brief.wording
    prints = definition.publish_parts() is not None
    house = house_file(
        brief.edition, tuple(brief.settled), brief.notes, brief.house, language=h.language
    )
    errata = Text("Slips in the text of the book as printed", "原书文字中的错漏")
    listed = [(e.says, " ", h("small", spec.cite(e.source))) for e in spec.errata.values()]
    save = desk.download(house, "house", Text("Save as house rules", "保存为房规"))
    placed = {name for rule in spec.rules.values() for name in rule.rulings}
    others = [_ruling(brief, h, name) for name in spec.rulings if name not in placed]
    body = [
        h("p", _PUBLISH, h("code", "mermaid-rules publish"), Text(".", "。")) if prints else None,
        (h("p.warning", warning) for warning in warnings.values()),
        h("p", key) if changed or removed else None,
        (h("p", Text("Changed:", "有改动：")), h.items(links)) if changed else None,
        h("div", h("p", _REMOVED), h.items(gone), id=REMOVED.anchor) if removed else None,
        [
            h("p.note", h("b", _NOTE), h("code", _topic(brief, topic)), " ", note)
            for topic, note in notes.items()
        ],
        h("p.save", save) if has_house else None,
        h.folded(errata, h.items(listed)) if listed else None,
        rules,
        (h("h3", Text("Other rulings", "其他裁定")), others) if others else None,
        _numbers(brief, h),
    ]
    gist = Text("{n}, of which {k} changed.", "共 {n}，改动 {k} 条。").format(
        n=counted(len(kept), "rule", "条规则"), k=len(changed)
    )
    if removed:
        gist = Text("{it} Removed: {k}.", "{it}另删去 {k} 条。").format(it=gist, k=len(removed))
    settled = Text(" Rulings settled: {k} of {n}.", "{n} 条裁定中已确定 {k} 条。").format(
        k=len(brief.settled), n=len(spec.rulings)
    )
    wording = Text(", in our own words", "，用我们自己的话") if brief.has_book else ""
    covers = _COVERS.format(ours=wording, standard=brief.standard)
    return Section((gist, settled if spec.rulings else None), covers, body)


def slips(brief: Brief, desk: Desk) -> Iterator[Finding]:
    """The book's errata, with their replacements under this edition."""
    rules = brief.definition.rulebook(brief.edition, brief.wording)
    printing = Printing(brief.definition, brief.edition, rules, desk.h.language)
    return from_errata(printing, desk.results, brief.settled, desk.broken)


def _topic(brief: Brief, topic: str) -> Text:
    """What a note is about: a ruling, a rule or a number."""
    spec, numbers = brief.definition.spec, brief.edition.numbers
    if topic in spec.rulings:
        return ruling_name(spec, topic)
    return rule_name(spec, topic) if topic in spec.rules else number_name(numbers, topic)


def _numbers(brief: Brief, h: Html) -> Markup | None:
    """A table of the numbers that an author declared, as no rule's text need mention them."""
    now = brief.edition.numbers
    rows = [
        (
            (h("code", number_name(now, key)), " ", each.means),
            marked(h, *(as_text(_plain(value)) for value in (each.default, getattr(now, key)))),
        )
        for key, each in declared(brief.definition.numbers)
    ]
    heads = Text("Number", "数值"), Text("In this edition", "本版")
    return h.join(h("h3", Text("Numbers", "数值")), h.table(heads, rows)) if rows else None


def _plain(value: object) -> object:
    return COMMA.join(value) if isinstance(value, tuple) else value


def _rule(
    brief: Brief,
    desk: Desk,
    ours: RuleText,
    book: RuleText | None,
    notes: dict[str, Text],
    warnings: Mapping[str, Text],
) -> Markup:
    """One rule. It takes its notes out of `notes`, so each stands once, at its first rule."""
    h, rule, before = desk.h, ours.rule, printed(book)
    if not ours.in_force:  # A game that is played under other rules may still link to it.
        return h("span", id=f"rule-{rule.id}")
    topics = [rule.id, rule.id.removeprefix("variant."), *rule.rulings, *ours.numbers]
    status = None
    if ours.is_reworded:
        status = Text("in the editor's words", "编者的文字")
    elif not before.en:
        status = Text("adopted", "已采用") if book else Text("new", "新增")
    elif ours.says != before:
        status = Text("changed", "有改动")
    has_text = ours.says.en.rstrip(".") != rule.title.en
    return h(
        "div.rule.changed" if status else "div.rule",
        h("h4", rule.title, " ", h.some("span.label.changed", status)),
        h("p", marked(h, before, ours.says)) if has_text else None,
        h.some("p.warning", warnings.get(rule.id)),
        (h("p.aside", _chosen(brief, h, choice)) for choice in ours.settled),
        (h("p.aside", Text("Partly assumed: ", "含有假定："), each) for each in rule.assumes),
        [h("p.note", h("b", _NOTE), notes.pop(topic)) for topic in topics if topic in notes],
        desk.advice.get(rule.id),
        h("p.aside", brief.definition.spec.lines(rule.source)) if rule.source else None,
        id=f"rule-{rule.id}",
    )


def _chosen(brief: Brief, h: Html, choice: Settled) -> Markup:
    """A link to the question on which a rule rests. The answer is in the rule's own words."""
    status = h("span.label", _SETTLED[choice.ruling.id in brief.settled])
    link = h("a", Text("Follows a ruling", "依据一条裁定"), href=f"#ruling-{choice.ruling.id}")
    return h.join(link, " ", status)


def _removed(brief: Brief, h: Html, reading: RuleText) -> Markup:
    others = (choice for choice in reading.settled if choice.option != choice.ruling.default)
    return h.join(h("del", reading.rule.title), ((" ", _chosen(brief, h, c)) for c in others))


def _ruling(brief: Brief, h: Html, name: str) -> Markup:
    ruling, option = brief.definition.spec.rulings[name], brief.edition.rulings.as_dict()[name]
    answer: object = ruling.options[option]
    if option != ruling.default:
        answer = h("del", ruling.options[ruling.default]), " ", h("ins", answer)
    return h(
        "p",
        h("i", ruling.question),
        " ",
        answer,
        " ",
        h("span.label", _SETTLED[name in brief.settled]),
    )


def marked(h: Html, old: Text, new: Text) -> Iterator[object]:
    """The new words, with those that they replace struck out, sentence by sentence."""
    before, after = (_SENTENCE.findall(text[h.language]) for text in (old, new))
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        gone, come = "".join(before[a:b]), "".join(after[c:d])
        yield from [come] if kind == "equal" else _marked_words(h, gone, come)


def _marked_words(h: Html, old: str, new: str) -> Iterator[object]:
    """The same word by word; but all of them are struck out, if many are."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    if sum(kind != "equal" for kind, *_ in edits) > _MOST_MARKS:
        edits = [("replace", 0, len(before), 0, len(after))]
    for kind, a, b, c, d in edits:
        gone, come = "".join(before[a:b]), "".join(after[c:d])
        if kind == "equal":
            yield come
        else:
            yield h("del", gone) if gone else None, h("ins", come) if come else None
