"""The open table as plain text. All but Chinese words is ASCII, whose width no terminal doubts."""

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import NOTHING, SEMICOLON, SPACE, Language, Text, as_text
from mermaid_rules.core.wording import listed
from mermaid_rules.drawing.columns import aligned
from mermaid_rules.ship import captions
from mermaid_rules.ship.state import Position


def draw(position: Position, language: Language, in_full: bool = True) -> str:
    """A heading, each floor that has anything on it, the dice, and a line for each player.

    Unless it is `in_full`, the floors are one line, with no cheese.
    """
    rows = [
        (Text("deck", "甲板"), _deck(position)),
        *(_floors(position) if in_full else [(Text("rats", "老鼠"), _rats(position))]),
        (Text("drowned", "冲走"), captions.colours(position.edition, position.drowned))
        if position.drowned
        else None,
        (Text("dice", "骰子"), captions.dice(position)),
        (Text("aside", "搁置"), captions.colours(position.edition, position.aside))
        if position.aside
        else None,
        *((as_text(letter(s)), captions.holdings(position, s)) for s in range(position.players)),
    ]
    heading = SEMICOLON.join([captions.stage(position), captions.water(position)])
    table = aligned([[entry[language] for entry in row] for row in rows if row])
    caveat = position.edition.caveat
    return "\n".join([heading[language], *table, *([caveat[language]] if caveat else [])])


def _floors(position: Position) -> list[tuple[Text, Text]]:
    floors = {position.water, *position.rats.values(), *position.cheese_floors}
    return [(as_text(f"{n:>4}"), _floor(position, n)) for n in sorted(floors, reverse=True)]


def _rats(position: Position) -> Text:
    """Each rat that flees, with its floor, from the highest."""
    rats = sorted(position.rats.items(), key=lambda rat: -rat[1])
    return listed(SPACE.join([_colour(position, rat), floor]) for rat, floor in rats)


def _deck(position: Position) -> Text:
    return SPACE.join(
        Text("[{points}{rats}]", "[{points}{rats}]").format(
            points=Text(captions.place(points), captions.place(points, "zh")),
            rats=SPACE.join([NOTHING, *[_colour(position, rat) for rat in rats]]),
        )
        for points, rats in position.places
    )


def _floor(position: Position, floor: int) -> Text:
    things: list[object] = [_colour(position, r) for r, at in position.rats.items() if at == floor]
    if floor in position.cheese_floors:
        things.append(Text("(cheese)", "(起司)"))
    return SPACE.join(["~~~", *things, "~~~"] if floor == position.water else things)


def _colour(position: Position, rat: str) -> Text:
    """A name as one word, since spaces stand between the rats of a floor."""
    name = captions.colour(position.edition, rat)
    return Text(name.en.replace(" ", "-"), name.zh.replace(" ", "-"))
