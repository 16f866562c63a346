"""`dead`: which rules never take effect."""

import re
from pathlib import Path
from typing import Annotated

import typer

from mermaid_rules.cli.claims import BudgetOption
from mermaid_rules.cli.help import Option, described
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
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, emit, progress, remark
from mermaid_rules.cli.saving import ForceOption, check_folder, in_language, save
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.formats.records import opening
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET

_HEADINGS = {
    "dead": Text("Never take effect, with proof", "已证明从不生效"),
    "some": Text("Take effect only with some player counts", "只在部分人数下生效"),
    "open": Text(
        "Not seen to take effect, and not proved never to", "既未证明不生效，也未见到生效"
    ),
    "live": Text("Take effect, each in a replayed game", "会生效，各有重放过的对局为证"),
}


@described(Text("Find the rules that never take effect.", "找出从不生效的规则。"))
def command(
    game: GameOption = DEFAULT_GAME,
    players: PlayersOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    everything: Annotated[
        bool,
        Option("--all", Text("List the rules that do take effect too.", "会生效的规则也列出来。")),
    ] = False,
    witnesses: Annotated[
        str | None,
        Option(
            "--witnesses",
            Text(
                "Write a record for each rule that takes effect.",
                "为每条会生效的规则写一份对局记录。",
            ),
            "DIR",
        ),
    ] = None,
    force: ForceOption = False,
    budget: BudgetOption = DEFAULT_BUDGET,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.verify import wording
    from mermaid_rules.workbench import dead

    rules, terms = definition_of(game), read_terms(ruling, variant, house)
    edition = rules.edition(terms)
    counts = read_counts(players, rules, edition)
    if witnesses:
        ids = map(re.escape, edition.numbers.rule_ids)
        names = (rf"{rule}(\.\d+)?-{n}\.toml" for rule in ids for n in counts)
        check_folder(witnesses, force, names, opening(rules.spec.game, lang))
    with (
        open_executor(workers, scheduler, len(counts)) as executor,
        progress(Text("Trying each player count", "正在逐个人数检查"), lang) as report,
    ):
        lives = dead.dead_rules(game, terms, counts, budget, executor, report, bool(witnesses))
    files = {
        Path(witnesses, f"{life.id}-{life.players}.toml"): life.witness
        for life in lives
        if witnesses and life.witness
    }
    saved = save(in_language(files, lang), force, lang)
    for life in lives:
        if json:
            emit(life.as_json() | ({"caveat": edition.caveat.en} if edition.caveat else {}))
    unjudged = dead.unjudged(edition.numbers)
    if json and unjudged:
        remark(unjudged, lang)
    if not json:
        printer = Printer(lang)
        scope = Text("For {counts}, under {terms}.", "{counts}，按{terms}。")
        printer.say(
            scope.format(counts=wording.counts(counts), terms=wording.terms(edition, spelled=True))
        )
        if edition.caveat:
            printer.say(edition.caveat)
        groups = dead.sections(lives)
        for section, heading in _HEADINGS.items():
            if groups[section] and (everything or section != "live"):
                printer.say()
                printer.say(heading, "bold")
                for group in groups[section]:
                    printer.say(dead.line(group), indent=2)
                    for why in dict.fromkeys(life.remark for life in group if life.remark):
                        printer.say(why, "dim", indent=4)
        printer.say()
        if idle := [Text(life.id, life.title.zh) for life, *_ in groups["not_in_force"]]:
            printer.say(
                Text("Not in force: {ids}.", "不适用：{ids}。").format(ids=COMMA.join(idle))
            )
        if unjudged:
            printer.say(unjudged)
        printer.say(dead.summary(lives), "bold")
    if not saved:
        raise typer.Exit(UNREADABLE)
    raise typer.Exit(FINDING if any(life.status == "unknown" for life in lives) else 0)
