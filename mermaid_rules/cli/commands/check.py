"""`check`: decides claims."""

import re
from functools import partial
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
from mermaid_rules.cli.listings import list_claims, list_vocabulary
from mermaid_rules.cli.options import (
    FromOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    PlayersOption,
    RulingOption,
    VariantOption,
    game_meant,
    read_origin,
    read_terms,
)
from mermaid_rules.cli.output import FINDING, UNREADABLE, Printer, emit, progress, remark
from mermaid_rules.cli.saving import ForceOption, check_folder, in_language, save
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption, open_executor
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.formats.records import opening
from mermaid_rules.runtime import cache
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify import checking, confirming, export, glossary, ledger
from mermaid_rules.verify.backend import DEFAULT_MEMORY
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import SAMPLED
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET

_NO_CLAIMS = Text(
    "{game} has no claims yet. Write some in {file} in its folder, or give a file with --claims; "
    "--vocabulary lists the names that they may use",
    "{game} 还没有断言。请写在其文件夹的 {file} 里，或用 --claims 指定文件；"
    "--vocabulary 列出可用的名字",
)


@described(
    Text(
        "Decide claims: a game's main ones, those named, all of them, or those of your own file.",
        "判定断言：游戏的主要断言、指名的断言、全部断言，或你自己文件里的断言。",
    )
)
def command(
    names: ClaimArguments = None,
    claims: ClaimsOption = None,
    everything: Annotated[
        bool, Option("--all", Text("Decide every claim of the game.", "判定这款游戏的全部断言。"))
    ] = False,
    listing: Annotated[
        bool, Option("--list", Text("List the claims, and decide none.", "列出断言，不作判定。"))
    ] = False,
    detail: Annotated[
        bool,
        Option(
            "--detail",
            Text(
                "Show everything: each claim's formula, its game, and how it was proved.",
                "显示全部内容：每条断言的式子、对局和证明方法。",
            ),
        ),
    ] = False,
    examples: Annotated[
        int,
        Option(
            "--examples",
            Text("Show so many different games for a claim.", "每条断言给出这么多局不同的对局。"),
            "N",
        ),
    ] = 1,
    vocabulary: Annotated[
        bool,
        Option(
            "--vocabulary", Text("List the names that claims may use.", "列出断言中可用的名字。")
        ),
    ] = False,
    game: ClaimGameOption = None,
    record: FromOption = None,
    players: PlayersOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    method: Annotated[
        str | None,
        Option(
            "--method",
            Text(
                "Use only this one: search, unrolling or induction.",
                "只用这一种方法：搜索、展开或归纳。",
            ),
            "NAME",
        ),
    ] = None,
    memory: Annotated[
        int,
        Option(
            "--memory",
            Text("What a search may hold, in each worker.", "每个进程搜索时最多可用的内存。"),
            "MB",
        ),
    ] = DEFAULT_MEMORY,
    fresh: Annotated[
        bool,
        Option(
            "--fresh",
            Text("Leave stored witnesses and the cache aside.", "不用已存的见证对局和缓存。"),
        ),
    ] = False,
    confirm: Annotated[
        bool,
        Option(
            "--confirm", Text("Have cvc5 check each proof too.", "每个证明再由 cvc5 核对一遍。")
        ),
    ] = False,
    smt2: Annotated[
        str | None,
        Option(
            "--smt2",
            Text("Write each proof obligation as SMT-LIB.", "把每个证明义务写成 SMT-LIB 文件。"),
            "DIR",
        ),
    ] = None,
    witnesses: Annotated[
        str | None,
        Option(
            "--witnesses",
            Text("Write each witness as a record.", "把每个见证对局写成记录文件。"),
            "DIR",
        ),
    ] = None,
    force: ForceOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    terms = read_terms(ruling, variant, house)
    origin = read_origin(record, game, players, terms)
    if vocabulary:
        prover = backend_of(game_meant(game, origin))
        edition = origin.edition if origin else prover.definition.edition(terms)
        list_vocabulary(Printer(lang), glossary.glossary(prover, edition), json)
        return
    if fresh:
        cache.use(False)
    game = game_meant(game, origin) if origin else game
    known = claims_at_hand(claims, game, everything)
    if not known:
        raise BadInput(_NO_CLAIMS.format(game=game, file=ledger.FILE))
    prover = backend_of(known[0].game)
    main = known if claims else next(iter(ledger.chapters(known[0].game).values()))
    chosen = known if everything or listing else main
    chosen = ledger.select(names, known) if names else chosen
    counts = Node(players, path=("--players",)) if players else None
    keep = confirm or bool(smt2)
    examples = Node(examples, path=("--examples",)).integer(1, checking.MOST_EXAMPLES)
    jobs = checking.plan(
        chosen,
        terms,
        counts,
        budget,
        method,
        memory,
        fresh=fresh,
        export=keep,
        origin=origin,
        examples=examples,
    )
    skipped = checking.left_out(chosen, terms, counts, origin)
    if not jobs:
        tell_skipped(skipped, lang, json, idle=True)
        return
    if listing:
        list_claims(Printer(lang), jobs, main, json)
        tell_skipped(skipped, lang, json)
        return
    if confirm:
        confirming.require_cvc5()
    stems = [re.escape(export.stem(job.claim.id, job.scope.players)) for job in jobs]
    if smt2:
        check_folder(smt2, force, (rf"{stem}(\.\d+)?\.smt2" for stem in stems), "; ")
    if witnesses:
        check_folder(
            witnesses, force, (rf"{s}(\.\d+)?\.toml" for s in stems), opening(known[0].game, lang)
        )

    tasks = None if any(job.claim.kind in SAMPLED for job in jobs) else len(jobs)
    with open_executor(workers, scheduler, tasks) as executor:
        with progress(Text("Deciding claims", "正在判定断言"), lang) as report:
            results = checking.run(jobs, executor, report, among=known)
        if confirm:
            with progress(Text("Confirming with cvc5", "正在用 cvc5 确认"), lang) as report:
                results = list(sweep(confirming.confirmed, results, executor, report))
    files = export.obligation_files(results, smt2) if smt2 else {}
    files |= in_language(export.witness_files(results, witnesses), lang) if witnesses else {}
    saved = save(files, force, lang)

    if json:
        for result in results:
            emit(result.as_json())
    else:
        from mermaid_rules.cli.overview import show_overview
        from mermaid_rules.cli.scope import show_scope
        from mermaid_rules.cli.verdicts import show_each

        edition = origin.edition if origin else prover.definition.edition(terms)
        scope = partial(show_scope, prover=prover, edition=edition, results=results)
        wants_games = names or detail or examples > 1
        if wants_games or claims or everything:
            games = examples if wants_games or not everything else 0
            scope(printer := Printer(lang))
            show_each(printer, results, games, detail or method is not None)
        else:
            show_overview(Printer(lang), results, scope)
    tell_skipped(skipped, lang, json)
    if smt2 and (note := export.without_obligations(results)):
        remark(note, lang)
    if not saved:
        raise typer.Exit(UNREADABLE)
    raise typer.Exit(FINDING if any(result.is_finding for result in results) else 0)
