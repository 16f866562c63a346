"""Puts the sections together as one page that needs no other file."""

from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.verify.wording import terms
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
from mermaid_rules.workbench.report.markup import Html, Markup
from mermaid_rules.workbench.stepper import ASSETS

SECTIONS: Final[dict[str, tuple[Text, Callable[[Brief, Desk], Section | Text]]]] = {
    "verdicts": (Text("Verdicts", "断言的结论"), verdicts.section),
    "questions": (Text("Questions for the designer", "要问设计者的问题"), questions.section),
    "changes": (
        Text("What the editor's choices change", "编者的选择改变了什么"),
        divergences.section,
    ),
    "dead": (Text("Dead rules", "不生效的规则"), dead.section),
    "repairs": (Text("Repairs", "修复"), repairs.section),
    "numbers": (Text("Numbers to print instead", "可以改印的数字"), numbers.section),
    "edition": (Text("The corrected edition", "修订版规则"), edition.section),
}
"""Each section's title, and what makes it or else says why there is nothing to put in it."""
_NONE = Text("There is no section on {name}. {why}", "没有 {name} 这一章节。{why}")
_KEY = {
    "proved": Text("True, by a proof or a replayed game.", "成立，有证明或重放过的对局为证。"),
    "refuted": Text("False, on the same grounds.", "不成立，依据同上。"),
    "exact": Text("Summed over every case.", "穷举所有情形算出。"),
    "sampled": Text("An estimate from seeded games.", "由固定种子的对局估计。"),
    "bounded": Text("Searched only as far as is stated.", "只搜索到所述的范围。"),
    "unknown": Text("Neither shown true nor shown false.", "既未证明成立，也未证明不成立。"),
}


class Report(NamedTuple):
    """A page, the sections that it has, and those among them that hold a finding."""

    html: str
    sections: tuple[str, ...]
    findings: tuple[str, ...]
    absent: tuple[Text, ...]
    """Why each chosen section that it lacks has nothing to say."""


def report(brief: Brief, desk: Desk, chosen: Collection[str]) -> Report:
    """The chosen sections that have something to say, and always the corrected edition."""
    # Repairs are sought first, as they alone can still refuse what was asked.
    names = sorted(SECTIONS, key=lambda name: name != "repairs")
    made = {n: SECTIONS[n][1](brief, desk) for n in names if n in chosen or n == "edition"}
    sections = {
        name: section for name in SECTIONS if isinstance(section := made.get(name), Section)
    }
    h = desk.h
    kind, game = Text("The editor's report", "编者报告"), brief.definition.spec.book.title
    parts = (
        h("section", h("h2", SECTIONS[name][0]), h("p.covers", each.covers), each.body, id=name)
        for name, each in sections.items()
    )
    header = h("header", h("p.aside", kind), h("h1", game), _summary(brief, h, made))
    page = _page(h, Text(" - ", " - ").join([game, kind]), h("main", header, parts))
    findings = tuple(name for name, each in sections.items() if each.is_finding)
    absent = tuple(_NONE.format(name=n, why=why) for n, why in made.items() if n not in sections)
    return Report(page, (*sections,), findings, absent)


def _summary(brief: Brief, h: Html, made: Mapping[str, Section | Text]) -> Markup:
    left = [name for name in SECTIONS if name not in made]
    under = Text("Under {terms}.", "按{terms}。").format(terms=terms(brief.edition))
    files = Text("From {files}.", "来自 {files}。").format(
        files=COMMA.join(Path(file).name for file in brief.files)
    )
    skipped = Text("Left out on request: {it}.", "按要求略去：{it}。").format(
        it=SEMICOLON.join(SECTIONS[name][0] for name in left)
    )
    cited = Text("Line numbers refer to our source. ", "行号均指我们所据的底本。")
    return h.join(
        h("p.lead", under, " ", files if brief.files else None),
        h("p.warning", brief.edition.caveat) if brief.edition.caveat else None,
        h("dl.summary", (_entry(h, name, made[name]) for name in SECTIONS if name in made)),
        h("p.aside", skipped) if left else None,
        h("ul.key", (h("li", h.label(kind), " ", means) for kind, means in _KEY.items())),
        h("p.aside", cited, brief.definition.spec.book.note) if brief.has_book else None,
    )


def _entry(h: Html, name: str, made: Section | Text) -> Markup:
    title = SECTIONS[name][0]
    if isinstance(made, Section):
        return h.join(h("dt", h("a", title, href=f"#{name}")), h("dd", made.gist))
    return h.join(h("dt.absent", title), h("dd.absent", made))


def _page(h: Html, title: Text, body: Markup) -> str:
    sheets = ASSETS / "stepper.css", Path(__file__).with_name("report.css")
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    script = (ASSETS / "stepper.js").read_text(encoding="utf-8")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = h(
        "head",
        Markup(
            '<meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        ),
        h("title", title),
        h("style", Markup(style)),
    )
    language = "zh-Hans" if h.language == "zh" else "en"
    page = h("html", head, h("body", body, h("script", Markup(script))), lang=language)
    return f"<!doctype html>\n{page}\n"
