"""`mermaid-rules play`."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from mermaid_rules.cli import options
from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.output import FINDING, Printer, complain
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.toml import parse_toml, read_text
from mermaid_rules.workbench.naming import game_called, rule_cited

if TYPE_CHECKING:
    from mermaid_rules.verify.policies.policy import Policy

_USUAL_COUNT: Final = 3
_ONE_EACH: Final = Text(
    "--policy: give one for all the bots, or one for each; there are {n}",
    "--policy：应只给一个，或每个电脑玩家各一个；电脑玩家共 {n} 个",
)


@described(
    Text(
        "Play in the terminal: alone, in turns at one keyboard, or against bots.",
        "在终端里玩：单人、几个人轮流用一个键盘，或与电脑对战。",
    )
)
def command(
    game: options.OptionalGameOption = None,
    players: Annotated[
        int | None,
        Option(
            "--players", Text("How many seats, bots included.", "共几个座位，包括电脑玩家。"), "N"
        ),
    ] = None,
    character: Annotated[
        list[str] | None,
        Option(
            "--character",
            Text("Who sits at the next seat. Repeatable.", "下一个座位的角色。可重复。"),
            "NAME",
        ),
    ] = None,
    humans: Annotated[
        int,
        Option(
            "--humans",
            Text("How many seats, from A, are people's.", "从 A 座起，几个座位由真人来玩。"),
            "N",
        ),
    ] = 1,
    policy: Annotated[
        list[str] | None,
        Option(
            "--policy",
            Text(
                "bot (default), random, search[:EFFORT] or a strategy file. Give one for all, "
                "or one for each bot.",
                "电脑（默认）、随机、搜索[:力度]，或一份策略文件。可只给一个，"
                "或每个电脑玩家各一个。",
            ),
            "NAME",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            "--seed",
            Text("Fix the luck and the bots.", "随机种子：固定运气和电脑玩家的选择。"),
            "N",
        ),
    ] = None,
    resume: Annotated[
        str | None, Option("--resume", Text("Go on from a record.", "接着一份记录往下玩。"), "FILE")
    ] = None,
    save: Annotated[
        str | None, Option("--save", Text("Keep the record here.", "把对局记录存到这里。"), "FILE")
    ] = None,
    overwrite: Annotated[
        bool,
        Option(
            "--overwrite",
            Text("Let --save replace a file that exists.", "允许 --save 覆盖已有的文件。"),
        ),
    ] = False,
    force: Annotated[
        bool, Option("--force", Text("The same as --overwrite.", "与 --overwrite 相同。"))
    ] = False,
    ruling: options.RulingOption = None,
    variant: options.VariantOption = None,
    house: options.HouseOption = None,
    lang: options.LangOption = options.Lang.en,
) -> None:
    from mermaid_rules.cli.playing.match import Match
    from mermaid_rules.cli.playing.saving import Saver, check_target
    from mermaid_rules.cli.playing.session import Session

    terms = options.read_terms(ruling, variant, house)
    actions: tuple[Action, ...] = ()
    typed = None
    if resume is None:
        definition = definition_of(game or options.DEFAULT_GAME)
        start = _new(definition, terms, players, character, humans)
    elif players is not None or character:
        raise BadInput(Text("--resume: the record says who plays", "--resume：玩家以记录为准"))
    else:
        typed = read_text(resume)
        definition, start, actions = _resumed(parse_toml(typed, resume), game, terms, lang)
    Node(humans, path=("--humans",)).integer(0, len(start.scores()))
    bots = _bots(policy or ["bot"], definition.name, len(start.scores()) - humans)
    overwrite = overwrite or force
    if save is not None:
        with suppress(OSError, ValueError):
            overwrite = overwrite or (resume is not None and Path(save).samefile(resume))
        check_target(save, overwrite)
    match = Match(start, actions, humans, secrets.randbelow(10**9) if seed is None else seed, bots)
    saver = Saver(definition.spec.game, save, overwrite)
    raise typer.Exit(Session(definition, match, saver, Printer(lang), typed, policy or ()).run())


def _bots(names: list[str], game: str, count: int) -> list["Policy"]:
    from mermaid_rules.verify.policies.naming import read_policy

    if len(names) not in (1, count):
        raise BadInput(_ONE_EACH.format(n=count))
    policies = [read_policy(Node(name, path=("--policy",)), game) for name in names]
    return policies * (count // len(policies))


def _new(
    definition: Definition[Any],
    terms: Terms,
    count: int | None,
    characters: list[str] | None,
    humans: int,
) -> State:
    from mermaid_rules.workbench.simulate import role_of

    edition = definition.edition(terms)
    if characters:
        role_of(definition)  # It refuses a game that has none.
    if characters and count not in (None, len(characters)):
        raise BadInput(
            Text("--character: name one for each seat", "--character：每个座位须各选一个")
        )
    if count is None:
        allowed = definition.counts(edition)
        count = next((n for n in allowed if n >= max(humans, _USUAL_COUNT)), allowed[-1])
    return definition.start(characters or count, edition)  # type: ignore[no-any-return]


def _resumed(
    record: Node, game: str | None, terms: Terms, lang: str
) -> tuple[Definition[Any], State, tuple[Action, ...]]:
    from mermaid_rules.core.games import definition_for

    definition = definition_for(record)
    if game is not None and definition_of(game) is not definition:
        other = Text("this is a record of {game}", "这是{game}的记录")
        record.fail(other.format(game=game_called(definition.name)))
    replay = definition.referee(record, terms)
    for fault in replay.faults:
        wrong = Text(
            "{file}: {unit} {n}: {message} ({rule})",
            "{file}：第 {n} {unit}：{message}（{rule}）",
        ).format(
            file=record.source,
            unit=definition.unit,
            n=fault.round,
            message=fault.message,
            rule=rule_cited(replay.start.edition, fault.rule),
        )
        complain(wrong, lang)
    if replay.faults:
        raise typer.Exit(FINDING)
    return definition, replay.start, replay.actions
