"""`diff`: shows where two editions diverge."""

from typing import Annotated

import typer

from mermaid_rules.cli.claims import (
    BudgetOption,
    ClaimGameOption,
    ClaimsOption,
    claims_at_hand,
    tell_skipped,
)
from mermaid_rules.cli.compared import game_of, read_compared
from mermaid_rules.cli.help import Argument, Option, described
from mermaid_rules.cli.options import (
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
from mermaid_rules.core.text import Text
from mermaid_rules.runtime import cache
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET


@described(
    Text(
        "Show a game that two editions play differently, and the claims whose verdicts "
        "change.\n\nOne edition is compared with the defaults. --ruling, --variant and --house "
        "apply to both; if no edition is given, they are the edition.",
        "给出两个版本玩起来不同的对局，以及结论因此改变的断言。\n\n只给一个版本时，"
        "与默认规则比较。--ruling、--variant 和 --house 对两个版本都适用；不给版本时，"
        "它们就是要比较的版本。",
    )
)
def command(
    written: Annotated[
        list[str] | None,
        Argument(
            Text(
                "A ruling, NAME=OPTION,..., a variant, a house-rule file, or `default`.",
                "一条裁定、“名称=选项,...”、一种变体、一份房规文件，或“默认”。",
            ),
            "[EDITION] [EDITION]",
        ),
    ] = None,
    claims: ClaimsOption = None,
    no_claims: Annotated[
        bool,
        Option(
            "--no-claims",
            Text(
                "Only look for a game that the two play differently.",
                "只找两个版本玩起来不同的对局，不比较断言。",
            ),
        ),
    ] = False,
    fresh: Annotated[
        bool,
        Option(
            "--fresh",
            Text("Leave the stored matrix and the cache aside.", "不用已存的结果和缓存。"),
        ),
    ] = False,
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
    from mermaid_rules.cli.readings import show_comparisons, show_divergences
    from mermaid_rules.verify import applying, checking
    from mermaid_rules.workbench.readings import changes, divergence, eligible, wording

    if fresh:
        cache.use(False)
    own = claims_at_hand(claims, game, False) if claims else ()
    rules = game_of(written or (), own[0].game if own else game, house)
    terms = read_terms(ruling, variant, house)
    pairs = read_compared(written or (), rules, terms)
    chosen = () if no_claims else own or claims_at_hand(None, rules.spec.game, False)
    unfit = eligible.notes(chosen, eligible.why_not_compared)
    chosen = tuple(claim for claim in chosen if not eligible.why_not_compared(claim))
    checking.plan((), terms, None, budget)  # It refuses a bad budget.
    allowed = {n: side for pair in pairs for side in pair for n in rules.counts(side)}
    for count in players or ():
        read_counts([count], rules, allowed.get(count, pairs[0][0]))

    editions = list(dict.fromkeys(side for pair in pairs for side in pair))
    for claim in chosen:
        applying.refuse_slips(claim, *editions)
    with open_executor(workers, scheduler) as executor:
        with progress(Text("Looking for a divergence", "正在寻找分歧"), lang) as report:
            found = divergence.divergences(pairs, players or None, budget, executor, report)
        with progress(Text("Comparing claims", "正在比较断言"), lang) as report:
            told = report if chosen else None
            answers = changes.compare_each(chosen, pairs, players, budget, executor, told, fresh)
    unknown = False
    for compared, divergences, comparisons in zip(pairs, found, answers, strict=True):
        if json:
            names = [label.en for label in wording.labels(compared)]
            for line in [each.as_json() for each in divergences] + [
                c.as_json() for c in comparisons
            ]:
                emit({"compared": names, **line})
        else:
            show_divergences(Printer(lang), divergences)
            show_comparisons(Printer(lang), compared, comparisons)
        unknown |= any(each.status == "unknown" for each in divergences)
        unknown |= any(a.verdict == "unknown" for each in comparisons for a in each.answers or ())
    skipped = (each for side in editions for each in applying.skipped(chosen, side, players or ()))
    tell_skipped(list(dict.fromkeys(skipped)), lang, json, more=unfit)
    raise typer.Exit(FINDING if unknown else 0)
