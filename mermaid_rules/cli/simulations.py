"""Shows a simulation to a person."""

from functools import partial
from typing import Final

from mermaid_rules.cli.figures import INTERVALS, show_scores, show_terms
from mermaid_rules.cli.output import Printer
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.verify.sampling.accounts import ends_of
from mermaid_rules.verify.sampling.intervals import clopper_pearson, seldom_varies
from mermaid_rules.verify.wording import SUPPORTS
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.sampled import Finding
from mermaid_rules.workbench.simulate import Group, Method, Simulation
from mermaid_rules.workbench.usage import Length

_UNFINISHED: Final = Text(
    "{n} {games} got stuck or passed {turns} turns, and {are} left out.",
    "{n} 局陷入僵局或超过 {turns} 步，未计入。",
)
_STUCK: Final = Text("{left_out} Stuck: {n}.", "{left_out}其中陷入僵局 {n} 局。")
_UNWON: Final = Text("{share} of games ended with no winner.", "{share} 的对局没有胜者。")
_TOTALS: Final = Text("Typical total of the whole table: {totals}.", "全桌典型总分：{totals}。")
_WINS: Final = Text(
    "Typical winning score: {winning}. {totals}\n"
    "{ties} of games were tied. Tied players share the win; {fair} is fair.",
    "胜者典型得分：{winning}。{totals}\n"
    "{ties} 的对局并列获胜。并列者平分这一胜；均等胜率为 {fair}。",
)
_SEAT: Final = Text("{seat} ({by})", "{seat}（{by}）")
_GAMES: Final = Text("Games", "局数")
_MEAN: Final = Text("Mean score", "平均得分")
_WIN_SHARE: Final = Text("Wins", "胜率")
_FROM: Final = Text(
    "Every game continues {record}. Lengths and rules count its {unit}s too.",
    "每局都从 {record} 续下。对局长度和规则的统计也包括其中已下的各{unit}。",
)
_SELDOM: Final = Text(
    "Some scores seldom varied, so their means have no interval, or one that may be too narrow.",
    "有些得分很少变化，其平均值或者没有置信区间，或者区间可能偏窄。",
)
_LENGTH: Final = Text(
    "Length in {unit}s: typically {typical}, and {mean} on average. Seen: {least} to {most}.",
    "对局{unit}数：典型为 {typical}，平均 {mean}。样本中最少 {least}，最多 {most}。",
)
_ONE_LENGTH: Final = Text(
    "Length in {unit}s: {n} in every game of the sample.", "对局{unit}数：样本中每局都是 {n}。"
)
_TOGETHER: Final = Text(
    "The margins of error allow for there being {n} missions to compare.",
    "误差范围已考虑到同时比较 {n} 个任务。",
)
_MORE: Final = Text("more than a fair share: {missions}", "高于均等胜率：{missions}")
_LESS: Final = Text("less than a fair share: {missions}", "低于均等胜率：{missions}")
_UNFAIR: Final = Text("Shown to win {ways}.", "样本显示，{ways}。")
_NOT_UNFAIR: Final = Text(
    "No mission is shown to win more or less than a fair share.",
    "样本没有显示哪个任务的胜率高于或低于均等胜率。",
)
_ROUTINE: Final = Text(
    "In every game of the sample, once or in each {unit}:",
    "在每局样本里都生效（一次，或每{unit}一次）：",
)
_UNSEEN: Final = Text(
    "Never seen, though each may take effect in up to {share} of games:",
    "从未生效，但各自仍可能在多达 {share} 的对局里生效：",
)


def show_method(out: Printer, method: Method) -> None:
    """All that decides the figures."""
    title = Text(
        "{n} player{s}: {games} game{gs}, seed {seed} (sampled)",
        "{n} 人局：{games} 局，种子 {seed}（抽样）",
    )
    plurals = {"s": "s" * (method.players > 1), "gs": "s" * (method.games > 1)}
    out.say(title.format(n=method.players, games=method.games, seed=method.seed, **plurals), "bold")
    show_policies(out, method)
    if method.origin:
        out.say(_FROM.format(record=method.origin.name, unit=definition_of(method.game).unit))
    show_terms(out, method.edition)
    out.say(INTERVALS)


def show_policies(out: Printer, method: Method) -> None:
    """What each policy is."""
    for policy in dict.fromkeys(method.seated):
        told = Text("Policy {name}: {what}.", "策略“{name}”：{what}。")
        out.say(told.format(name=policy.called, what=policy.means))


