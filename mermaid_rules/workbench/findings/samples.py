"""Findings from sampled games: those that do not end, unequal seats or characters, and scores."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from attrs import evolve

from mermaid_rules.core.text import COMMA, GAP, Text
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench import sampled
from mermaid_rules.workbench.findings.finding import Evidence, Fact, Finding, Kind, anchor
from mermaid_rules.workbench.simulate import Group, Simulation

MARGIN: Final = 0.25
"""A share of wins is unfair if it misses the fair share by this much of it, and surely misses."""

_SAMPLE: Final = Text(
    "In {n} sampled games between bots, with {counts}", "在电脑玩家的 {n} 局抽样 {counts}对局里"
)
_SHARES: Final = Text(
    "{sample}, where a fair share of wins is {fair}: {shares}.",
    "{sample}，均等的胜率应为 {fair}，而{shares}。",
)
_SELDOM: Final = Text("Few players reach the “typical” score", "很少有人能拿到所谓的典型得分")
_SEATS: Final = (
    Text("The seats are not equal", "各座位并不均等"),
    Text("Change seats between games.", "请每局轮换座位。"),
)
_CAST: Final = (
    Text("The characters are not equal", "各角色并不均等"),
    Text("Change characters between games.", "请每局轮换角色。"),
)
_NEEDS_RULES: Final = Text(
    "Only a change of rules can mend this, and this report has not tried one.",
    "这只能靠改动规则来解决，而本报告没有试过任何改法。",
)
_ONLY_WARNS: Final = Text(
    "This only warns the players, and people may play otherwise than bots. To even the game out "
    "takes a change of rules, and this report has not tried one.",
    "这只是提醒玩家，而且真人的玩法可能与电脑玩家不同。要让游戏均衡就得改动规则，本报告没有试过任何改法。",
)


def from_samples(runs: Sequence[Simulation]) -> Iterator[Finding]:
    """All that these runs of one edition show."""
    judged = [
        sampled.judge(said, run)
        for run in runs
        for said in sampled.statements(run.method.game)
        if (said.players, said.policy) == (run.method.players, "bot")
    ]
    yield from _unfinished(runs)
    yield from _unequal(runs, _seats, *_SEATS)
    of_cast = [each for each in judged if each.statement.measure == "character wins"]
    said = next((e.statement for e in of_cast if e.verdict == "contradicted"), None)
    for each in _unequal(runs, _cast, *_CAST):
        yield evolve(each, says=said.says, source=said.source) if said else each
    of_scores = (each for each in judged if each not in of_cast)
    for _, readings in groupby(of_scores, lambda each: each.statement.source):
        yield from _scores(*readings)


def evidence(run: Simulation) -> Evidence:
    """Where a report shows a run."""
    label = Text("the sample for {n}", "{n}局的样本").format(n=counts([run.method.players]))
    return Evidence(anchor("sample", run.method.players), label)


def _sample(run: Simulation, games: int) -> Text:
    return _SAMPLE.format(n=f"{games:,}", counts=counts([run.method.players]))


def _unfinished(runs: Sequence[Simulation]) -> Iterator[Finding]:
    stuck = Text(
        "{sample}, {n} got stuck: nobody could move.", "{sample}，有 {n} 局卡死，无人能动。"
    )
    endless = Text(
        "{sample}, none had ended after {most} moves.", "{sample}，走满 {most} 步仍无一局结束。"
    )
    cases: tuple[tuple[Kind, Text, list[Simulation]], ...] = (
        ("stuck", stuck, [run for run in runs if run.stuck]),
        ("ending", endless, [run for run in runs if not (run.finished or run.stuck)]),
    )
    for kind, line, shown in cases:
        facts = (
            line.format(sample=_sample(r, r.method.games), n=r.stuck, most=r.method.max_turns)
            for r in shown
        )
        if shown:
            yield Finding(
                kind=kind,
                title=Text("Sampled games do not finish", "抽样的对局没能结束"),
                facts=tuple(Fact("sampled", fact) for fact in facts),
                note=_NEEDS_RULES,
                evidence=tuple(map(evidence, shown)),
            )


class _Outlier(NamedTuple):
    run: Simulation
    name: Text
    share: float

    @property
    def gap(self) -> float:
        return abs(self.share - self.run.fair_share)


def _seats(run: Simulation) -> dict[Text, Group]:
    return {Text(f"seat {seat.name}", f"座位 {seat.name} "): seat for seat in run.seats}


def _cast(run: Simulation) -> dict[Text, Group]:
    return {run.method.character_name(each.name): each for each in run.characters}


def _unequal(
    runs: Sequence[Simulation],
    groups: Callable[[Simulation], dict[Text, Group]],
    title: Text,
    advice: Text,
) -> Iterator[Finding]:
    """Each interval is widened for all the groups compared, lest one stand out by chance."""
    compared = [
        (run, name, group)
        for run in runs
        if run.method.players > 1 and run.winning
        for name, group in groups(run).items()
    ]
    outliers = [
        _Outlier(run, name, wins.value)
        for run, name, group in compared
        for wins, fair in [(group.win_share(len(compared)), run.fair_share)]
        if abs(wins.value - fair) > MARGIN * fair and not wins.low <= fair <= wins.high
    ]
    if not outliers:
        return
    worst = max(outliers, key=lambda each: each.gap)
    by_run = [sorted(g, key=lambda e: -e.share) for _, g in groupby(outliers, lambda e: e.run)]
    headline = Text(
        "{title}: {who} won {share} of its sampled games with {counts}",
        "{title}：{counts}局的样本里，{who}的胜率为 {share}",
    )
    yield Finding(
        kind="unfair",
        title=headline.format(
            title=title,
            who=worst.name,
            share=f"{worst.share:.0%}",
            counts=counts([worst.run.method.players]),
        ),
        facts=tuple(map(_shares, by_run)),
        fix=GAP.join([*map(_warning, by_run), advice]),
        note=_ONLY_WARNS,
        evidence=tuple(evidence(each[0].run) for each in by_run),
        weight=worst.gap if groups is _cast else 1 + worst.gap,  # Every game has its seats.
    )


def _shares(outliers: Sequence[_Outlier]) -> Fact:
    run, won = outliers[0].run, Text("{who} won {share}", "{who}为 {share}")
    shares = COMMA.join(won.format(who=e.name, share=f"{e.share:.0%}") for e in outliers)
    fair = f"{run.fair_share:.0%}"
    return Fact(
        "sampled", _SHARES.format(sample=_sample(run, run.finished), fair=fair, shares=shares)
    )


def _warning(outliers: Sequence[_Outlier]) -> Text:
    """For a rulebook: who is better off and who worse, without the figures of one sample."""
    run = outliers[0].run
    sides = (
        (
            Text("favours {who}", "{who}占优"),
            [e.name for e in outliers if e.share > run.fair_share],
        ),
        (
            Text("is hard on {who}", "{who}吃亏"),
            [e.name for e in outliers if e.share < run.fair_share],
        ),
    )
    leans = Text(", and ", "，").join(
        side.format(who=COMMA.join(who)) for side, who in sides if who
    )
    return Text("With {counts}, the game {leans}.", "{counts}局里，{leans}。").format(
        counts=counts([run.method.players]), leans=leans
    )


def _scores(found: sampled.Finding, *other_readings: sampled.Finding) -> Iterator[Finding]:
    """A range of scores that the book calls typical, by the first way to read its line."""
    said, run = found.statement, found.simulation
    plain = Finding(kind="figure", says=said.says, source=said.source)
    if (said.expect, found.verdict) == ("contradicted", "supported"):
        yield evolve(plain, mended=Text("The sample supports it.", "样本支持这个说法。"))
    is_total = said.measure == "table totals"
    if found.verdict != "contradicted" or not (scores := run.totals if is_total else run.scores):
        return
    seen = Text(
        "{sample}, {share} of scores lay in that range.", "{sample}，{share} 的得分落在此范围内。"
    )
    fits = Text("{says} The sample supports that.", "{says}样本支持这种理解。")
    fix = Text(
        "With {counts}, a player typically scores {span}.", "{counts}局里，每人通常得 {span} 分。"
    )
    if is_total:
        fix = Text(
            "With {counts}, the scores typically add up to {span}.",
            "{counts}局里，全桌通常共得 {span} 分。",
        )
    facts = [
        seen.format(
            sample=_sample(run, run.finished), share=f"{found.figures['within'].value:.1%}"
        ),
        *(fits.format(says=e.statement.says) for e in other_readings if e.verdict == "supported"),
    ]
    is_beyond = said.bounds[0] > scores.typical[1]
    yield evolve(
        plain,
        kind="unreachable" if is_beyond else "figure",
        title=_SELDOM if is_beyond else None,
        facts=tuple(Fact("sampled", fact) for fact in facts),
        fix=fix.format(counts=counts([run.method.players]), span=scores.span()),
        note=Text(
            "At least four in five of the sampled scores lay there. People may score differently.",
            "样本中至少五分之四的得分在此范围内；真人的得分可能不同。",
        ),
        evidence=(evidence(run),),
    )
