"""Which claims hold under the editor's rules, and what is true instead."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from mermaid_rules.core.text import COMMA, GAP, SEMICOLON, Text
from mermaid_rules.verify import checking, wording
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.findings.finding import anchor
from mermaid_rules.workbench.findings.verdicts import from_verdicts, standing
from mermaid_rules.workbench.readings.accounts import differing
from mermaid_rules.workbench.readings.matrix import party_order
from mermaid_rules.workbench.readings.rescue import other_reading
from mermaid_rules.workbench.readings.wording import answered
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted
from mermaid_rules.workbench.report.terms import differences

_TITLES: dict[str, Text] = {
    "finding": Text("Unknown, or not as expected", "未知或不合预期"),
    **{str(blame): title for blame, title in wording.BLAMES.items()},
    "figures": Text("Figures of the standard game that no longer apply", "不再适用的标准规则数字"),
    "sampled": wording.SAMPLES,
    "open": Text("Bounded: longer games are open", "有界：更长的对局尚无结论"),
    "true": Text("What is proved", "已证明的断言"),
}
"""The groups into which the claims fall, in order."""


def section(brief: Brief, desk: Desk) -> Section | Text:
    if not brief.claims:
        return Text(
            "The game has no claims. They go in claims.toml, in its folder.",
            "本游戏还没有断言。断言写在游戏文件夹的 claims.toml 里。",
        )
    h = desk.h
    asked = _decide(brief, desk, brief.claims)
    wanted = {name for r in asked if r.verdict == "refuted" for name in r.claim.instead}
    extra = [c for c in brief.known if c.id in wanted and c not in brief.claims]
    results = [*asked, *_decide(brief, desk, extra)]
    instead = {c.wrong[0].claim.id: c.instead for c in wording.corrections(results)}
    groups: dict[str, list[list[Result]]] = {key: [] for key in _TITLES}
    for _, group in wording.by_claim(asked):
        for key, alike in _standings(group).items():
            groups[key].append(alike)

    found = list(from_verdicts(asked, results, brief.settled))
    desk.findings.extend(found)
    desk.results.extend(results)
    cited = {each.anchor for finding in found if not finding.mended for each in finding.evidence}

    def card(key: str, group: list[Result]) -> Markup:
        claim = group[0].claim
        name = anchor("claim", claim.id, key)
        return _card(brief, desk, group, instead.get(claim.id, []), name, name in cited)

    body: list[object] = []
    for key, title in _TITLES.items():
        if groups[key] and (key == "figures" or (key in ("true", "sampled") and brief.is_ledger)):
            brief_lines = h.items(_line(brief, desk, group) for group in groups[key])
            every = counted(len(groups[key]), "claim", "条断言")
            body += [h("h3", title), h.folded(every, brief_lines)]
        elif groups[key]:
            body += [h("h3", title), *(card(key, group) for group in groups[key])]
    skipped = checking.left_out(brief.claims, brief.terms, brief.selection)
    if notes := wording.skip_notes(skipped):
        body += [h("h3", Text("Claims that cannot apply", "无法适用的断言")), h.items(notes)]
    gist = _gist(asked, {key: len(groups[key]) for key in ("finding", "edition")})
    gist = gist if asked or not notes else notes[0]
    return Section(gist, _covers(brief, asked), body, any(result.is_finding for result in asked))


def _decide(brief: Brief, desk: Desk, claims: Sequence[Claim]) -> list[Result]:
    jobs = checking.plan(claims, brief.terms, brief.selection, brief.budget)
    if not brief.players:
        jobs = [
            job
            for claim, group in groupby(jobs, lambda job: job.claim)
            for job in sorted(group, key=lambda job: party_order(job.scope.players))[
                : 1 if claim.is_shipped else None
            ]
        ]
    if not jobs:
        return []
    jobs.sort(key=lambda job: (claims.index(job.claim), job.scope.players))
    with desk.progress(Text("Deciding claims", "正在判定断言")) as tell:
        return checking.run(jobs, desk.executor, tell, among=brief.known)


def _standings(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Sort one claim's results under `_TITLES`. Proved counts join another group, if it has one."""
    found: dict[str, list[Result]] = {}
    for result in results:
        found.setdefault(standing(result), []).append(result)
    if len(found) > 1 and "true" in found:
        true = found.pop("true")
        first = next(key for key in _TITLES if key in found)
        found[first] = sorted([*found[first], *true], key=lambda result: result.players)
    return found


