"""Sums over the components: the names that a `holds` claim uses."""

from collections.abc import Callable
from typing import Final

from mermaid_rules.core.text import Text
from mermaid_rules.language.vocabulary import NUMBER, Name, Vocabulary, called
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import RATS, WHITE

_FIGURES: dict[str, tuple[Text, Callable[[Numbers], int]]] = {
    "start_floor": (Text("where the rats start", "老鼠的起点楼层"), lambda n: n.start_floor),
    "deck_floor": (Text("the deck's floor", "甲板的楼层"), lambda n: n.deck_floor),
    "sinking_tokens": (Text("sinking tokens", "水位标志数"), lambda n: len(n.sinkings)),
    "cheese_tokens": (Text("cheese tokens", "起司数"), lambda n: len(n.cheese)),
    "mission_cards": (Text("missions", "任务数"), lambda n: len(n.missions)),
    "white_best": (
        Text("the white die's highest number", "白骰的最大点数"),
        lambda n: max(face.floors for face in n.dice[WHITE]),
    ),
    "climbing_dice": (
        Text("coloured dice that have a number on some face", "至少有一面是数字的彩色骰子数"),
        lambda n: sum(any(face.floors for face in n.dice[rat]) for rat in RATS),
    ),
    "white_numbers": (
        Text("faces of the white die that show a number", "白骰上是数字的面数"),
        lambda n: sum(face.floors > 0 for face in n.dice[WHITE]),
    ),
}
FIGURES: Final = Vocabulary(
    called(
        {name: Name(NUMBER, means) for name, (means, _) in _FIGURES.items()},
        start_floor="起始楼层",
        deck_floor="甲板楼层",
        sinking_tokens="水位标志数",
        cheese_tokens="起司总数",
        mission_cards="任务张数",
        white_best="白骰最大点数",
        climbing_dice="能爬升的骰数",
        white_numbers="白骰数字面数",
    ),
    {},
)


def figures(numbers: Numbers) -> dict[str, int]:
    """The value of each of `FIGURES`."""
    return {name: figure(numbers) for name, (_, figure) in _FIGURES.items()}
