"""What a report adds for Mermaid Island: solo ratings and flood odds."""

from collections.abc import Iterator, Sequence
from typing import cast

from mermaid_rules.core.text import GAP, Text
from mermaid_rules.core.wording import every
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.solo.ratings import Ratings, rate, shipped_ratings
from mermaid_rules.island.verify.odds import forecast
from mermaid_rules.island.verify.plots import flood_plot
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench.findings.finding import Evidence, Fact, Finding
from mermaid_rules.workbench.report.brief import Brief, Desk
from mermaid_rules.workbench.report.markup import Html, Markup, counted

_RULE = "table.ratings"
_RATINGS = Evidence("solo-ratings", Text("the solo ratings", "单人评级"))
_SOLVE = Text(
    "--setups N proposes ratings for this edition.", "加 --setups 可为本版算出建议的评级。"
)
_REPLACED = Text(
    "There are no solo ratings and no flood odds: this game replaces rules, and those figures can "
    "be worked out only for the book's.",
    "没有单人评级和涨潮概率：本游戏替换了规则，而这些数字只能按原书规则计算。",
)


def figures(brief: Brief, desk: Desk, tables: Sequence[int]) -> Iterator[object]:
    """The ratings, if solo is among these player counts, and the floods."""
    if brief.definition.replaces:
        yield desk.h("p.aside", _REPLACED)
        return
    if 1 in tables:
        yield desk.h("div", _solo(brief, desk), id=_RATINGS.anchor)
    yield from _floods(brief, desk.h, tables)


def _solo(brief: Brief, desk: Desk) -> Iterator[object]:
    h, edition = desk.h, cast(Edition, brief.edition)
    yield h("h3", Text("Solo ratings", "单人评级"), " ", h.label("sampled"))
    if brief.setups:
        with desk.progress(Text("Solving solo set-ups", "正在求解单人布置")) as tell:
            rated = rate(
                edition, brief.setups, seed=brief.seed, executor=desk.executor, progress=tell
            )
        origin = Text("They were solved for this report.", "它们是为本报告求解的。")
    elif (rated := shipped_ratings()).edition == edition:
        origin = Text(
            "This sample is stored, and is for these very rules.",
            "这是已存的样本，规则与本版完全相同。",
        )
    else:
        none = Text(
            "None is proposed: the stored sample is for the book's rules, not for this edition. "
            "--setups N solves N set-ups under this one.",
            "暂无建议：已存的样本针对原书规则，不适用于本版。"
            "用 --setups 指定布置的种数，即可按本版求解。",
        )
        rule = brief.definition.spec.rules[_RULE]
        desk.findings.append(Finding(kind="unreachable", source=rule.source, note=_SOLVE))
        yield h("p", none)
        return
    method = Text(
        "Best play on {setups}, in {games}, with seed {seed}. {origin} "
        "The best expected score averages {mean}.",
        "{setups}，按最优打法共 {games}，种子 {seed}。{origin}最优期望得分平均为 {mean}。",
    ).format(
        setups=counted(len(rated.setups), "set-up", "种布置"),
        games=counted(rated.scores.size, "game", "局"),
        seed=rated.seed,
        origin=origin,
        mean=rated.expected.points(),
    )
    exact = sorted(float(setup.expected) for setup in rated.setups)
    spread = Text(
        "For one set-up it runs from {a} to {b}.", "各布置的最优期望得分介于 {a} 至 {b}。"
    )
    desk.findings.extend(_unearned(brief, rated))
    desk.advice[_RULE] = h.join(
        h("p", h.label("sampled"), " ", Text("Proposed for this edition:", "为本版建议的评级：")),
        _ratings(h, rated),
    )
    yield h("p", method)
    yield h("p", h.label("exact"), " ", spread.format(a=f"{exact[0]:.2f}", b=f"{exact[-1]:.2f}"))
    yield _ratings(h, rated)


def _unearned(brief: Brief, rated: Ratings) -> Iterator[Finding]:
    """That the book's ratings are too high, if no sampled game earns one of them."""
    if not (unearned := [rating for rating in rated.table if not rating.book_share.value]):
        return
    seen = Text(
        "In {n} sampled games of best play, the highest score was {best}: none reached {least}.",
        "按最优打法抽样的 {n} 局里，最高只得 {best} 分，没有一局达到 {least} 分。",
    ).format(n=f"{rated.scores.size:,}", best=rated.scores.best, least=unearned[0].book)
    proposed = [(r, r.proposed_share) for r in rated.table if r.proposed_share]
    line = Text("{title}: {n} points or more.", "{title}：满 {n} 分。")
    earned = Text(
        "Best play earned these in {shares} of the sampled games.",
        "抽样对局里，最优打法的达成率依次为 {shares}。",
    ).format(shares=every([f"{share.value:.0%}" for _, share in proposed]))
    fix = GAP.join(line.format(title=r.title, n=r.proposed) for r, _ in proposed)
    rule = brief.definition.spec.rules[_RULE]
    yield Finding(
        kind="unreachable",
        title=Text("The solo ratings are too high", "单人评级定得太高"),
        says=rule.says,
        source=rule.source,
        facts=(Fact("sampled", seen),),
        fix=fix if proposed else None,
        note=earned if proposed else None,
        evidence=(_RATINGS,),
    )


def _ratings(h: Html, rated: Ratings) -> Markup:
    earned = Text("Earned in", "达成率")
    return h.table(
        [Text("Rating", "评价"), Text("Book", "原书"), earned, Text("Print", "建议"), earned],
        (
            (r.title, f"{r.book}+", r.book_share.percent())
            + (
                (h("b", f"{r.proposed}+"), r.proposed_share.percent())
                if r.proposed_share
                else ("-", "-")
            )
            for r in rated.table
        ),
    )


def _floods(brief: Brief, h: Html, tables: Sequence[int]) -> Iterator[Markup]:
    odds = {n: forecast(brief.definition.start(n, brief.edition), []) for n in tables}
    yield h("h3", Text("The flood", "涨潮"), " ", h.label("exact"))
    for players, each in odds.items():
        sharing = [n for n, other in odds.items() if other == each]
        if players == sharing[0]:
            over = Text("{n}, over every order of the tide cards.", "{n}，穷举所有潮汐顺序。")
            yield h.figure(flood_plot(each, h.language), over.format(n=counts(sharing)))
