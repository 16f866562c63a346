"""`solve`: the best move from a position, and solo ratings across set-ups."""

from typing import Annotated, Any

import typer

from mermaid_rules.cli.help import Argument, Option, described
from mermaid_rules.cli.options import (
    DEFAULT_GAME,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    OptionalGameOption,
    RulingOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, complain, emit
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.text import Language, Text
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.game import Game
from mermaid_rules.workbench.editor import SolveOptions, tools_of


@described(
    Text(
        "Find the best move in a position, exactly or by estimate; or sample solo ratings.",
        "求某个局面下的最佳走法，可精确求解或估计；也可抽样拟定单人评级。",
    )
)
def command(
    record: Annotated[
        str | None,
        Argument(
            Text(
                "A game so far. Without one, a game is begun.", "进行到一半的对局。不给则新开一局。"
            ),
            "[RECORD]",
        ),
    ] = None,
    then: Annotated[
        list[str] | None,
        Option(
            "--then",
            Text(
                "Steps after the record, such as a roll. Repeatable.",
                "记录之后的步骤，如一次掷骰。可重复。",
            ),
            "STEPS",
        ),
    ] = None,
    seat: Annotated[
        str | None,
        Option(
            "--seat",
            Text(
                "Whose move: by default the next to pick.", "为哪个座位求解。默认为下一个做选择的。"
            ),
            "LETTER",
        ),
    ] = None,
    aim: Annotated[
        str | None,
        Option(
            "--aim",
            Text(
                "What to play for, or score. By default, to win.",
                "以什么为目标：一个条件，或“得分”。默认为获胜。",
            ),
            "EXPRESSION",
        ),
    ] = None,
    others: Annotated[
        str | None,
        Option(
            "--others",
            Text(
                "hostile (the default), helpful or a policy.",
                "其他玩家怎么玩：敌对（默认）、配合，或某种策略。",
            ),
            "NAME",
        ),
    ] = None,
    effort: Annotated[
        int | None,
        Option(
            "--effort",
            Text("Only estimate, from so many trial games.", "只作估计，试玩这么多局。"),
            "N",
        ),
    ] = None,
    tide: Annotated[
        str | None,
        Option(
            "--tide", Text("The tide card that has just been flipped.", "刚翻开的潮汐卡。"), "NAME"
        ),
    ] = None,
    refill: Annotated[
        list[int] | None,
        Option(
            "--refill",
            Text("A card that it drew. Repeatable.", "这张潮汐卡补出的一张牌。可重复。"),
            "VALUE",
        ),
    ] = None,
    character: Annotated[
        str | None,
        Option("--character", Text("Who plays a dealt set-up.", "随机开局所用的角色。"), "NAME"),
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            "--seed",
            Text("The deal, or the trial games: 0 by default.", "开局或试玩的随机种子，默认为 0。"),
            "N",
        ),
    ] = None,
    setups: Annotated[
        int | None,
        Option(
            "--setups",
            Text("Solve so many deals, and propose ratings.", "求解这么多个开局，并拟定评级。"),
            "N",
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option(
            "--games",
            Text("Games on each of them: 200 by default.", "每个开局玩几局，默认为 200。"),
            "N",
        ),
    ] = None,
    limit: Annotated[
        int | None,
        Option(
            "--limit",
            Text(
                "Positions to search: up to 1 million, or 50 million for solo points.",
                "最多搜索多少个局面：默认一百万，求单人得分时五千万。",
            ),
            "N",
        ),
    ] = None,
    memory: Annotated[
        int | None,
        Option(
            "--memory",
            Text("What the search may hold: 512 by default.", "搜索时最多可用的内存，默认为 512。"),
            "MB",
        ),
    ] = None,
    game: OptionalGameOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.cli.best_moves import Asked, continued, show_exact
    from mermaid_rules.cli.tried_moves import show_estimate
    from mermaid_rules.verify.origin import Origin

    terms, asked = read_terms(ruling, variant, house), Asked(seat, aim, others, limit, memory)
    own = SolveOptions(
        tide=tide,
        refill=refill,
        character=character,
        seed=seed,
        setups=setups,
        games=games,
        limit=limit,
        workers=workers,
        scheduler=scheduler,
    )
    if record is not None:
        unused = {
            "character": character,
            "seed": seed if effort is None else None,
            "setups": setups,
        }
        _refuse(Text("with a record", "给出记录时"), **unused)
    if setups is not None:
        of_a_move = asked._replace(limit=None)._asdict() | {"then": then, "effort": effort}
        _refuse(Text("with --setups", "使用 --setups 时"), tide=tide, refill=refill, **of_a_move)
        tools_of(definition_of(game or DEFAULT_GAME)).rate(own, terms, lang.value, json)
        return
    _refuse(Text("without --setups", "未使用 --setups 时"), games=games, scheduler=scheduler)
    if tide is None:
        _refuse(Text("without --tide", "未使用 --tide 时"), refill=refill)
    if effort is not None:
        _refuse(Text("with --effort", "使用 --effort 时"), limit=limit, memory=memory)
    played = None if record is None else _recorded(record, game, terms, lang.value, json)
    tools = tools_of(definition_of(played.start.game if played else game or DEFAULT_GAME))
    if played is None:
        played = tools.begun(own, terms)
        if not played.actions and effort is None:
            _refuse(Text("without --effort", "未使用 --effort 时"), seed=seed)
    for flag, step in [*tools.steps(own), *[("--then", steps) for steps in then or ()]]:
        played = continued(played, flag, step)
    origin = Origin(played, record or "")
    is_plain = (seat, aim, others, memory) == (None,) * 4
    if effort is not None:
        show_estimate(origin, asked, effort, seed or 0, lang.value, json)
    elif not (is_plain and tools.solve_solo(played.state, own, lang.value, json)):
        show_exact(origin, asked, lang.value, json)


def _refuse(when: Text, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            unused = Text("--{name} has no meaning {when}", "{when}不能用 --{name}")
            raise BadInput(unused.format(name=name, when=when))


def _recorded(file: str, game: str | None, terms: Terms, lang: Language, json: bool) -> Game[Any]:
    """A record's game. A fault in it is a finding."""
    record = load_toml(file)
    if game is not None:
        record.game([definition_of(game).name])
    replay = definition_for(record).referee(record, terms)
    for fault in replay.faults:
        wrong = Text(
            "{file}: round {n}: {why}. `replay` lists every fault.",
            "{file}：第 {n} 轮：{why}。mermaid-rules replay 可列出全部违规。",
        )
        complain(wrong.format(file=file, n=fault.round, why=fault.message), lang)
        if json:
            emit({"file": file, "legal": False})
        raise typer.Exit(FINDING)
    return Game(replay.start, replay.actions)
