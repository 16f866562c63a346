"""`odds`: exact tide and dice odds."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any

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
    read_counts,
    read_terms,
)
from mermaid_rules.cli.output import Printer, emit
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import tidy
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.island.definition import DEFINITION
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.verify import odds
from mermaid_rules.verify import wording

_BONUSES = {
    "none": Text("no bonus", "无加成"),
    "armor": Text("Armor", "铠甲先生"),
    "tide": Text("armor tide", "铠甲先生潮汐"),
    "both": Text("both", "两者叠加"),
}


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
    if definition_of(game) is not DEFINITION:
        other = Text(
            "odds is about tides and monsters, which {game} lacks",
            "odds 计算潮汐和海怪，{game} 没有这些",
        )
        raise BadInput(other.format(game=definition_of(game).spec.game))
    edition = DEFINITION.edition(read_terms(ruling, variant, house))
    words = [word for text in seen or () for word in re.split("[,、]", tidy(text)) if word.strip()]
    tides = [SPEC.find("tide", word) for word in words]
    starts = {n: DEFINITION.start(n, edition) for n in read_counts(players, DEFINITION, edition)}
    forecasts = {n: odds.forecast(start, tides) for n, start in starts.items()}
    rolls = odds.subdue_table(next(iter(starts.values())))
    if json:
        for count, forecast in forecasts.items():
            floods = {
                c: _texts(by_round) | {"never": str(1 - sum(by_round.values()))}
                for c, by_round in forecast.floods.items()
            }
            subdue = {monster: _texts(chances) for monster, chances in rolls.items()}
            emit(
                {
                    "players": count,
                    "seen": tides,
                    "floods": floods,
                    "length": _texts(forecast.lengths),
                    "subdue": subdue,
                }
            )
        return

    printer = Printer(lang)
    after = Text(", after {tides}", "，已翻出{tides}").format(
        tides=COMMA.join(SPEC.name("tide", t) for t in tides)
    )
    printer.say(
        Text("Exact odds under {terms}{after}.", "精确概率，按{terms}{after}。").format(
            terms=wording.terms(edition), after=after if tides else ""
        )
    )
    for count, forecast in forecasts.items():
        sharing = [n for n, other in forecasts.items() if other == forecast]
        if count == sharing[0]:
            _show_forecast(printer, forecast, wording.counts(sharing))
    printer.say()
    printer.say(
        Text("The chance that one roll subdues a monster", "掷一次骰讨伐成功的概率"), "bold"
    )
    rows = (
        [SPEC.name("monster", monster), *_cells(chances.values())]
        for monster, chances in rolls.items()
    )
    printer.table([SPEC.name("kind", "monster"), *(_BONUSES[key] for key in odds.BONUSES)], rows)


def _show_forecast(printer: Printer, forecast: odds.Forecast, counts: Text) -> None:
    rounds = range(1, max(forecast.lengths) + 1)
    rows = [
        [
            Text(f"column {column} floods", f"第 {column} 列被淹"),
            *_cells([*(by_round.get(r, 0) for r in rounds), 1 - sum(by_round.values())]),
        ]
        for column, by_round in forecast.floods.items()
    ]
    rows.append(
        [Text("the game ends", "游戏结束"), *_cells(forecast.lengths.get(r, 0) for r in rounds)]
    )
    printer.say()
    printer.say(Text("By round, for {counts}", "按轮次，{counts}").format(counts=counts), "bold")
    printer.table(["", *rounds, Text("never", "不会")], rows)


def _cells(chances: Iterable[Fraction | int]) -> list[str]:
    return [wording.figure(chance).replace(" ", "\n") for chance in chances]


def _texts(chances: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(key): str(chance) for key, chance in chances.items()}
