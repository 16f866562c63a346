"""The report as one HTML file that needs no other."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from jinja2 import Environment, pass_context
from jinja2.runtime import Context

from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.drawing.svg import well_formed
from mermaid_rules.workbench import templating
from mermaid_rules.workbench.findings.finding import KINDS
from mermaid_rules.workbench.findings.ranking import Ranking
from mermaid_rules.workbench.report.brief import Brief, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted
from mermaid_rules.workbench.report.terms import differences, other_differences
from mermaid_rules.workbench.stepper import ASSETS

_KEY: Final = {
    "proved": Text("True, by a proof or a replayed game.", "成立，有证明或重放过的对局为证。"),
    "refuted": Text("False, on the same grounds.", "不成立，依据同上。"),
    "exact": Text("Summed over every case.", "穷举所有情形算出。"),
    "sampled": Text("An estimate from games between bots.", "由电脑玩家的对局估计。"),
    "bounded": Text("Searched only as far as is stated.", "只搜索到所述的范围。"),
    "unknown": Text("Neither shown true nor shown false.", "既未证明成立，也未证明不成立。"),
}
_SOURCES: Final = ("verdicts", "dead", "numbers")
"""The sections on which the findings of any game draw."""


def page(
    brief: Brief,
    h: Html,
    titles: Mapping[str, Text],
    made: Mapping[str, Section | Text],
    ranking: Ranking,
) -> str:
    """`made` has each chosen section, or why there is nothing to put in it."""
    sections = {name: each for name, each in made.items() if isinstance(each, Section)}
    script = (ASSETS / "stepper.js").read_text(encoding="utf-8")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    changed = differences(brief.edition, brief.definition.standard())

    def listed(names: list[str]) -> Text | None:
        return SEMICOLON.join(titles[name] for name in names) if names else None

    template = _templates().get_template("page.html")
    return template.render(
        language=h.language,
        t=lambda en, zh: Text(en, zh)[h.language],
        html=h.join,
        label=h.label,
        policy=f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        stepper_style=Markup((ASSETS / "stepper.css").read_text(encoding="utf-8")),
        script=Markup(script),
        cited=_selector(each.anchor for finding in ranking.open for each in finding.evidence),
        spec=brief.definition.spec,
        game=brief.definition.spec.book.title,
        under=_under(brief, len(changed)),
        rulings=brief.edition.rulings.as_dict(),
        settled=brief.settled,
        changes=list(other_differences(brief.edition, brief.definition.standard())),
        files=COMMA.join(Path(file).name for file in brief.files) if brief.files else None,
        caveat=brief.edition.caveat,
        titles=titles,
        made=made,
        sections=sections,
        flagged=[name for name, each in sections.items() if each.is_finding],
        skipped=listed([name for name in titles if name not in made]),
        unlooked=listed([name for name in _SOURCES if name not in sections]),
        ranking=ranking,
        kinds=KINDS,
        key=_KEY,
    )


def _under(brief: Brief, changes: int) -> Text:
    if changes:
        line = Text("Under this edition, which makes {n}.", "按本版规则，共有 {n}。")
        return line.format(n=counted(changes, "change", "处改动"))
    if brief.definition.spec.rulings:
        return Text("Under the default rulings.", "按默认裁定。")
    return Text("Under the usual rules.", "按通常的规则。")


def _selector(anchors: Iterable[str]) -> Markup:
    """In CSS, the elements that have these ids; or nothing, if there are none."""
    ids = ", ".join(
        "#" + re.sub(r"[^A-Za-z0-9-]", lambda odd: f"\\{ord(odd[0]):06x}", anchor)
        for anchor in dict.fromkeys(anchors)
    )
    return Markup(f":is({ids})" if ids else "")


@pass_context
def _in_words(context: Context, value: object) -> object:
    if isinstance(value, Markup):
        return value
    return well_formed(value[context["language"]] if isinstance(value, Text) else str(value))


@cache
def _templates() -> Environment:
    return templating.templates(__package__, finalize=_in_words, keep_trailing_newline=True)
