"""`replay`: referees game records."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mermaid_rules.cli.help import Argument, Option, described
from mermaid_rules.cli.options import (
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    RulingOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, complain, emit, remark
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.state import State, letter
from mermaid_rules.core.text import COMMA, SEMICOLON, Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.state import Played
from mermaid_rules.formats.records import Fault, Replay, Scene
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.workbench.naming import rule_cited

if TYPE_CHECKING:
    from mermaid_rules.workbench.readings.legality import Legality


@described(
    Text(
        "Referee game records: tell each game, and list its illegal moves.",
        "为对局记录当裁判：讲述每一局，并列出其中的违规之处。",
    )
)
def command(
    files: Annotated[list[str], Argument(Text("Game records.", "对局记录。"), "FILE...")],
    game: Annotated[
        str | None,
        Option(
            "--game",
            Text(
                "Refuse records of any other game. A folder is loaded.",
                "只接受这款游戏的记录。若是文件夹，则载入其中的游戏。",
            ),
            "NAME",
        ),
    ] = None,
    readings: Annotated[
        bool,
        Option(
            "--readings",
            Text(
                "Say under which readings each is legal, and who wins.",
                "说明每份记录在哪些读法下合法，以及谁获胜。",
            ),
        ),
    ] = False,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    terms = read_terms(ruling, variant, house)
    games = None if game is None else [definition_of(game).spec.game]
    language: Language = "zh" if lang == Lang.zh else "en"
    printer = None if json else Printer(language)
    status = 0
    for file in files:
        try:
            record = load_toml(file)
            record.game(games)
            definition = definition_for(record)
            replay = definition.referee(record, terms)
        except BadInput as error:
            status = UNREADABLE
            if printer:
                complain(error.message, language)
            else:
                emit({"file": file, "error": error.message[language]})
            continue
        if replay.faults:
            status = max(status, FINDING)
        if printer:
            _tell(printer, definition, file, replay)
            _conclude(printer, definition, file, replay, house)
            if readings:
                _tell_readings(printer, record, terms)
        else:
            more = {"readings": _legality(record, terms).as_json()} if readings else {}
            emit({"file": file, **_verdict(definition, replay, language), **more})
    raise typer.Exit(status)


def _legality(record: Node, terms: Terms) -> "Legality":
    from mermaid_rules.workbench.readings.legality import legality

    return legality(record, terms)


def _tell_readings(printer: Printer, record: Node, terms: Terms) -> None:
    from mermaid_rules.workbench.readings import wording

    for line in wording.legality(_legality(record, terms), definition_for(record).spec):
        printer.say(line)
    printer.say()


def _verdict(
    definition: Definition[Any], replay: Replay[Any], language: Language
) -> dict[str, Any]:
    faults = [fault.as_json(language) for fault in replay.faults]
    if faults:
        return {"legal": False, "faults": faults}
    return {"legal": True, **definition.summary(replay.scenes[-1].state)}


def _tell(printer: Printer, definition: Definition[Any], file: str, replay: Replay[Any]) -> None:
    """The game, with its faults in their places. The first table tells the set-up by itself."""
    printer.verbatim(file, "bold underline")
    if Played in definition.closing:
        _draw(printer, definition, replay.scenes[0].state)
        printer.say()
        _tell_steps(printer, definition, replay)
        if len(replay.scenes) > 1:
            _draw(printer, definition, replay.scenes[-1].state)
    else:
        _tell_rounds(printer, definition, replay)
    printer.say()


def _tell_rounds(printer: Printer, definition: Definition[Any], replay: Replay[Any]) -> None:
    """Each round under a heading, with the table that it leaves."""
    before = replay.start
    for number, scene in enumerate(replay.scenes):
        if number:
            printer.say()
            printer.say(definition.scene_name(number), "bold")
        for sentence, style in _sentences(definition, scene):
            printer.say(sentence, style, indent=2)
        if scene.state is before:
            printer.say(Text("Play cannot go on.", "对局无法继续。"), indent=2)
        else:
            _draw(printer, definition, scene.state)
        before = scene.state


def _tell_steps(printer: Printer, definition: Definition[Any], replay: Replay[Any]) -> None:
    """Where every step is a round: a numbered line for each, and the scores when they change."""
    digits = len(str(len(replay.scenes) - 1))
    for number, (before, scene) in enumerate(pairwise(replay.scenes), 1):
        lines = list(_sentences(definition, scene))
        if (scores := scene.state.scores()) != before.state.scores():
            each = COMMA.join(f"{letter(seat)} {score}" for seat, score in enumerate(scores))
            lines.append((Text("Scores: {each}", "得分：{each}").format(each=each), "bold"))
        for index, (sentence, style) in enumerate(lines):
            margin = ("" if index else str(number)).rjust(digits)
            printer.say(Text("  ", "  ").join([margin, sentence]), style, indent=2)


def _sentences(definition: Definition[Any], scene: Scene[Any]) -> Iterator[tuple[Text, str | None]]:
    """What happened in a scene, each sentence with its style."""
    for event in scene.events:
        if isinstance(event, Fault):
            yield Text("! Fault: {why}.", "! 违规：{why}。").format(why=event.message), "red"
        elif definition.is_told(event):
            yield definition.sentence(event, scene.state.edition), None


def _draw(printer: Printer, definition: Definition[Any], state: State) -> None:
    printer.say()
    printer.verbatim(definition.draw(state, printer.language), indent=2)


def _conclude(
    printer: Printer, definition: Definition[Any], file: str, replay: Replay[Any], house: str | None
) -> None:
    faults = replay.faults
    if faults:
        verdict = Text("{file}: {n} fault{s}", "{file}：{n} 处违规")
    elif replay.scenes[-1].state.is_stuck:
        verdict = Text("{file}: legal, but the game is stuck", "{file}：合法，但游戏已卡死")
    elif replay.scenes[-1].state.is_over:
        verdict = Text("{file}: legal, and played to the end", "{file}：合法，已终局")
    else:
        verdict = Text("{file}: legal so far; the game is not over", "{file}：至此合法，尚未终局")
    told = verdict.format(file=file, n=len(faults), s="" if len(faults) == 1 else "s")
    printer.say(told, "bold red" if faults else "bold green")
    citations = _citations(definition, replay, house, printer.language) if faults else {}
    for fault in faults:
        where = definition.scene_name(fault.round)
        if fault.seat is not None:
            seat = Text("{where}, seat {seat}", "{where}，{seat} 座")
            where = seat.format(where=where, seat=letter(fault.seat))
        line = Text("{where}: {why}.", "{where}：{why}。").format(where=where, why=fault.message)
        printer.say(line, indent=2)
        citation = citations[fault.rule]
        rule = rule_cited(replay.start.edition, fault.rule)
        printer.say(SEMICOLON.join([rule, citation]), "dim", indent=4)
    printer.say()


def _citations(
    definition: Definition[Any], replay: Replay[Any], house: str | None, language: Language
) -> dict[str, Text]:
    """Where the book has each broken rule; or, if it has not, the rule itself."""
    from mermaid_rules.workbench.rewording import wording_warnings

    edition = replay.start.edition
    filed = definition.house(house, edition) if house else None
    rules = definition.rulebook(edition, filed.wording if filed else None)
    warnings, citations = wording_warnings(definition, filed, edition), {}
    for name in dict.fromkeys(fault.rule for fault in replay.faults):
        rule, says = rules[name].rule, rules[name].says
        if rule.source and not rules[name].is_reworded:
            citations[name] = definition.spec.cite(rule.source)
            continue
        citations[name] = says if says.en else rule.title
        if name in warnings:
            remark(warnings[name], language)
    return citations
