"""The `odds` command: when columns flood, how long a game lasts, and the subdue rolls."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from mermaid_rules.cli.options import read_counts
from mermaid_rules.cli.output import Printer, emit
from mermaid_rules.core.choices import game_name
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import tidy
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.island.state import State
from mermaid_rules.island.verify import odds
from mermaid_rules.verify import wording
from mermaid_rules.verify.origin import Origin

_REPLACED = Text(
    "odds does not apply to {game}, which replaces rules: its sums are exact only for the book's",
    "无法计算{game}的概率：该游戏替换了规则，而这些概率只对原书规则是精确的",
)
_FROM = Text(", from {name}", "，自 {name} 起")
_BONUSES = {
    "none": Text("no bonus", "无加成"),
    "armor": Text("Armor", "铠甲先生"),
    "tide": Text("armor tide", "铠甲先生潮汐"),
    "both": Text("both", "两者叠加"),
}


def command(
    rules: Definition[Any],
    seen: Sequence[str],
    players: list[int] | None,
    terms: Terms,
    lang: Language,
    json: bool,
    origin: Origin | None = None,
) -> None:
    """Print the odds for each player count, once the tides that were `seen` have come.

    An `origin` gives the count and the first tides.
    """
    if rules.replaces:
        raise BadInput(_REPLACED.format(game=game_name(rules.spec)))
    edition = origin.edition if origin else rules.edition(terms)
    names = edition.numbers.glossary
    words = [word for text in seen for word in re.split("[,、]", tidy(text)) if word.strip()]
    tides = odds.flipped(origin.game) if origin else []
    tides += [names.find("tide", word) for word in words]
    counts = [origin.players] if origin else read_counts(players, rules, edition)
    starts = {n: rules.start(n, edition) for n in counts}
    forecasts = {n: odds.forecast(start, tides) for n, start in starts.items()}
    rolls = odds.subdue_table(first := next(iter(starts.values())))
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
                    **({"from": origin.name} if origin else {}),
                }
            )
        return

    printer = Printer(lang)
    after = Text(", after {tides}", "，已翻出{tides}").format(
        tides=COMMA.join(names.name("tide", t) for t in tides)
    )
    printer.say(
        Text(
            "Exact odds under {terms}{start}{after}.", "精确概率，按{terms}{start}{after}。"
        ).format(
            terms=wording.terms(edition),
            start=_FROM.format(name=origin.name) if origin else "",
            after=after if tides else "",
        )
    )
    for count, forecast in forecasts.items():
        sharing = [n for n, other in forecasts.items() if other == forecast]
        if count == sharing[0]:
            _show_forecast(printer, forecast, wording.counts(sharing))
    _show_rolls(printer, rolls, first)


def _show_rolls(
    printer: Printer, rolls: Mapping[str, Mapping[str, Fraction]], start: State
) -> None:
    """A row for each monster. New cards may be many, so they get a table with a row for each."""
    name = start.edition.numbers.glossary.name
    printer.say()
    printer.say(
        Text("The chance that one roll subdues a monster", "掷一次骰讨伐成功的概率"), "bold"
    )
    printer.table(
        [name("kind", "monster"), *(_BONUSES[key] for key in odds.BONUSES)],
        ([name("monster", m), *_cells(rolls[m][key] for key in odds.BONUSES)] for m in rolls),
    )
    if new := odds.new_bonuses(start):
        nobody, no_tide = odds.BONUSES["none"]
        printer.say()
        printer.say(Text("The same, with new cards", "有新牌时的成功率"), "bold")
        printer.table(
            [name("kind", "character"), name("kind", "tide"), *(name("monster", m) for m in rolls)],
            (
                [
                    "-" if who == nobody else name("character", who),
                    "-" if tide == no_tide else name("tide", tide),
                    *_cells(chances[key] for chances in rolls.values()),
                ]
                for key, (who, tide) in new.items()
            ),
        )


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
