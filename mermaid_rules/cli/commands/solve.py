"""`solve`: the exact best play of a solo position, and solo ratings across set-ups."""

from typing import Annotated

import typer

from mermaid_rules.cli.options import (
    DEFAULT_GAME,
    GameOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    RulingOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.workers import SchedulerOption, WorkersOption
from mermaid_rules.core.games import definition_of
from mermaid_rules.workbench.editor import SolveOptions, tools_of


def command(
    record: Annotated[
        str | None,
        typer.Argument(metavar="[RECORD]", help="A solo record. Without one, a set-up is dealt."),
    ] = None,
    tide: Annotated[
        str | None, typer.Option(metavar="NAME", help="The tide card that has just been flipped.")
    ] = None,
    refill: Annotated[
        list[int] | None, typer.Option(metavar="VALUE", help="A card that it drew. Repeatable.")
    ] = None,
    character: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who plays a dealt set-up.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The deal: 0 by default.")] = None,
    setups: Annotated[
        int | None, typer.Option(metavar="N", help="Solve so many deals, and propose ratings.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games on each of them: 200 by default.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most positions in a search: 50 million by default."),
    ] = None,
    game: GameOption = DEFAULT_GAME,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    """Find the exact best expected solo score and the best move; or sample solo ratings."""
    asked = SolveOptions(
        record=record,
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
    tools_of(definition_of(game)).solve(asked, read_terms(ruling, variant, house), lang.value, json)
