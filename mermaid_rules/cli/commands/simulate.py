"""`simulate`: plays seeded games, and gives scores and win rates."""

from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from mermaid_rules.cli.figures import INTERVALS, show_scores, show_terms
from mermaid_rules.cli.options import (
    DEFAULT_GAME,
    GameOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    PlayersOption,
    RulingOption,
    VariantOption,
    read_counts,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, Printer, emit, progress
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, Text

if TYPE_CHECKING:
    from mermaid_rules.workbench.sampled import Finding
    from mermaid_rules.workbench.simulate import Group, Method, Simulation

_PLAYING: Final = Text("Games played", "已完成对局")
_UNFINISHED: Final = Text(
    "{n} {games} got stuck or passed {turns} turns, and {are} left out.",
    "{n} 局陷入僵局或超过 {turns} 步，未计入。",
)
_STUCK: Final = Text("{left_out} Stuck: {n}.", "{left_out}其中陷入僵局 {n} 局。")
_UNWON: Final = Text("{share} of games ended with no winner.", "{share} 的对局没有胜者。")
_TOTALS: Final = Text("Typical total of the whole table: {totals}.", "全桌典型总分：{totals}。")
_WINS: Final = Text(
    "Typical winning score: {winning}. {totals}\n"
    "{ties} of games were tied. A win shared by k players counts 1/k; {fair} is fair.",
    "胜者典型得分：{winning}。{totals}\n"
    "{ties} 的对局并列获胜。k 人并列时各计 1/k 胜；均等胜率为 {fair}。",
)


def command(
    game: GameOption = DEFAULT_GAME,
    players: PlayersOption = None,
    character: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Fix the next seat's character. By default, all are drawn."
        ),
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="bot (default), random, search or a strategy file: once for all, or once a seat.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Games for each count: 1000, or 100 with the default bot."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed: 0 by default.")] = None,
    max_turns: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cut a game off after so many picks: 2000 by default."),
    ] = None,
    book: Annotated[
        bool, typer.Option("--book", help="Test what the book says of typical scores and balance.")
    ] = False,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    """Play seeded games: scores and win rates by seat and by character, all sampled."""
    from mermaid_rules.workbench.sampled import settle
    from mermaid_rules.workbench.simulate import simulate, usual_games

    rules, out = definition_of(game), None if json else Printer(lang)
    edition = rules.edition(read_terms(ruling, variant, house))
    counts = read_counts(players, rules, edition)
    options = {"policies": policy, "games": games, "seed": seed, "max_turns": max_turns}
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    if book and (players or character or max_turns is not None):
        raise BadInput(
            Text(
                "--book seats its own tables: leave out --players, --character and --max-turns",
                "--book 自行安排座位：请去掉 --players、--character 和 --max-turns",
            )
        )
    seats = len(character or ()) or (len(policy) if policy and len(policy) > 1 else 0)
    if seats and players and counts != (seats,):
        clash = Text(
            "--players disagrees with the {n} seats that --character or --policy names",
            "--players 与 --character 或 --policy 给出的 {n} 个座位不符",
        )
        raise BadInput(clash.format(n=seats))
    with open_executor(workers, scheduler) as executor:
        if book:
            with progress(_PLAYING, lang) as tell:
                findings = list(settle(edition, executor=executor, progress=tell, **given))
            _conclude(out, findings)
            return
        given.setdefault("games", usual_games(rules, policy or ["bot"]))
        for table in [character or seats] if seats else counts:
            with progress(_PLAYING, lang) as tell:
                run = simulate(edition, table, executor=executor, progress=tell, **given)
            if out:
                _show(out, run)
            else:
                emit(run.as_json())


