"""The figures that go into the rules' texts."""

from mermaid_rules.core.text import SEMICOLON, Text
from mermaid_rules.core.wording import listed
from mermaid_rules.ship import captions
from mermaid_rules.ship.edition import Edition

_STAND_IN = Text("{things} (a stand-in set)", "{things}（代用配件）")


def placeholders(edition: Edition) -> dict[str, object]:
    """What each placeholder stands for, but for those that are plain numbers."""
    numbers = edition.numbers
    figures: dict[str, object] = {
        "cheese_floors": listed(numbers.cheese_floors),
        "places": listed(map(captions.place, numbers.places)),
        "sinkings": listed(numbers.sinkings),
        "cheese": listed(numbers.cheese),
        "missions": SEMICOLON.join(map(captions.colours, numbers.missions)),
        "dice": SEMICOLON.join(
            Text(" ", " ").join([captions.colour(die), listed(map(captions.face, faces))])
            for die, faces in numbers.dice.items()
        ),
    }
    return figures | {key: _STAND_IN.format(things=figures[key]) for key in edition.stand_ins}
