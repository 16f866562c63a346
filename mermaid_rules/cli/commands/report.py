"""`report`: writes the editor's report."""

from pathlib import Path
from typing import Annotated

import typer

from mermaid_rules.cli.claims import (
    BudgetOption,
    ClaimArguments,
    ClaimGameOption,
    ClaimsOption,
    claims_at_hand,
)
from mermaid_rules.cli.compared import game_of
from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.options import (
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    RulingOption,
    VariantOption,
    read_counts,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, emit, progress, remark
from mermaid_rules.cli.saving import ForceOption, check_file, save
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import lookup, tidy
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET

Names = list[str] | None
_GAMES = 500


@described(
    Text(
        "Write one HTML file for the designer: what to fix, the worst first, with the evidence.",
        "为设计者写一份 HTML 报告：要改什么（从最严重的说起）及其依据。",
    )
)
def command(
    names: ClaimArguments = None,
    out: Annotated[
        str, Option("--out", Text("Where to write.", "写到哪里。"), "FILE")
    ] = "report.html",
    force: ForceOption = False,
    only: Annotated[
        Names,
        Option(
            "--only",
            Text(
                "verdicts, questions, changes, dead, repairs, numbers or edition. Repeatable.",
                "只要这一章：结论、问题、改动、不生效的规则、修复、数字或修订版。可重复。",
            ),
            "SECTION",
        ),
    ] = None,
    skip: Annotated[
        Names,
        Option(
            "--skip", Text("A section to leave out. Repeatable.", "不要这一章。可重复。"), "SECTION"
        ),
    ] = None,
    claims: ClaimsOption = None,
    everything: Annotated[
        bool,
        Option(
            "--all",
            Text(
                "Decide every shipped claim under every reading. Slow.",
                "按每种读法判定全部自带的断言。较慢。",
            ),
        ),
    ] = False,
    record: Annotated[
        Names,
        Option(
            "--record",
            Text("A record to repair. Repeatable.", "要修复的对局记录。可重复。"),
            "FILE",
        ),
    ] = None,
    repair: Annotated[
        Names,
        Option(
            "--repair",
            Text("A claim to make true. Repeatable.", "要使之成立的断言。可重复。"),
            "CLAIM",
        ),
    ] = None,
    refute: Annotated[
        Names,
        Option(
            "--refute",
            Text("A claim to make false. Repeatable.", "要使之不成立的断言。可重复。"),
            "CLAIM",
        ),
    ] = None,
    ranges: Annotated[
        Names,
        Option(
            "--range",
            Text("A number that repairs may change.", "修复时可以改动的数值及其范围。"),
            "KEY=LOW-HIGH",
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option(
            "--games",
            Text(
                "Games for each player count: 500 by default, or 100 with the default bot.",
                "每种人数玩几局：默认 500 局，用通用电脑玩家时 100 局。",
            ),
            "N",
        ),
    ] = None,
    setups: Annotated[
        int,
        Option(
            "--setups",
            Text("Solo set-ups to solve, for ratings.", "为拟定评级而求解的单人开局数。"),
            "N",
        ),
    ] = 0,
    seed: Annotated[
        int, Option("--seed", Text("The seed of the samples.", "抽样的随机种子。"), "N")
    ] = 0,
    game: ClaimGameOption = None,
    players: Annotated[
        list[int] | None,
        Option(
            "--players",
            Text(
                "A player count. Repeatable. By default, solo and the smallest party.",
                "玩家人数。可重复。默认为单人，以及多人中最少的人数。",
            ),
            "N",
        ),
    ] = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.core.ties import tie_break_warnings
    from mermaid_rules.formats.house import fixed_by
    from mermaid_rules.verify import checking, ledger
    from mermaid_rules.verify.policies.playout import MOST_SEED
    from mermaid_rules.workbench.editor import tools_of
    from mermaid_rules.workbench.repair.changes import read_ranges
    from mermaid_rules.workbench.report.brief import Brief, Desk
    from mermaid_rules.workbench.report.document import SECTIONS, called, report
    from mermaid_rules.workbench.report.markup import Html
    from mermaid_rules.workbench.rewording import wording_warnings
    from mermaid_rules.workbench.simulate import usual_games

    check_file(out, force)
    chosen = _sections(only, skip, {name: called(name) for name in SECTIONS})
    own = claims_at_hand(claims, game, False) if claims else ()
    rules = definition_of(own[0].game) if own else game_of((), game, house)
    known, terms = claims_at_hand(claims, rules.spec.game, True), read_terms(ruling, variant, house)
    edition, filed = rules.edition(terms), rules.house(house) if house else None
    sample = min(_GAMES, usual_games(rules)) if games is None else games
    brief = Brief(
        definition=rules,
        terms=terms,
        edition=edition,
        settled=fixed_by(terms, rules.standard()),
        notes=filed.notes if filed else {},
        house=filed,
        files=tuple(filter(None, (house, claims))),
        claims=ledger.select(names, known) if names else known if everything else own or known,
        known=known,
        is_ledger=rules.is_shipped and not names and (everything or not own),
        thorough=everything,
        players=read_counts(players, rules, edition) if players else (),
        records=tuple(map(load_toml, record or ())),
        to_prove=ledger.select(repair or [], known),
        to_refute=ledger.select(refute or [], known),
        ranges=tuple(read_ranges(ranges, edition.numbers)) if ranges else None,
        seed=Node(seed, path=("--seed",)).integer(0, MOST_SEED),
        games=Node(sample, path=("--games",)).integer(1, 10**7),
        setups=Node(setups, path=("--setups",)).integer(0, 10**4),
        budget=budget,
    )
    checking.plan(brief.claims, terms, brief.selection, budget)  # It refuses what is left.
    for each in brief.records:
        each.game([rules.spec.game])
        rules.referee(each, terms)
    _refuse_unused("repairs" in chosen, record=record, repair=repair, refute=refute, range=ranges)
    if setups:
        tools_of(rules).require_solver()
    _refuse_unused("numbers" in chosen and 1 in brief.counts, setups=setups)

    warnings = wording_warnings(rules, filed, edition)
    for warning in (*warnings.values(), *tie_break_warnings(edition.numbers)):
        remark(warning, lang)
    printer = Printer(lang)
    with open_executor(workers, scheduler) as executor:
        desk = Desk(Html(printer.language), executor, lambda label: progress(label, lang))
        made = report(brief, desk, chosen)
    if not save({Path(out): made.html}, force, lang):
        raise typer.Exit(UNREADABLE)
    if json:
        facts = {"file": out, "game": rules.spec.game, "language": printer.language}
        ranked, mended = ([f.as_json(printer.language) for f in part] for part in made.ranking)
        sections = {"sections": made.sections, "findings": made.findings}
        emit({**facts, **sections, "ranked": ranked, "mended": mended})
    else:
        wrote = Text("Wrote {path}, with {sections}.", "已写入 {path}，包含：{sections}。")
        printer.say(wrote.format(path=out, sections=COMMA.join(map(called, made.sections))))
        for why in made.absent if only else ():
            printer.say(why)
        if made.findings:
            look = Text(
                "Unknown, unexpected or changed: see {it}.",
                "有未知、不合预期或被改变之处：见“{it}”。",
            )
            printer.say(look.format(it=COMMA.join(map(called, made.findings))))
    raise typer.Exit(FINDING if made.findings else 0)


def _sections(only: Names, skip: Names, known: dict[str, Text]) -> set[str]:
    spellings = {word: name for name, called in known.items() for word in (name, called.zh)}

    def read(written: Names) -> set[str]:
        words = (w for text in written or () for w in tidy(text).replace("、", ",").split(","))
        return {lookup(word.strip(), Text("section", "章节"), spellings) for word in words}

    if "edition" in read(skip):
        raise BadInput(
            Text("--skip edition: every report ends with it", "--skip 修订版：报告总是以它结尾")
        )
    return (read(only) or set(known)) - read(skip)


def _refuse_unused(used: bool, **options: object) -> None:
    for name, given in options.items():
        if given and not used:
            unused = Text(
                "--{name} is for a part that this report leaves out",
                "--{name} 用于本报告未包含的部分",
            )
            raise BadInput(unused.format(name=name))