def show_simulation(out: Printer, run: Simulation) -> None:
    """Scores, length, wins by seat, character and mission, and the rules' use."""
    method, rules = run.method, definition_of(run.method.game)
    show_method(out, method)
    if run.unfinished:
        games, are = ("game", "is") if run.unfinished == 1 else ("games", "are")
        line = _UNFINISHED.format(n=run.unfinished, turns=method.max_turns, games=games, are=are)
        out.say(_STUCK.format(left_out=line, n=run.stuck) if run.stuck else line, "yellow")
    out.say()
    if not (run.scores and run.mean and run.totals and run.length):
        return
    show_scores(out, run.scores, run.method.best)
    out.say(Text("Mean score: {mean}.", "平均得分：{mean}。").format(mean=run.mean.points()))
    if any(seldom_varies(group.scores.counts) for group in (*run.seats, *run.characters)):
        out.say(_SELDOM, "yellow")
    _length(out, run.length, rules.unit)
    if run.unwon:
        out.say(_UNWON.format(share=f"{run.unwon / run.finished:.1%}"))
    if method.players > 1:
        totals = _TOTALS.format(totals=run.totals.span())
        if run.winning:
            ties, fair = f"{run.ties / run.finished:.1%}", f"{run.fair_share:.1%}"
            totals = _WINS.format(winning=run.winning.span(), totals=totals, ties=ties, fair=fair)
        out.say(totals)
        seats = zip(run.seats, method.seated, strict=True)
        by_seat: dict[object, Group] = {_SEAT.format(seat=g.name, by=p.called): g for g, p in seats}
        _groups(out, Text("Seat", "座位"), by_seat, True)
    if run.characters:
        named: dict[object, Group] = {method.character_name(g.name): g for g in run.characters}
        _groups(out, Text("Character", "角色"), named, method.players > 1)
    is_dealt = method.origin and all(each.games == run.finished for each in run.missions)
    if run.missions and not is_dealt:  # If a record has dealt them, the seats' figures are theirs.
        _missions(out, run)
    _rules(out, run, run.length)
    out.say()


def _length(out: Printer, length: Length, unit: Text) -> None:
    if len(length.rounds.counts) == 1:
        out.say(_ONE_LENGTH.format(unit=unit, n=length.rounds.best))
        return
    seen = {"least": min(length.rounds.counts), "most": length.rounds.best}
    mean = length.mean().points()
    out.say(_LENGTH.format(unit=unit, typical=length.rounds.span(), mean=mean, **seen))


def _groups(out: Printer, title: Text, groups: dict[object, Group], rivals: bool) -> None:
    headers = [title, _GAMES, _MEAN, Text("Typical", "典型")]
    out.say()
    out.table(
        headers + [_WIN_SHARE] * rivals,
        (
            [name, group.scores.size, group.scores.mean().points(), group.scores.span()]
            + [group.win_share().percent()] * rivals
            for name, group in groups.items()
        ),
    )


def _missions(out: Printer, run: Simulation) -> None:
    tools, n = tools_of(definition_of(run.method.game)), len(run.missions)
    name = partial(tools.mission_name, edition=run.method.edition)
    wins = {mission.name: mission.win_share(n) for mission in run.missions}
    out.say()
    out.table(
        [Text("Mission", "任务"), _GAMES, _MEAN, _WIN_SHARE],
        ([name(m.name), m.games, m.mean(n).points(), wins[m.name].percent()] for m in run.missions),
    )
    found = {
        _MORE: [name(mission) for mission, won in wins.items() if won.low > run.fair_share],
        _LESS: [name(mission) for mission, won in wins.items() if won.high < run.fair_share],
    }
    ways = [way.format(missions=COMMA.join(names)) for way, names in found.items() if names]
    out.say(_TOGETHER.format(n=n))
    out.say(_UNFAIR.format(ways=SEMICOLON.join(ways)) if ways else _NOT_UNFAIR, wrap=True)


def _rules(out: Printer, run: Simulation, length: Length) -> None:
    """A table of the rules whose use varies, and a list of each other kind."""
    rules = definition_of(run.method.game)
    titles = {use.rule: rules.rule_of(use.rule, run.method.edition).title for use in run.rules}
    routine = [u for u in run.rules if u.rounds == length.rounds or set(u.rounds.counts) == {1}]
    varying = [use for use in run.rules if use.games and use not in routine]
    applies, players = tools_of(rules).applies, run.method.players
    unseen = [use for use in run.rules if not use.games and applies(use.rule, players)]
    out.say()
    if varying:
        per_game = Text(f"{rules.unit.en.capitalize()}s a game", f"每局生效{rules.unit.zh}数")
        out.table(
            [Text("Rule", "规则"), Text("Takes effect in games", "生效的对局"), per_game],
            ([titles[use.rule], use.share().percent(), use.mean().points()] for use in varying),
        )
    _, limit = ends_of(clopper_pearson(0, run.finished), is_share=True)
    for heading, uses in ((_ROUTINE, routine), (_UNSEEN, unseen)):
        if uses:
            out.say(heading.format(unit=rules.unit, share=limit))
            out.say(SEMICOLON.join(titles[use.rule] for use in uses), indent=2, wrap=True)


def show_finding(out: Printer, finding: Finding) -> None:
    """One of the book's statements, with its test and what the sample says."""
    said, method = finding.statement, finding.simulation.method
    spec = definition_of(method.game).spec
    head = Text("{id}: {verdict} (sampled)", "{verdict}（抽样）")
    out.say()
    out.say(head.format(id=said.id, verdict=SUPPORTS[finding.verdict]), "bold")
    for line in (said.says, spec.cite(said.source), said.test):
        out.say(line, indent=2)
    labels = {"within": Text("In the range", "落在范围内")}
    for name, figure in finding.figures.items():
        label = labels.get(name) or method.character_name(name)
        out.say(COLON.join([label, figure.percent()]), indent=4)
    if finding.surprise:
        out.say(finding.surprise, "yellow", indent=2)
