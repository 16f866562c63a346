"""What the editor's rulings, variants and numbers change: example games, and claims."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from mermaid_rules.core.rulebook import printed
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench.readings import changes, wording
from mermaid_rules.workbench.readings.accounts import differing, fork
from mermaid_rules.workbench.readings.divergence import Divergence, divergence
from mermaid_rules.workbench.readings.survey import Compared
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.edition import marked
from mermaid_rules.workbench.report.markup import Html, Markup, counted
from mermaid_rules.workbench.report.terms import other_differences

_DEFAULT, _OURS = Text("By default", "默认"), Text("In this edition", "本版")
_COVERS = Text(
    "Each change against {standard}, with the rest of this edition as it is, for {counts}.",
    "每项改动都与{standard}对比，本版其余部分不变，{counts}。",
)
_KINDS = {"variants": Text("Variants", "变体"), "numbers": Text("House numbers", "自定数值")}
_GLANCE = 1 / 60
"""The share of the budget for variants and numbers, of which only an example game is wanted."""

_COMPARED = Text(
    "Each claim is decided both under {standard} and under this edition.",
    "每条断言都在{standard}和本版之间作了比较。",
)


def section(brief: Brief, desk: Desk) -> Section | Text:
    h, spec, book, ours = desk.h, brief.definition.spec, brief.definition.standard(), brief.edition
    if ours == book:
        return Text("No ruling, variant or number is changed.", "本版未改动裁定、变体或数值。")
    names = differing((book, ours))
    kinds = [kind for kind in _KINDS if getattr(ours, kind) != getattr(book, kind)]
    compared = {name: (ours.changed({name: spec.rulings[name].default}), ours) for name in names}
    compared |= {kind: (evolve(ours, **{kind: getattr(book, kind)}), ours) for kind in kinds}
    work = [
        (pair, count, brief.budget * (_GLANCE if name in kinds else 1))
        for name, pair in compared.items()
        for count in brief.counts
    ]
    with desk.progress(Text("Looking for divergences", "正在寻找分歧")) as tell:
        done = list(sweep(_part, work, desk.executor, tell))
    found = {
        name: [each for each in done if each.compared == pair] for name, pair in compared.items()
    }
    body = [_ruling(brief, h, name, found[name]) for name in names]
    body += [_rewritten(brief, h, _KINDS[kind], found[kind]) for kind in kinds]
    gist = [
        Text(
            "Changed rulings: {n}. Shown by a game to play differently: {k}.",
            "改动的裁定：{n} 条，其中 {k} 条有对局表明玩法不同。",
        ).format(n=len(names), k=sum(any(each.record for each in found[n]) for n in names))
    ] * bool(names)
    gist += other_differences(ours, book)
    unknown = any(each.status == "unknown" for name in names for each in found[name])
    if compares := bool(brief.claims) and not brief.is_ledger:
        with desk.progress(Text("Comparing claims", "正在比较断言")) as tell:
            pair, asked = (book, brief.edition), brief.players or None
            comparisons = changes.compare(
                brief.claims, pair, asked, brief.budget, desk.executor, tell
            )
        body += _comparisons(brief, h, comparisons, pair)
        unknown |= any(a.verdict == "unknown" for each in comparisons for a in each.answers or ())
        changed = len({each.claim.id for each in comparisons if each.changes})
        line = Text("Against {it}, this edition changes {n}.", "与{it}相比，本版改变了 {n}。")
        gist.append(line.format(it=brief.standard, n=counted(changed, "claim", "条断言")))
        body.append(h("p", gist[-1]))
    covers = [_COVERS.format(counts=counts(brief.counts), standard=brief.standard)]
    covers += [_COMPARED.format(standard=brief.standard)] * compares
    return Section(GAP.join(gist), GAP.join(covers), body, unknown)


def _part(task: tuple[Compared, int, float]) -> Divergence:
    return divergence(*task)


def _rewritten(brief: Brief, h: Html, title: Text, found: Sequence[Divergence]) -> Markup:
    """Each rule that reads differently in two editions, and a game that shows a difference."""
    before, after = map(brief.definition.rulebook, found[0].compared)
    rows = [
        [
            h("a", new.rule.title, href=f"#rule-{name}") if new.in_force else new.rule.title,
            marked(h, printed(before.get(name)), printed(new)),
        ]
        for name, new in after.items()
        if printed(new) != printed(before.get(name))
    ]
    none = Text(
        "No game was found that plays differently, though there may be one.",
        "没有找到玩法因此不同的对局，但可能存在。",
    )
    return h(
        "article",
        h("h3", title),
        h.table([Text("Rule", "规则"), _OURS], rows) if rows else None,
        _game(brief, h, found) if any(each.record for each in found) else h("p", none),
    )


def _ruling(brief: Brief, h: Html, name: str, found: Sequence[Divergence]) -> Markup:
    ruling = brief.definition.spec.rulings[name]
    options = ruling.default, brief.edition.rulings.as_dict()[name]
    return h(
        "article",
        h("h3", ruling.question),
        h.some("p.aside", brief.definition.spec.cite(ruling.source)),
        h.table([_DEFAULT, _OURS], [[ruling.options[option] for option in options]]),
        h("p.note", brief.notes[name]) if name in brief.notes else None,
        h.items(wording.divergence([each]) for each in found),
        _game(brief, h, found) if any(each.record for each in found) else None,
    )


def _game(brief: Brief, h: Html, divergences: Sequence[Divergence]) -> Iterator[Markup]:
    """The shortest of the games that were found."""
    shown = min((each for each in divergences if each.record), key=lambda p: (p.rounds, p.players))
    found = fork(shown.record or "", shown.compared)
    assert found
    yield h("h4", Text("The game, for {n}", "对局（{n}）").format(n=counts([shown.players])))
    if earlier := wording.paragraphs(found):
        yield h("ol.story", (h("li", each) for each in earlier))
    stories = wording.stories(found)
    yield h(
        "div.pair",
        (
            h(
                "div",
                h("h5", title),
                h("p.story", ((s if s in other else h("mark", s), " ") for s in story)),
                Markup(brief.definition.svg(account.state, h.language)),
            )
            for title, account, story, other in zip(
                (_DEFAULT, _OURS), found.accounts, stories, stories[::-1], strict=True
            )
        ),
    )
    if contrasts := list(wording.contrasts(found)):
        yield h.table([Text("At its end", "结束时"), _DEFAULT, _OURS], contrasts)
    rule = brief.definition.rule_of(shown.rule or "", brief.edition)
    link = h("a", rule.title, href=f"#rule-{rule.id}")
    yield h("p", Text("The difference comes from this rule: ", "差别出自这条规则："), link)


def _comparisons(
    brief: Brief, h: Html, comparisons: Sequence[changes.Comparison], compared: Compared
) -> Iterator[Markup]:
    standard = Text("In {it}", "{it}").format(it=brief.standard)
    heads = Text("Claim", "断言"), Text("Players", "人数"), standard, _OURS
    for changed, title in (
        (True, Text("Claims that change", "随之改变的断言")),
        (None, Text("Claims that are not decided under both", "没有在两方下都得出结论的断言")),
    ):
        if rows := [
            (
                _claim(h, each.claim, compared),
                each.players,
                *(wording.answer(*a) for a in each.answers or ()),
            )
            for each in comparisons
            if each.changes is changed
        ]:
            yield h.join(h("h3", title), h.table(heads, rows))


def _claim(h: Html, claim: Claim, compared: Compared) -> Markup:
    return h.join((h("p", says) for says in wording.sentences(claim, compared)), h.asked(claim))