def _gist(results: Sequence[Result], notable: Mapping[str, int]) -> Text:
    if not results:
        return wording.NO_CLAIM
    tally = Counter[str](result.verdict for result in results)
    line = Text("By claim and player count: {tally}. {end}", "按断言和人数计：{tally}。{end}")
    end = Text("{what}: {n}.", "{what}：{n}。")
    return line.format(
        tally=COMMA.join(
            Text("{n} {v}", "{v} {n} 项").format(n=tally[verdict], v=words)
            for verdict, words in wording.VERDICTS.items()
            if tally[verdict]
        ),
        end=GAP.join(
            end.format(what=_TITLES[key], n=counted(n, "claim", "条断言"))
            for key, n in notable.items()
            if n
        ),
    )


def _covers(brief: Brief, results: Sequence[Result]) -> Text:
    counts = Text(
        "each of the book's for its smallest party, and each of the editor's for all its counts",
        "原书的断言取最小的多人局，编者的断言取其全部人数",
    )
    if not brief.definition.is_shipped:
        counts = Text("each for all its player counts", "每条都取其全部人数")
    return Text(
        "{n}, decided for this report: {counts}. A proof covers {covers}. {formula}",
        "{n}，均为本报告当场判定：{counts}。证明覆盖{covers}。{formula}",
    ).format(
        n=counted(len({result.claim.id for result in results}), "claim", "条断言"),
        counts=wording.counts(brief.players) if brief.players else counts,
        covers=backend_of(brief.game).covers,
        formula=wording.ONLY_THE_FORMULA,
    )


def _context(brief: Brief, h: Html, results: Sequence[Result]) -> Markup:
    """Where a claim comes from, and what was asked."""
    result, claim = results[0], results[0].claim
    cited = brief.definition.spec.cite(claim.source) if claim.source else None
    terms = None
    if result.edition != brief.edition:
        own = GAP.join(differences(result.edition, brief.edition))
        terms = h("p", Text("This claim has its own terms. ", "本断言自带条件。"), own)
    ours = wording.ours(results)
    origin = h("p.aside", h.named(claim), " ", cited)
    return h.join(origin, terms, h("p", ours) if ours else None, h.asked(claim))


def _outcomes(h: Html, results: Sequence[Result]) -> Iterator[Markup]:
    for group in wording.alike(results):
        first = group[0]
        said = Text("for {counts}: {why}.", "{counts}：{why}。").format(
            counts=wording.counts(result.players for result in group),
            why=SEMICOLON.join(filter(None, (wording.measure(first), wording.grounds(first)))),
        )
        support = (h("b", wording.SUPPORTS[first.support]), " ") if first.support else None
        yield h("p", h.label(first.verdict), " ", support, said, " ", wording.remark(first))
        if first.account and first.account.lines:
            yield h.outline(first.account.lines)
        if surprise := wording.surprise(first):
            yield h("p.note" if first.is_changed else "p.warning", surprise)
        yield from (h("p.warning", warning) for warning in first.warnings)


def _witness(desk: Desk, results: Sequence[Result], is_cited: bool) -> Markup | None:
    if not (shown := next((result for result in results if result.witness), None)):
        return None
    title = Text("The game that shows it, for {counts}", "见证对局（{counts}）")
    title = title.format(counts=wording.counts([shown.players]))
    is_open = is_cited and desk.unfolds(shown.witness or "")
    return desk.h.folded(title, desk.witness(shown), is_open=is_open)


def _card(
    brief: Brief,
    desk: Desk,
    results: list[Result],
    instead: list[list[Result]],
    name: str,
    is_cited: bool,
) -> Markup:
    """A claim, and what is true instead. If a finding cites it, one game is unfolded."""
    h = desk.h
    main = next((g for g in (results, *instead) if any(r.witness for r in g)), None)

    def told(group: list[Result]) -> list[object]:
        game = _witness(desk, group, is_cited and group is main)
        return [_context(brief, h, group), _outcomes(h, group), game]

    return h(
        "article",
        h("h4", results[0].says),
        told(results),
        h("p", rescue) if (rescue := other_reading(results)) else None,
        (h("div.instead", _instead(h, results[0], g[0]), told(g)) for g in instead),
        id=name,
    )


def _instead(h: Html, wrong: Result, true: Result) -> Markup:
    """What is proved in a claim's place, with the rulings that must change for it."""
    options = true.edition.rulings.as_dict()
    if not (changed := {n: options[n] for n in differing((wrong.edition, true.edition))}):
        return h("p", h("b", Text("True instead: ", "实际情况：")), true.says)
    return h.join(
        h("p", h("b", Text("True only with a changed rule: ", "改动规则后才成立：")), true.says),
        h("p", Text("The change: ", "改动："), answered(true.edition.numbers.spec, changed)),
    )


def _line(brief: Brief, desk: Desk, results: list[Result]) -> Markup:
    h, claim = desk.h, results[0].claim
    record = next((result.witness for result in results if result.witness), None)
    return h.join(
        h("p", results[0].says),
        _context(brief, h, results),
        _outcomes(h, results),
        desk.saving(record, claim.id) if record else None,
    )
