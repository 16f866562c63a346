"""Numbers to print instead: scores and win rates, and any figures of the game's own."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from mermaid_rules.core.text import SEMICOLON, Text, as_text
from mermaid_rules.verify.policies.policy import Bot
from mermaid_rules.verify.sampling.estimates import Scores, share
from mermaid_rules.verify.wording import SUPPORTS, counts
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.findings.samples import evidence, from_samples
from mermaid_rules.workbench.report.brief import Brief, Desk, Section
from mermaid_rules.workbench.report.markup import Html, Markup, counted
from mermaid_rules.workbench.report.plots import score_plot, win_plot
from mermaid_rules.workbench.sampled import judge, statements
from mermaid_rules.workbench.simulate import Group, Simulation, simulate

_COVERS = Text(
    "{games} for each of {counts}, with seed {seed}. Every seat is a bot: {policy}. People will "
    "play differently. Brackets and thin bars show the margin of error (a 95% confidence "
    "interval). A typical range leaves out the lowest tenth of the scores and the highest tenth.",
    "{counts}各 {games}，种子 {seed}。每个座位都是电脑玩家：{policy}。真人的打法会有不同。"
    "括号和细线表示误差范围（95% 置信区间）。典型范围不含最低和最高的各一成得分。",
)
_MOST_BARS = 50
_TYPICAL, _MEAN = Text("Typical score", "典型得分"), Text("Mean score", "平均得分")


def section(brief: Brief, desk: Desk) -> Section:
    h, tables = desk.h, set(brief.counts)
    if brief.is_ledger and not brief.players:
        tables |= {s.players for s in statements(brief.game)} & {
            *brief.definition.counts(brief.edition)
        }
    runs = []
    for players in sorted(tables):
        label = Text("Playing games for {n}", "正在模拟 {n}局").format(n=counts([players]))
        with desk.progress(label) as tell:
            played = simulate(
                brief.edition,
                players,
                games=brief.games,
                seed=brief.seed,
                executor=desk.executor,
                progress=tell,
            )
        runs.append(played)
    body: list[object] = [h("div", _run(brief, h, run), id=evidence(run).anchor) for run in runs]
    desk.findings.extend(from_samples(runs))
    body += tools_of(brief.definition).figures(brief, desk, sorted(tables))
    typical = SEMICOLON.join(
        Text("{span} with {n}", "{n}局 {span} 分").format(
            span=run.scores.span(), n=counts([run.method.players])
        )
        for run in runs
        if run.scores
    )
    gist = Text("A bot's typical score is {it}.", "电脑玩家的典型得分：{it}。").format(it=typical)
    covers = _COVERS.format(
        games=counted(brief.games, "game", "局"),
        counts=counts(sorted(tables)),
        seed=brief.seed,
        policy=Bot(brief.game).means,
    )
    none = Text("No sampled game finished.", "抽样的对局都没有结束。")
    return Section((gist if typical.en else none, " ", h.label("sampled")), covers, body)


def _run(brief: Brief, h: Html, run: Simulation) -> Iterator[object]:
    players = run.method.players
    yield h("h3", counts([players]), " ", h.label("sampled"))
    for n, line in (
        (run.stuck, Text("Stuck, and left out: {n}.", "陷入僵局而未计入的对局：{n}。")),
        (
            run.unfinished - run.stuck,
            Text("Cut off as too long, and left out: {n}.", "因过长被截断而未计入的对局：{n}。"),
        ),
    ):
        if n:
            yield h("p.warning", line.format(n=counted(n, "game", "局")))
    if not ((scores := run.scores) and run.mean):
        return
    heads, cells = [_TYPICAL, _MEAN], [h("b", scores.span()), run.mean.points()]
    if players > 1 and run.winning:
        heads.insert(1, Text("Typical for the winner", "胜者典型得分"))
        cells.insert(1, run.winning.span())
    yield h.table([*heads, run.method.best], [[*cells, scores.best]])
    if players > 1 and run.winning:
        tied = Text(
            "{ties} of games were tied. A shared win is divided among its winners.",
            "{ties} 的对局并列获胜。并列时由胜者平分这一胜。",
        )
        yield h("p", tied.format(ties=share(run.ties, run.finished).percent()))
    if run.unwon:
        unwon = Text("{it} of games had no winner.", "{it} 的对局没有胜者。")
        yield h("p", unwon.format(it=share(run.unwon, run.finished).percent()))
    plots = [_histogram(h, scores, run.finished)]
    groups: dict[Text, Group] = {}
    seats = {Text(f"Seat {g.name}", f"座位 {g.name}"): g for g in run.seats}
    cast = {run.method.character_name(g.name): g for g in run.characters}
    for title, named in (
        (Text("Wins by seat", "各座位的胜率"), seats),
        (Text("Wins by character", "各角色的胜率"), cast),
    ):
        if named and players > 1 and run.winning:
            wins = {name: group.win_share() for name, group in named.items()}
            fair = (1 - run.unwon / run.finished) / players
            plots.append(win_plot(wins, fair, title, h.language))
            groups |= named
    yield h("div.plots", map(Markup, plots))
    rows = (
        [name, g.scores.size, g.scores.mean().points()] + [g.win_share().percent()] * (players > 1)
        for name, g in (groups or cast).items()
    )
    heads = [as_text(""), Text("Games", "局数"), _MEAN] + [Text("Wins", "胜率")] * (players > 1)
    if groups or cast:
        yield h.folded(Text("The figures", "详细数据"), h.table(heads, rows))
    yield from _statements(brief, h, run)


def _histogram(h: Html, scores: Scores, games: int) -> str:
    spread = max(scores.counts) - min(scores.counts)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if spread < width * _MOST_BARS)
    bars = Counter[int]()
    for score, n in scores.counts.items():
        bars[score - score % width] += n
    # The players of one game are linked, so an interval counts games.
    shares = {least: share(n / scores.size * games, games) for least, n in bars.items()}
    title = Text("Share of each score", "各得分的占比")
    if width > 1:
        title = Text("Share of scores, in bands of {n}", "得分的占比（每 {n} 分一档）")
    return score_plot(shares, width, title.format(n=width), h.language)


def _statements(brief: Brief, h: Html, run: Simulation) -> Iterator[Markup]:
    for said in statements(brief.game):
        if (said.players, said.policy) == (run.method.players, "bot"):
            found = judge(said, run)
            within = found.figures.get("within")
            seen = Text("In the range: {it}.", "落在范围内：{it}。")
            yield h(
                "article",
                h("h4", said.says),
                h("p.aside", brief.definition.spec.cite(said.source)),
                h("p", h.label("sampled"), " ", h("b", SUPPORTS[found.verdict])),
                h("p.note", found.surprise) if found.surprise else None,
                h("p", said.test, " ", within and seen.format(it=within.percent())),
            )
