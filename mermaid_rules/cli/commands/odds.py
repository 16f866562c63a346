"""`odds`: exact tide and dice odds."""

from typing import Annotated

import typer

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
    read_terms,
)
from mermaid_rules.core.games import definition_of
from mermaid_rules.workbench.editor import tools_of


def command(
    seen: Annotated[
        list[str] | None,
        typer.Option(
            "--seen", metavar="TIDE", help="A tide card already flipped, in order. Repeatable."
        ),
    ] = None,
    game: GameOption = DEFAULT_GAME,
    players: PlayersOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    """Exact odds: when each column floods, how long a game lasts, and the subdue rolls."""
    terms = read_terms(ruling, variant, house)
    tools_of(definition_of(game)).odds(seen or (), players, terms, lang.value, json)
