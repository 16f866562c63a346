"""`matrix`: decides claims under every reading."""

from typing import Annotated

import typer

from mermaid_rules.cli.claims import (
    BudgetOption,
    ClaimArguments,
    ClaimGameOption,
    ClaimsOption,
    claims_at_hand,
    tell_skipped,
)
from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.options import (
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, Printer, emit, progress
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET

_NO_CLAIMS = Text(
    "{game} has no claims; put a claims.toml in its folder, or give a file with --claims",
    "{game} 没有断言；请在其文件夹里放一个 claims.toml，或用 --claims 指定文件",
)


@described(
    Text(
        "Decide claims under every reading, and rank the rulings by how many claims turn on them.",
        "按每种读法判定断言，并按影响的断言多少给裁定排序。",
    )
)
def command(
    names: ClaimArguments = None,
    claims: ClaimsOption = None,
    game: ClaimGameOption = None,
    players: Annotated[
        list[int] | None,
        Option(
            "--players",
            Text(
                "A player count. Repeatable. By default, each claim's smallest party.",
                "玩家人数。可重复。默认为各断言适用的多人中最少的人数。",
            ),
            "N",
        ),
    ] = None,
    ruling: Annotated[
        list[str] | None,
        Option(
            "--ruling",
            Text("Keep a ruling fixed. Repeatable.", "固定一条裁定的答案。可重复。"),
            "NAME=OPTION",
        ),
    ] = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.cli.readings import show_matrix
    from mermaid_rules.verify import checking, ledger
    from mermaid_rules.workbench.readings import eligible, matrix, rows

    known = claims_at_hand(claims, game, False)
    if not known:
        raise BadInput(_NO_CLAIMS.format(game=game_name(definition_of(game).spec)))
    chosen = ledger.select(names, known) if names else known
    terms = read_terms(ruling, variant, house)
    counts = Node(players, path=("--players",)) if players else None
    tasks = matrix.plan(chosen, terms, counts, budget)
    skipped = checking.left_out(chosen, terms, counts)
    unfit = eligible.notes(chosen, eligible.why_not_surveyed)
    if not tasks:
        tell_skipped(skipped, lang, json, idle=True, more=unfit)
        return
    with (
        open_executor(workers, scheduler, len(tasks)) as executor,
        progress(Text("Deciding under every reading", "正在按每种读法判定"), lang) as report,
    ):
        found = matrix.run(tasks, executor, report)
    if json:
        for line in [row.as_json() for row in found] + [q.as_json() for q in rows.questions(found)]:
            emit(line)
    else:
        show_matrix(Printer(lang), found, terms, in_full=bool(names or claims))
    tell_skipped(skipped, lang, json, more=unfit)
    unknown = any(outcome.verdict == "unknown" for row in found for outcome in row.outcomes)
    raise typer.Exit(FINDING if unknown else 0)
