"""Words for the things on the table, shared by the sentences, the drawing and the picture."""

from collections.abc import Iterable

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import COMMA, NOTHING, SPACE, Language, Text, as_text
from mermaid_rules.core.wording import listed
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.notation import face_text
from mermaid_rules.ship.pieces import SPEC, Die, Face
from mermaid_rules.ship.state import Position, State

_MARKED = Text("{sign} ({marks})", "{sign}（{marks}）")
_CIRCLED, _CROSSED = Text("circled", "带圆圈"), Text("with an X", "带 ×")
_DOT = Text(", ", "，")


def colour(edition: Edition, die: Die) -> Text:
    """A rat's or a die's colour."""
    return edition.numbers.glossary.name("colour", die)


def colours(edition: Edition, dice: Iterable[Die]) -> Text:
    """Some colours, or `none`."""
    return listed(colour(edition, die) for die in dice)


def face(shown: Face) -> Text:
    """A face as a record may have it, in either language."""
    return face_text(shown)


def face_in_words(face: Face) -> Text:
    """`3`, `anchor`, or `11 (circled, with an X)`."""
    sign = face.floors or SPEC.name("sign", face.kind)
    marks = [_CIRCLED] * face.circled + [_CROSSED] * face.crossed
    return _MARKED.format(sign=sign, marks=COMMA.join(marks)) if marks else as_text(sign)


def place(points: int, language: Language = "en") -> str:
    """What is printed on a place of the deck."""
    return str(points or Text("X", "×")[language])


def stage(position: Position) -> Text:
    """Where the game stands."""
    who = letter(position.turn)
    if position.is_over:
        return Text("Game over", "游戏结束")
    if position.is_stuck:
        return Text("Stuck: {who} cannot play", "卡死：{who} 无法行动").format(who=who)
    if len(position.missions) < position.players:
        return Text("Set-up", "布置")
    return Text("{who} to play", "轮到 {who}").format(who=who)


def water(position: Position) -> Text:
    """How high the water is, and how many tokens can still raise it."""
    return Text("water at {water}, {n} token{s} left", "水位 {water}，余 {n} 张水位标志").format(
        water=position.water, n=len(position.sinkings), s="s" * (len(position.sinkings) != 1)
    )


def holdings(position: Position, seat: Seat) -> Text:
    """A player's mission, cheese and score. Of a state, only what every player can see."""
    hidden = isinstance(position, State) and not position.is_over
    mission = None if hidden or seat >= len(position.missions) else position.missions[seat]
    cheese = position.cheese[seat]
    if hidden and position.edition.rulings.cheese_taken == "secret":
        cheese = (None,) * len(cheese)
    parts = [
        Text("mission {rats}", "任务 {rats}").format(
            rats=slashed(position.edition, mission, "/") if mission else "?"
        )
    ]
    if cheese:
        values = "+".join("?" if value is None else str(value) for value in cheese)
        parts.append(Text("cheese {values}", "起司 {values}").format(values=values))
    if position.is_over and mission:
        score = sum(map(position.points, mission)) + sum(filter(None, cheese))
        parts.append(Text("score {n}", "得分 {n}").format(n=score))
    return _DOT.join(parts)


def slashed(edition: Edition, mission: Iterable[str], sign: str) -> Text:
    """A mission's colours, closed up. Chinese needs no sign while each is one character."""
    names = [colour(edition, rat) for rat in mission]
    return Text(sign, sign * any(len(name.zh) > 1 for name in names)).join(names)


def dice(position: Position) -> Text:
    """The dice in play, with what each shows if it has been rolled."""
    shown = [*map(face, position.rolled), *[NOTHING] * len(position.dice)]
    names = [colour(position.edition, die) for die in position.dice]
    return listed(
        SPACE.join([name, side]) if side.en else name
        for name, side in zip(names, shown, strict=False)
    )
