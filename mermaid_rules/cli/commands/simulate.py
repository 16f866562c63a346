"""`simulate`: plays seeded games under one edition, or under several side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.options import (
    FromOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    OptionalGameOption,
    PlayersOption,
    RulingOption,
    VariantOption,
    game_meant,
    read_counts,
    read_origin,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, Printer, emit, progress
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, Text

if TYPE_CHECKING:
    from mermaid_rules.define import Definition
    from mermaid_rules.workbench.editions import Named
    from mermaid_rules.workbench.sampled import Finding

_PLAYING: Final = Text("Games played", "已完成对局")
_ONLY_ONE: Final = Text("give {one} or {other}, not both", "{one} 与 {other} 只能用一个")
_ONE_NUMBER: Final = Text(
    "give --vary once; to change several numbers, --compare house-rule files",
    "--vary 只能用一次；要同时改动几个数值，请用 --compare 比较房规文件",
)
_OWN_TABLES: Final = Text(
    "--book seats its own tables: leave out --players, --character and --max-turns",
    "--book 自行安排座位：请去掉 --players、--character 和 --max-turns",
)
_OTHER_SEATS: Final = Text(
    "--players disagrees with the {n} seats that --character or --policy names",
    "--players 与 --character 或 --policy 给出的 {n} 个座位不符",
)
_NO_COUNT: Final = Text(
    "no number of players is allowed by all these editions", "这些版本没有共同允许的人数"
)


@described(
    Text(
        "Play seeded games: scores, length, wins and the use of each rule, all sampled.",
        "按随机种子模拟对局：得分、局长、胜率和各规则的使用情况，均为抽样所得。",
    )
)
def command(
    game: OptionalGameOption = None,
    players: PlayersOption = None,
    character: Annotated[
        list[str] | None,
        Option(
            "--character",
            Text(
                "Fix the next seat's character. By default, all are drawn.",
                "指定下一个座位的角色。默认全部随机抽取。",
            ),
            "NAME",
        ),
    ] = None,
    policy: Annotated[
        list[str] | None,
        Option(
            "--policy",
            Text(
                "bot (default), random, search[:EFFORT] or a strategy file. Give one for all, "
                "or one for each seat.",
                "电脑（默认）、随机、搜索[:力度]，或一份策略文件。可只给一个，或每个座位各一个。",
            ),
            "NAME",
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option(
            "--games",
            Text(
                "Games for each count: 1000; 100 with search or a default bot.",
                "每种人数玩几局：默认 1000 局，用搜索或通用电脑玩家时 100 局。",
            ),
            "N",
        ),
    ] = None,
    seed: Annotated[
        int | None, Option("--seed", Text("The seed: 0 by default.", "随机种子，默认为 0。"), "N")
    ] = None,
    max_turns: Annotated[
        int | None,
        Option(
            "--max-turns",
            Text(
                "Cut a game off after so many picks: 2000 by default.",
                "一局最多做多少次选择，超过即中止。默认为 2000。",
            ),
            "N",
        ),
    ] = None,
    book: Annotated[
        bool,
        Option(
            "--book",
            Text(
                "Test what the book says of typical scores and balance.",
                "检验书中关于常见得分和平衡性的说法。",
            ),
        ),
    ] = False,
    record: FromOption = None,
    compare: Annotated[
        list[str] | None,
        Option(
            "--compare",
            Text(
                "A house-rule file, or `standard`, to set beside the rules in use. Repeatable.",
                "与当前规则并排比较的房规文件，或“标准”。可重复。",
            ),
            "FILE",
        ),
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            Text(
                "Compare values of one number, as in rounds=5..8 or goal=50,100.",
                "比较某个数值的不同取值，如 轮数=5..8 或 轮数=5,7。",
            ),
            "NAME=RANGE",
        ),
    ] = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.cli.side_by_side import show_side_by_side
    from mermaid_rules.cli.simulations import show_simulation
    from mermaid_rules.workbench import editions
    from mermaid_rules.workbench.sampled import settle
    from mermaid_rules.workbench.side_by_side import SideBySide, side_by_side
    from mermaid_rules.workbench.simulate import simulate, usual_games

    modes = {"--book": book, "--from": record is not None, "--compare": compare, "--vary": vary}
    if len(flags := [flag for flag, value in modes.items() if value]) > 1:
        raise BadInput(_ONLY_ONE.format(one=flags[0], other=flags[1]))
    if vary and len(vary) > 1:
        raise BadInput(_ONE_NUMBER)
    terms, out = read_terms(ruling, variant, house), None if json else Printer(lang)
    origin = read_origin(record, game, players, terms)
    rules = definition_of(game_meant(game, origin))
    edition = origin.edition if origin else rules.edition(terms)
    compared = editions.of_files(rules, terms, compare) if compare else []
    compared += editions.of_range(edition, vary[0]) if vary else []
    counts = _shared_counts(players, rules, compared) or read_counts(players, rules, edition)
    options = {"policies": policy, "games": games, "seed": seed, "max_turns": max_turns}
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    if book and (players or character or max_turns is not None):
        raise BadInput(_OWN_TABLES)
    seats = len(character or ()) or (len(policy) if policy and len(policy) > 1 else 0)
    if seats and players and counts != (seats,):
        raise BadInput(_OTHER_SEATS.format(n=seats))
    tables: Sequence[int | list[str]] = [character or seats] if seats else counts
    if origin:
        tables = [character or origin.players]
    with open_executor(workers, scheduler) as executor:
        given["executor"] = executor
        if book:
            with progress(_PLAYING, lang) as tell:
                findings = list(settle(edition, progress=tell, **given))
            _conclude(out, findings)
            return
        given.setdefault("games", usual_games(rules, policy or ["bot"]))
        for table in tables:
            with progress(_PLAYING, lang) as tell:
                found = (
                    side_by_side(compared, table, progress=tell, **given)
                    if compared
                    else simulate(edition, table, progress=tell, origin=origin, **given)
                )
            if out is None:
                emit(found.as_json())
            elif isinstance(found, SideBySide):
                show_side_by_side(out, found)
            else:
                show_simulation(out, found)


def _shared_counts(
    asked: list[int] | None, rules: "Definition[Any]", editions: Sequence["Named"]
) -> tuple[int, ...]:
    """The counts that `--players` selects, or else all that every edition allows."""
    allowed = []
    for name, edition in editions:
        try:
            allowed.append(set(read_counts(asked, rules, edition)))
        except BadInput as error:
            raise BadInput(COLON.join([name, error.message])) from None
    if allowed and not set.intersection(*allowed):
        raise BadInput(_NO_COUNT)
    return tuple(sorted(set.intersection(*allowed))) if allowed else ()


def _conclude(out: Printer | None, findings: list["Finding"]) -> None:
    from mermaid_rules.cli.simulations import show_finding, show_method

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
            show_method(out, shown := finding.simulation.method)
        show_finding(out, finding)
    if any(finding.verdict != finding.statement.expect for finding in findings):
        raise typer.Exit(FINDING)
