"""The figures that go into the rules' texts, and the facts on which their clauses turn."""

from mermaid_rules.core.text import SEMICOLON, SPACE, Text
from mermaid_rules.core.wording import every, listed
from mermaid_rules.ship import captions
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.pieces import RATS, WHITE

_STAND_IN = Text("{things} (a stand-in set)", "{things}（代用配件）")


def placeholders(edition: Edition) -> dict[str, object]:
    """What each placeholder stands for, but for those that are plain numbers."""
    numbers = edition.numbers
    figures: dict[str, object] = {
        "cheese_floors": every(numbers.cheese_floors),
        "colours.rats": every([captions.colour(edition, rat) for rat in RATS]),
        "colours.wild": captions.colour(edition, WHITE),
        "places": listed(map(captions.place, numbers.places)),
        "sinkings": listed(numbers.sinkings),
        "cheese": listed(numbers.cheese),
        "missions": SEMICOLON.join(captions.colours(edition, rats) for rats in numbers.missions),
        "dice": SEMICOLON.join(
            SPACE.join([captions.colour(edition, die), listed(map(captions.face_in_words, faces))])
            for die, faces in numbers.dice.items()
        ),
    }
    stand_ins = {key: _STAND_IN.format(things=figures[key]) for key in edition.stand_ins}
    return figures | stand_ins | _facts(edition)


def _facts(edition: Edition) -> dict[str, object]:
    numbers = edition.numbers
    faces = [face for die in numbers.dice.values() for face in die]
    kinds = ("number", "arrow", "anchor")
    return {
        "party": max(numbers.players) > 1,
        "sinking_tokens": len(numbers.sinkings),
        "cheeses": len(numbers.cheese),
        "deck_cheese": numbers.deck_floor in numbers.cheese_floors,
        "deck_places": len(numbers.places),
        "blank_place": 0 in numbers.places,
        "faces.crossed": any(face.crossed for face in faces),
        "faces.uncrossed": not all(face.crossed for face in faces),
    } | {f"faces.{kind}": any(face.kind == kind for face in faces) for kind in kinds}
