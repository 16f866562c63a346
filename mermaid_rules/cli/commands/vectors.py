"""`mermaid-rules vectors`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from mermaid_rules.cli import options
from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, emit
from mermaid_rules.cli.saving import ForceOption, check_file, save
from mermaid_rules.core.choices import setting
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.settings import edition_rule_name
from mermaid_rules.core.text import COLON, COMMA, Text
from mermaid_rules.formats.files import cause


class Extra(StrEnum):
    events = "events"
    view = "view"


_EXTRAS = (Text("events", "事件"), Text("view", "视图"))


@described(
    Text(
        "Write conformance vectors for a port of the engine, or check a port's answers.",
        "为引擎的移植版生成一致性测试向量，或核对移植版的答案。",
    )
)
def command(
    check: Annotated[
        str | None,
        Option(
            "--check",
            Text("Judge a port's output; - reads stdin.", "核对移植版的输出；写 - 则读标准输入。"),
            "FILE",
        ),
    ] = None,
    skip: Annotated[
        list[Extra] | None,
        Option(
            "--skip",
            Text(
                "With --check: what the port does not give. Repeatable.",
                "与 --check 同用：移植版不提供的部分。可重复。",
            ),
            choices=_EXTRAS,
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option("--out", Text("Write here, not to stdout.", "写到这里，而不是标准输出。"), "FILE"),
    ] = None,
    force: ForceOption = False,
    questions: Annotated[
        bool,
        Option(
            "--questions",
            Text("Leave out the answers: this is a port's input.", "不含答案，即移植版的输入。"),
        ),
    ] = False,
    seed: Annotated[
        int, Option("--seed", Text("Which vectors.", "随机种子：决定生成哪些向量。"), "N")
    ] = 0,
    games: Annotated[
        int,
        Option(
            "--games",
            Text("Whole games to include, up to 100.", "包含几局完整的对局，最多 100 局。"),
            "N",
            min=0,
            max=100,
        ),
    ] = 3,
    one_edition: Annotated[
        bool,
        Option(
            "--one-edition",
            Text(
                "Vary no ruling, variant or number of the game.",
                "不变换游戏的任何裁定、变体或数值。",
            ),
        ),
    ] = False,
    game: options.GameOption = options.DEFAULT_GAME,
    players: options.PlayersOption = None,
    ruling: options.RulingOption = None,
    variant: options.VariantOption = None,
    house: options.HouseOption = None,
    lang: options.LangOption = options.Lang.en,
    as_json: options.JsonOption = False,
) -> None:
    if check is not None:
        if out or questions or one_edition or players or ruling or variant or house:
            alone = Text(
                "--check takes all its terms from the file, and writes nothing",
                "--check 的一切条件都取自文件，且不写文件",
            )
            raise BadInput(alone)
        _check(check, [extra.value for extra in skip or ()], Printer(lang), as_json)
        return
    from mermaid_rules.data.documents import head, wire_of
    from mermaid_rules.formats.house import fixed_by
    from mermaid_rules.workbench.vectors.cover import Scope
    from mermaid_rules.workbench.vectors.suite import suite

    definition, terms = definition_of(game), options.read_terms(ruling, variant, house)
    base = definition.edition(terms)
    fixed = fixed_by(terms, definition.standard())
    scope = Scope(
        definition,
        base,
        options.read_counts(players, definition, base),
        rulings=tuple(
            name for name in definition.spec.rulings if name not in fixed and not one_edition
        ),
        variants=() if one_edition else definition.spec.ids("variant"),
        houses=() if one_edition or house else wire_of(game).rare_houses,
    )
    if out is not None:
        check_file(out, force, _compact(head(wire_of(game)) | {"seed": seed})[:-1] + ",")
    free = not (one_edition or players or ruling or variant or house)
    lines = suite(scope, seed, games, free=free, answers=not questions)
    text = "".join(_compact(line) + "\n" for line in lines)
    if out is None:
        sys.stdout.write(text)
    elif save({Path(out): text}, force, lang):
        _written(out, lines[0], Printer(lang), as_json)
    else:
        raise typer.Exit(UNREADABLE)
    if uncovered := lines[0]["uncovered"]:
        missed = Text("No vector covers {goals}.", "没有向量覆盖：{goals}。")
        print(
            Printer(lang).words(
                missed.format(goals=COMMA.join(_goal(base, each) for each in uncovered))
            ),
            file=sys.stderr,
        )
        # An author's rule may be one that no step can show, such as a rule of the set-up.
        raise typer.Exit(FINDING if free and definition.is_shipped else 0)


def _goal(edition: Edition[Any, Any], goal: str) -> Text:
    """A rule, or a ruling with an option."""
    ruling, equals, option = goal.partition("=")
    if equals:
        return setting(edition.numbers.spec, ruling, option)
    return edition_rule_name(edition.numbers, goal)


def _compact(line: dict[str, object]) -> str:
    return json.dumps(line, separators=(",", ":"))


def _written(out: str, header: dict[str, object], printer: Printer, as_json: bool) -> None:
    if as_json:
        emit({"file": out, **header})
    else:
        done = Text("{file}: {n} vectors written.", "{file}：已写入 {n} 条向量。")
        printer.say(done.format(file=out, n=header["vectors"]))


def _check(file: str, skipped: list[str], printer: Printer, as_json: bool) -> None:
    from mermaid_rules.workbench.vectors.check import check

    try:
        with Node(None, file).blamed():
            verdict = check(_content(file), skipped)
    except BadInput as error:
        if as_json:
            emit({"file": file, "error": printer.words(error.message)})
        raise
    report: dict[str, object] = {"file": file, "vectors": verdict.vectors, "passed": verdict.passed}
    if verdict.finding is None:
        if as_json:
            emit(report | {"difference": None})
        else:
            agree = Text("{file}: all {n} vectors agree.", "{file}：{n} 条向量全部一致。")
            printer.say(agree.format(file=file, n=verdict.vectors))
        return
    line, vector, action, (at, rule, message) = verdict.finding
    if as_json:
        where = {"line": line, "id": vector, "action": action, "at": at or None, "rule": rule}
        emit(report | {"difference": where | {"message": printer.words(message)}})
    elif line is None:
        printer.say(COLON.join([file, message]))
    else:
        place = Text("{file}: line {line}, vector {id}", "{file}：第 {line} 行，向量 {id}")
        printer.say(
            COMMA.join(filter(None, [place.format(file=file, line=line, id=vector), action]))
        )
        printer.say(COLON.join([at, message]), indent=2)
        if rule:
            printer.say(Text("rule {rule}", "规则 {rule}").format(rule=rule), indent=2)
    raise typer.Exit(FINDING)


def _content(file: str) -> bytes:
    from mermaid_rules.workbench.vectors.check import content_of

    try:
        if file == "-":
            return content_of(sys.stdin.buffer) if sys.stdin else b""
        with Path(file).open("rb") as stream:
            return content_of(stream)
    except BadInput:
        raise
    except (OSError, ValueError) as error:
        unread = Text("cannot be read: {why}", "无法读取：{why}")
        raise BadInput(unread.format(why=cause(error))) from None
