"""What is said beside a witness, of its length and of the others that were asked for."""

from typing import Final

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.verify.results import Result

_FOUND: Final = Text(
    "The shortest game that we found; a shorter one may exist.",
    "这是我们找到的最短对局；也许还有更短的。",
)
_AT_ONCE: Final = Text(
    "It takes only one {unit}, so no game is shorter.", "只用一{unit}，不会有更短的对局。"
)
_SHORTEST: Final = Text(
    "No game{of} {shows} in fewer than {n} {unit}s.",
    "{of}任何对局都不能在少于 {n} {unit}内{shows}。",
)
_SHOWS: Final = Text("shows this", "出现这种情况")
_REACHES: Final = Text("reaches this value", "达到这个值")
_CONTINUING: Final = Text(" that continues the record", "接着这份记录进行的")
_FEWER: Final = Text(
    "Of the {asked} different games that were asked for, we found {n}; more may exist.",
    "要求给出 {asked} 局不同的对局，我们找到了 {n} 局；也许还有别的。",
)


def length(result: Result) -> Text | None:
    """Whether a result's witness is known to be a shortest one, if it has such a witness."""
    if result.rounds is None:
        return None
    if not result.shortest:
        return _FOUND
    unit = definition_of(result.claim.game).unit
    if result.rounds == 1:
        return _AT_ONCE.format(unit=unit)
    shows = _REACHES if result.claim.is_extreme else _SHOWS
    of = _CONTINUING if result.start else ""
    return _SHORTEST.format(of=of, shows=shows, n=result.rounds, unit=unit)


def shortfall(result: Result, asked: int) -> Text | None:
    """That a result has fewer witnesses than were asked for, if it has some but not enough."""
    found = 1 + len(result.others)
    return _FEWER.format(asked=asked, n=found) if result.witness and found < asked else None
