"""`repair`: the smallest change that makes a record legal, or claims true."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mermaid_rules.cli.claims import BudgetOption, ClaimGameOption, ClaimsOption, claims_at_hand
from mermaid_rules.cli.comments import Commented
from mermaid_rules.cli.help import Argument, Option, described
from mermaid_rules.cli.options import (
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    PlayersOption,
    RulingOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, emit, progress, remark
from mermaid_rules.cli.saving import ForceOption, check_file, save
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.formats.toml import comments, parse_toml, read_text
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET

if TYPE_CHECKING:
    from mermaid_rules.verify import Claim

_SEARCHING = Text("Searching", "正在搜索")
_WROTE = Text("Wrote {path}.", "已写入 {path}。")
_NOTHING_TO_WRITE = Text("There is nothing to write to {path}.", "没有可写入 {path} 的内容。")
_WHAT = Text("name one record, or some claims", "请指定一份记录，或若干断言")


@described(
    Text(
        "Find the smallest change that makes a record legal, or claims true.",
        "找出使记录合法或使断言成立的最小改动。",
    )
)
def command(
    targets: Annotated[
        list[str] | None,
        Argument(
            Text(
                "A record to make legal, or the ids of claims to make true.",
                "要使之合法的记录，或要使之成立的断言的名称。",
            ),
            "[RECORD | CLAIM...]",
        ),
    ] = None,
    refute: Annotated[
        list[str] | None,
        Option(
            "--refute",
            Text("A claim to make false. Repeatable.", "要使之不成立的断言。可重复。"),
            "CLAIM",
        ),
    ] = None,
    claims: ClaimsOption = None,
    ranges: Annotated[
        list[str] | None,
        Option(
            "--range",
            Text(
                "A number that may change, in place of the default ones. Repeatable.",
                "可以改动的数值及其范围，用来代替默认的那些。可重复。",
            ),
            "KEY=LOW-HIGH",
        ),
    ] = None,
    steps: Annotated[
        int | None,
        Option(
            "--steps",
            Text(
                "For claims: how far numbers may move in all; 0 for rulings only. [default: 6]",
                "用于断言：各数值合计最多改动多少；0 表示只改裁定。（默认：6）",
            ),
            "N",
        ),
    ] = None,
    changes: Annotated[
        int | None,
        Option(
            "--changes",
            Text(
                "For a record: how many rulings, variants and numbers may change. [default: 2]",
                "用于记录：最多改动几项裁定、变体和数值。（默认：2）",
            ),
            "N",
        ),
    ] = None,
    effort: Annotated[
        int | None,
        Option(
            "--effort",
            Text(
                "For a record: thousands of engine steps to prove the fewest moves. [default: "
                "3000]",
                "用于记录：为证明改动最少，最多试走几千步。（默认：3000）",
            ),
            "N",
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(
            "--out",
            Text("Write the record, or the house rules, here.", "把修复后的记录或房规写到这里。"),
            "FILE",
        ),
    ] = None,
    force: ForceOption = False,
    game: ClaimGameOption = None,
    players: PlayersOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.workbench.house_file import house_file
    from mermaid_rules.workbench.repair import wording
    from mermaid_rules.workbench.repair.as_json import claims_json, record_json
    from mermaid_rules.workbench.repair.changes import read_ranges
    from mermaid_rules.workbench.repair.claims import DEFAULT_STEPS, repair_claims
    from mermaid_rules.workbench.repair.edits import DEFAULT_EFFORT
    from mermaid_rules.workbench.repair.records import repair_record
    from mermaid_rules.workbench.repair.terms import DEFAULT_CHANGES

    names, terms = targets or [], read_terms(ruling, variant, house)
    if out is not None:
        check_file(out, force)
    if claims is None and any(map(_is_file_name, names)):
        if names[1:]:
            raise BadInput(_WHAT)
        misfits = {"--refute": refute, "--players": players, "--steps": steps}
        _refuse(misfits, Text("a record", "记录"))
        typed = read_text(names[0])
        document = parse_toml(typed, names[0])
        if game is not None:
            document.game([definition_of(game).spec.game])
        numbers = definition_for(document).referee(document, terms).start.edition.numbers
        within = read_ranges(ranges, numbers) if ranges else None
        most = _number(changes, "--changes", DEFAULT_CHANGES, 1, 4)
        work = 1000 * _number(effort, "--effort", DEFAULT_EFFORT // 1000, 0, 10**9)
        with open_executor(workers, scheduler) as pool, progress(_SEARCHING, lang) as report:
            mended = repair_record(
                document,
                terms,
                ranges=within,
                most=most,
                effort=work,
                executor=pool,
                progress=report,
            )
        line, lines = record_json(mended, lang.value), wording.record_lines(mended)
        commented, finding = Commented(definition_for(document), typed), mended.is_finding
        text = mended.moves.record if mended.moves else None
        text = text and commented.rewritten(text)
    else:
        _refuse({"--changes": changes, "--effort": effort}, Text("claims", "断言"))
        proved, refuted = _chosen(names, refute or [], claims, game)
        rules = definition_of((proved or refuted)[0].game)
        within = read_ranges(ranges, rules.edition(terms).numbers) if ranges else None
        most = _number(steps, "--steps", DEFAULT_STEPS, 0, 99)
        with open_executor(workers, scheduler) as pool, progress(_SEARCHING, lang) as report:
            repair = repair_claims(
                proved,
                refuted,
                terms,
                players=players,
                ranges=within,
                steps=most,
                budget=budget,
                executor=pool,
                progress=report,
            )
        line, lines = claims_json(repair), wording.claim_lines(repair)
        filed = rules.house(house) if house else None
        notes = filed.notes if filed else None
        remarks = "".join(f"{each}\n" for each in comments(read_text(house))) if house else ""
        text = remarks + house_file(repair.edition, repair.settled, notes, filed, lang.value)
        text, finding = text if repair.is_verified else None, repair.is_finding
    saved = out is None or text is None or save({Path(out): text}, force, lang)
    if json:
        emit(line)
    else:
        _show(Printer(lang), lines)
    if not saved:
        raise typer.Exit(UNREADABLE)
    if out is not None:
        remark((_NOTHING_TO_WRITE if text is None else _WROTE).format(path=out), lang)
    raise typer.Exit(FINDING if finding else 0)


def _is_file_name(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name or os.path.isfile(name)  # noqa: PTH113


def _refuse(options: Mapping[str, object], kind: Text) -> None:
    for option, given in options.items():
        if given not in (None, []):
            misfit = Text("{option} does not apply to {kind}", "{option} 不适用于{kind}")
            raise BadInput(misfit.format(option=option, kind=kind))


def _number(given: int | None, option: str, default: int, least: int, most: int) -> int:
    return default if given is None else Node(given, path=(option,)).integer(least, most)


def _chosen(
    names: list[str], refute: list[str], file: str | None, game: str | None
) -> tuple[list["Claim"], list["Claim"]]:
    """The claims to make true, by default all of a file's, and those to make false."""
    from mermaid_rules.verify import ledger

    if not (names or refute or file):
        raise BadInput(_WHAT)
    known = claims_at_hand(file, game, shipped_too=True)
    refuted = list(ledger.select(refute, known))
    if names or not file:
        return list(ledger.select(names, known)), refuted
    own = claims_at_hand(file, game, shipped_too=False)
    return [claim for claim in own if claim not in refuted], refuted


def _show(printer: Printer, lines: Iterable[tuple[int, Text]]) -> None:
    for number, (depth, words) in enumerate(lines):
        if number and not depth:
            printer.say()
        printer.say(words, None if depth else "bold", indent=2 * depth)
