"""Where the editor's rulings part from the defaults."""

from collections.abc import Iterator, Sequence
from functools import partial

from mermaid_rules.core.text import Text
from mermaid_rules.core.workers import sweep
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench.readings import changes, wording
from mermaid_rules.workbench.readings.accounts import differing, fork
from mermaid_rules.workbench.readings.parting import Parting, parting
from mermaid_rules.workbench.readings.survey import Sides
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted

_DEFAULT, _OURS = Text("By default", "默认"), Text("In this edition", "本版")
_COVERS = Text(
    "Each changed ruling against its default, with the rest of this edition as it is, "
    "for {counts}.",
    "每条改动的裁定与其默认项对比，本版其余部分不变，{counts}。",
)
_COMPARED = Text(
    "Each claim is compared under the book's edition and under this one.",
    "每条断言都在原书版本和本版之间作了比较。",
)


def section(brief: Brief, desk: Desk) -> Section | None:
    h, spec, book = desk.h, brief.kit.spec, brief.kit.standard()
    names = differing((book, brief.edition))
    if brief.edition == book or (not names and brief.is_ledger):
        return None
    sides = {n: (brief.edition.changed({n: spec.rulings[n].default}), brief.edition) for n in names}
    work = [(sides[name], count) for name in names for count in brief.counts]
    with desk.progress(Text("Looking for partings", "正在寻找分歧")) as tell:
        found = list(sweep(partial(_part, brief.budget), work, desk.executor, tell))
    body = [_ruling(brief, h, n, [p for p in found if p.sides == sides[n]]) for n in names]
    gist = [
        Text(
            "Changed rulings: {n}. Shown by a game to play differently: {k}.",
            "改动的裁定：{n} 条，其中 {k} 条有对局表明玩法不同。",
        ).format(n=len(names), k=len({each.sides for each in found if each.record}))
    ] * bool(names)
    unknown = any(each.status == "unknown" for each in found)
    if not brief.is_ledger:
        with desk.progress(Text("Comparing claims", "正在比较断言")) as tell:
            pair, asked = (book, brief.edition), brief.players or None
            compared = changes.compare(brief.claims, pair, asked, brief.budget, desk.executor, tell)
        body += _comparisons(h, compared)
        unknown |= any(a.verdict == "unknown" for each in compared for a in each.answers or ())
        changed = len({each.claim.id for each in compared if each.changes})
        line = Text("Against the book, this edition changes {n}.", "与原书相比，本版改变了 {n}。")
        gist.append(line.format(n=counted(changed, "claim", "条断言")))
        body.append(h("p", gist[-1]))
    covers = [_COVERS.format(counts=counts(brief.counts))] * bool(names)
    covers += [] if brief.is_ledger else [_COMPARED]
    return Section(Text(" ", "").join(gist), Text(" ", "").join(covers), body, unknown)


def _part(budget: float, task: tuple[Sides, int]) -> Parting:
    return parting(*task, budget)


def _ruling(brief: Brief, h: Html, name: str, found: Sequence[Parting]) -> Markup:
    ruling = brief.kit.spec.rulings[name]
    options = ruling.default, brief.edition.rulings.as_dict()[name]
    games = [each for each in found if each.record]
    return h(
        "article",
        h("h3", ruling.question),
        h("p.aside", h("code", name), " ", brief.kit.spec.cite(ruling.source)),
        h.table([_DEFAULT, _OURS], [[ruling.options[option] for option in options]]),
        h("p.note", brief.notes[name]) if name in brief.notes else None,
        h.items(wording.parting([each]) for each in found),
        _game(brief, h, min(games, key=lambda p: (p.rounds, p.players))) if games else None,
    )


def _game(brief: Brief, h: Html, shown: Parting) -> Iterator[Markup]:
    found = fork(shown.record or "", shown.sides)
    assert found
    yield h("h4", Text("The game, for {n}", "对局（{n}）").format(n=counts([shown.players])))
    if earlier := found.earlier[1:]:
        told = (Text(" ", "").join(wording.story(brief.kit, events)) for events in earlier)
        yield h("ol.story", (h("li", each) for each in told))
    stories = [wording.story(brief.kit, account.events) for account in found.accounts]
    yield h(
        "div.pair",
        (
            h(
                "div",
                h("h5", title),
                h("p.story", ((s if s in other else h("mark", s), " ") for s in story)),
                Markup(brief.kit.svg(account.state, h.language)),
            )
            for title, account, story, other in zip(
                (_DEFAULT, _OURS), found.accounts, stories, stories[::-1], strict=True
            )
        ),
    )
    if contrasts := list(wording.contrasts(found)):
        yield h.table([Text("At its end", "结束时"), _DEFAULT, _OURS], contrasts)
    yield h("p", wording.rule(shown))


def _comparisons(h: Html, compared: Sequence[changes.Comparison]) -> Iterator[Markup]:
    heads = Text("Claim", "断言"), Text("Players", "人数"), Text("The book", "原书"), _OURS
    for changed, title in (
        (True, Text("Claims that change", "随之改变的断言")),
        (None, Text("Claims that are not decided under both", "没有在两方下都得出结论的断言")),
    ):
        if rows := [
            (each.claim.says, each.players, *(wording.answer(*a) for a in each.answers or ()))
            for each in compared
            if each.changes is changed
        ]:
            yield h.join(h("h3", title), h.table(heads, rows))
