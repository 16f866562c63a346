"""The rules in words, as they read under an edition's numbers and rulings."""

from attrs import asdict

from mermaid_rules.core.rulebook import RuleText, readings
from mermaid_rules.core.text import SEMICOLON, Text
from mermaid_rules.core.wording import either, listed
from mermaid_rules.ship import captions
from mermaid_rules.ship.edition import Edition, standard_edition
from mermaid_rules.ship.pieces import SPEC

_STAND_IN = Text("{things} (a stand-in set)", "{things}（代用配件）")


def rulebook(edition: Edition | None = None) -> dict[str, RuleText]:
    """Every rule by id, in the order in which one learns the game. By default, as in the book."""
    edition = edition or standard_edition()
    return readings(SPEC, placeholders(edition), edition.rulings.as_dict(), edition.variants)


def placeholders(edition: Edition) -> dict[str, object]:
    """What each placeholder stands for."""
    numbers = edition.numbers
    figures = asdict(numbers, recurse=False) | {
        "players": either(numbers.players),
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
