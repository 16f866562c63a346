"""What is in the box, counted from an edition."""

from collections import Counter
from collections.abc import Iterable

from mermaid_rules.core.text import Text, as_text
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.workbench.publish.components import Component, Kind, assorted


def components(edition: Edition) -> list[Component]:
    """Everything that the edition uses. A mission's id is its rats, with spaces between them."""
    numbers, ours = edition.numbers, edition.stand_ins
    names = numbers.glossary

    def colours(ids: Iterable[str]) -> list[Kind]:
        return [Kind(colour, names.name("colour", colour), 1) for colour in ids]

    missions = [
        Kind(" ".join(rats), Text("/", "/").join(names.name("colour", rat) for rat in rats), n)
        for rats, n in Counter(numbers.missions).items()
    ]
    sinkings, cheese = _values(numbers.sinkings), _values(numbers.cheese)
    found = [
        Component("board", Text("Ship board", "游轮图版"), 1),
        Component("water_marker", Text("Water marker", "水位线标记"), 1),
        assorted("rat", Text("Rats", "老鼠棋子"), colours(RATS)),
        assorted("die", Text("Dice", "骰子"), colours(DICE), "dice" in ours),
        assorted("mission", Text("Missions", "任务"), missions, "missions" in ours),
        assorted("sinking", Text("Sinking tokens", "水位标志"), sinkings, "sinkings" in ours),
        assorted("cheese", Text("Cheese tokens", "起司标志"), cheese, "cheese" in ours),
    ]
    return [component for component in found if component.count]


def _values(tokens: tuple[int, ...]) -> list[Kind]:
    return [Kind(str(value), as_text(value), n) for value, n in Counter(tokens).items()]