def _show_method(out: Printer, method: "Method") -> None:
    title = Text(
        "{n} player{s}: {games} game{gs}, seed {seed} (sampled)",
        "{n} 人局：{games} 局，种子 {seed}（抽样）",
    )
    plurals = {"s": "s" * (method.players > 1), "gs": "s" * (method.games > 1)}
    out.say(title.format(n=method.players, games=method.games, seed=method.seed, **plurals), "bold")
    for policy in dict.fromkeys(method.seated):
        told = Text("Policy {name}: {what}.", "策略 {name}：{what}。")
        out.say(told.format(name=policy.name, what=policy.means))
    show_terms(out, method.edition)
    out.say(INTERVALS)


def _show(out: Printer, run: "Simulation") -> None:
    from mermaid_rules.workbench.simulate import role_of

    method, rules = run.method, definition_of(run.method.game)
    _show_method(out, method)
    if run.unfinished:
        games, are = ("game", "is") if run.unfinished == 1 else ("games", "are")
        line = _UNFINISHED.format(n=run.unfinished, turns=method.max_turns, games=games, are=are)
        out.say(_STUCK.format(left_out=line, n=run.stuck) if run.stuck else line, "yellow")
    out.say()
    if not (run.scores and run.mean and run.totals):
        return
    show_scores(out, run.scores, run.method.best)
    out.say(Text("Mean score: {mean}.", "平均得分：{mean}。").format(mean=run.mean.points()))
    if run.unwon:
        out.say(_UNWON.format(share=f"{run.unwon / run.finished:.1%}"))
    if method.players > 1:
        totals = _TOTALS.format(totals=run.totals.span())
        if run.winning:
            ties = f"{run.ties / run.finished:.1%}"
            fair = f"{(1 - run.unwon / run.finished) / method.players:.1%}"
            totals = _WINS.format(winning=run.winning.span(), totals=totals, ties=ties, fair=fair)
        out.say(totals)
        seats = zip(run.seats, method.policies, strict=True)
        _groups(out, Text("Seat", "座位"), {f"{g.name} ({name})": g for g, name in seats}, True)
    if run.characters:
        role = role_of(rules)
        named: dict[object, Group] = {rules.spec.name(role, g.name): g for g in run.characters}
        _groups(out, Text("Character", "角色"), named, method.players > 1)
    out.say()


def _groups(out: Printer, title: Text, groups: dict[object, "Group"], rivals: bool) -> None:
    headers = [
        title,
        Text("Games", "局数"),
        Text("Mean score", "平均得分"),
        Text("Typical", "典型"),
    ]
    out.say()
    out.table(
        headers + [Text("Wins", "胜率")] * rivals,
        (
            [name, group.scores.size, group.scores.mean().points(), group.scores.span()]
            + [group.win_share().percent()] * rivals
            for name, group in groups.items()
        ),
    )


def _conclude(out: Printer | None, findings: list["Finding"]) -> None:
    if not findings:
        raise BadInput(
            Text(
                "--book: this game, with these player counts, has no statement to sample",
                "--book：此游戏在这些人数下没有需要抽样的说法",
            )
        )
    shown = None
    for finding in findings:
        if out is None:
            emit(finding.as_json())
            continue
        if shown != finding.simulation.method:
            _show_method(out, shown := finding.simulation.method)
        _show_finding(out, finding)
    if any(finding.verdict != finding.statement.expect for finding in findings):
        raise typer.Exit(FINDING)


def _show_finding(out: Printer, finding: "Finding") -> None:
    from mermaid_rules.workbench.sampled import VERDICTS
    from mermaid_rules.workbench.simulate import role_of

    rules = definition_of(finding.simulation.method.game)
    said, spec = finding.statement, rules.spec
    head = Text("{id}: {verdict} (sampled)", "{id}：{verdict}（抽样）")
    out.say()
    out.say(head.format(id=said.id, verdict=VERDICTS[finding.verdict]), "bold")
    for line in (said.says, spec.cite(said.source), said.test):
        out.say(line, indent=2)
    labels = {"within": Text("In the range", "落在范围内")}
    for name, figure in finding.figures.items():
        label = labels.get(name) or spec.name(role_of(rules), name)
        out.say(COLON.join([label, figure.percent()]), indent=4)
    if finding.surprise:
        out.say(finding.surprise, "yellow", indent=2)
