"""Who wins: the best score, and among those who tie on it, what the house's `tie_break` says.

The claim language, in which a tie-break is written, is loaded only by an edition that has one.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.events import Event, Log, Tell
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import cached

if TYPE_CHECKING:
    from mermaid_rules.language.criteria import Criterion

MOST_ENTRIES: Final = 8
_IDLE: Final = Text(
    "warning: tie_break: {field} is always 0 when the game ends, so it decides no tie.",
    "警告：平局判定：游戏结束时 {field} 总是 0，不能用来分出胜负。",
)


@frozen
class TieBreak(Event):
    """Players who tie for the win are compared by one entry of `tie_break`. It has no `seat`."""

    by: str
    """The entry."""
    values: tuple[int | None, ...]
    """Its value for each seat from A, or `None` for a seat that is not among the tied."""


def winning(state: Any, scores: Sequence[int], tell: Tell) -> list[bool]:
    """Whether each seat wins a game that ends in this state. A tie that is left is shared."""
    ahead = [score == max(scores) for score in scores]
    seats = range(len(scores))
    for entry in tie_break_of(state.edition.numbers):
        if sum(ahead) > 1:
            values = [standing(state, entry, seat, len(scores)) for seat in seats]
            shown = tuple([values[seat] if ahead[seat] else None for seat in seats])
            tell(TieBreak, "end.winner", None, entry, shown)
            ahead = [ahead[seat] and not _is_beaten(values[seat], values, ahead) for seat in seats]
    return ahead


def _is_beaten(own: int, values: list[int], ahead: list[bool]) -> bool:
    return any(ahead[seat] and value > own for seat, value in enumerate(values))


def standing(state: Any, entry: str, seat: int, players: int) -> int:
    """An entry's value for one player."""
    return criterion(state.edition.numbers, entry).value(state, seat, players)


def tie_break_of(numbers: Any) -> tuple[str, ...]:
    """`numbers.tie_break`; or nothing, where an author has given that name to a number."""
    entries = numbers.tie_break
    return entries if isinstance(entries, tuple) and entries and type(entries[0]) is str else ()


def tie_break_words(numbers: Any) -> tuple[Text, ...]:
    """Each entry in the words of a rulebook, such as "most certificates"."""
    return tuple(criterion(numbers, entry).words for entry in tie_break_of(numbers))


def tie_break_warnings(numbers: Any) -> list[Text]:
    """A warning for each field that is read in vain. A replaced rule may give it a use."""
    entries = () if numbers.replaced else tie_break_of(numbers)
    idle = (field for entry in entries for field in criterion(numbers, entry).idle_fields)
    return [_IDLE.format(field=field) for field in dict.fromkeys(idle)]


def deciding_words(state: Any) -> Text | None:
    """The entries that were needed at the end of a game, in words; `None` if there was no tie."""
    told = Log()
    winning(state, state.scores(), told)
    entries = [event.by for event in told if isinstance(event, TieBreak)]
    words = (criterion(state.edition.numbers, entry).words for entry in entries)
    return Text(", then ", "，再看").join(words) if entries else None


@cached
def criterion(numbers: Any, entry: str) -> "Criterion":
    """What an entry means under these numbers. Raises `BadInput` if it cannot break a tie."""
    return definition_of(numbers.spec.game).parse_tie_break(entry, numbers)


def read_tie_break(node: Node) -> tuple[str, ...]:
    """A list of entries, or one alone. Each is kept on one line, without its comments."""
    return tuple(" ".join(re.sub("#.*", "", item.string()).split()) for item in _items(node))


def check_tie_break(node: Node, numbers: Any) -> None:
    """Refuse any entry that cannot break a tie. What it may name depends on the other numbers."""
    for item in _items(node) if tie_break_of(numbers) else ():
        with item.blamed():
            criterion(numbers, item.string())


def _items(node: Node) -> list[Node]:
    return [node] if isinstance(node.value, str) else node.items(0, MOST_ENTRIES)
