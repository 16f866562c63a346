"""The rules that never take effect."""

from mermaid_rules.core.text import Text
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench import dead
from mermaid_rules.workbench.findings.dead import DEAD, from_dead_rules
from mermaid_rules.workbench.report.brief import Brief, Desk, Section

_HEADINGS = {
    "dead": Text("Never take effect", "从不生效"),
    "some": Text("Take effect only with some player counts", "只在部分人数下生效"),
    "open": Text("Neither proved dead nor seen alive", "既未证明不生效，也未见到生效"),
}
_COVERS = Text(
    "Every rule in force that has code, for {counts}; other counts may differ. "
    "A dead rule has a proof, and a live one a replayed game.",
    "每条适用且有代码的规则，{counts}；其他人数可能不同。不生效的有证明，会生效的有重放过的对局。",
)


def section(brief: Brief, desk: Desk) -> Section:
    h = desk.h
    with desk.progress(Text("Looking for dead rules", "正在寻找不生效的规则")) as tell:
        lives = dead.dead_rules(
            brief.game, brief.terms, brief.counts, brief.budget, desk.executor, tell
        )
    groups = dead.sections(lives)
    desk.findings.extend(from_dead_rules(lives, brief.definition, brief.edition, brief.wording))
    body = [
        h(
            "div",
            h("h3", title, " ", None if key == "open" else h.label("proved")),
            h.table(
                [Text("Rule", "规则"), Text("Finding", "结论")],
                ((h("a", g[0].title, href=f"#rule-{g[0].rule}"), dead.outcome(g)) for g in rules),
            ),
            id=DEAD.anchor if key == "dead" else None,
        )
        for key, title in _HEADINGS.items()
        if (rules := groups[key])
    ]
    where = counts(brief.counts)
    for group in groups["dead"]:
        if group[0].tier is None:
            said = Text("This rule is {it}.", "本条规则，{it}。").format(it=dead.outcome(group))
            desk.advice[group[0].rule] = h("p", h.label("proved"), " ", said)
    gist = Text("For {counts}. {it}", "{counts}：{it}").format(counts=where, it=dead.summary(lives))
    unknown = any(life.status == "unknown" for life in lives)
    unjudged = None if brief.definition.is_shipped else dead.unjudged(brief.edition.numbers)
    told = body or h("p", gist), h.some("p.aside", unjudged)
    return Section(gist, _COVERS.format(counts=where), told, unknown)
