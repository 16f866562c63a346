"""A game in players' words: round by round with pictures, and then the scores."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import card_text
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import NOTHING, SPACE, Text, sentences
from mermaid_rules.core.wording import listed
from mermaid_rules.island import events as e
from mermaid_rules.island.pieces import Treasure
from mermaid_rules.island.publish.components import worth
from mermaid_rules.island.state import State
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import (
    Block,
    Illustrated,
    Items,
    Paragraph,
    Section,
    Table,
    Words,
    capital,
)
from mermaid_rules.workbench.publish.example import Example, Scene, outcome
from mermaid_rules.workbench.publish.telling import PLAYER

_OPENING: Final = Text(
    "Here is a whole game, from the table in the set-up picture. {cast}. Each picture shows the "
    "end of a round. Under the island are the treasure that each player carries and has in their "
    "boat, and their action cards.",
    "下面是完整的一局，从布置图中的局面开始。{cast}。每张图画的是一轮结束时的局面，"
    "岛的下方列出各人携带的宝物、小舟里的宝物和行动牌。",
)
_PLAYS: Final = Text("{who} plays {character}", "{who} 扮演{character}")
_ROUND: Final = Text("Round {n}: {tide}", "第 {n} 轮：{tide}")
_AFTER: Final = Text("After round {n}.", "第 {n} 轮结束时。")
_FLOODS: Final = Text("This tide floods {n} column{s}.", "这张潮汐卡会淹没 {n} 列。")
_NO_FLOOD: Final = Text("The water will not rise.", "本轮不涨潮。")
_CARDS: Final = Text("Cards played: {cards}.", "亮出的牌：{cards}。")
_CARD: Final = Text("{who} {card}", "{who} {card}")
_APPLIES: Final = {
    "tide": Text("The {name} tide affects {who}.", "{who} 受到{name}的影响。"),
    "character": Text("{name}'s ability applies to {who}.", "{who} 的{name}能力生效。"),
}
_PICKS: Final = Text(
    "{who} plays the prank on {target}, who is in the same place.",
    "{who} 向同在一处的 {target} 捣蛋。",
)
_MARKED: Final = Text("{card} points", "{card} 分")
_SCORES: Final = Text("The final scores", "终局计分")
_TOTAL: Final = Text("Total", "总分")
_IN_THE_BOAT: Final = Text("In the boat", "小舟里的宝物")
_SOURCES: Final = {
    "score.treasure": Text("Treasure", "宝物分"),
    "score.certificates": Text("Certificates", "讨伐证"),
    "score.tiers": Text("Sets", "阶梯奖励"),
    "score.bento": Text("Bento", "便当"),
    "score.thefts": Text("Thefts", "抢夺"),
}


def story(brief: Brief, example: Example) -> Iterator[Block]:
    names = brief.edition.numbers.glossary
    cast = Text("; ", "，").join(
        _PLAYS.format(who=letter(seat), character=names.name("character", player.character))
        for seat, player in enumerate(example.end.players)
    )
    yield Paragraph(_OPENING.format(cast=cast))
    yield from rounds(brief, example)


def rounds(brief: Brief, example: Example) -> Iterator[Section]:
    """Each round, and then the scores."""
    for number, scene in enumerate(example.rounds, 1):
        yield _round(brief, number, scene)
    yield Section(_SCORES, [_scores(brief, example), outcome(example.end)], "scene")


def worths(cards: Sequence[Treasure]) -> Text:
    """Treasure by each card's printed value, and its marks: `2 points, 3+1 points`."""
    return listed(_MARKED.format(card=card) if card.marks else worth(card.value) for card in cards)


def told(brief: Brief, events: Sequence[Event]) -> list[Event]:
    """What the players do, and what the water does, without the bookkeeping."""
    return [
        event
        for event in events
        if (brief.definition.is_told(event) or isinstance(event, e.Passed))
        and not isinstance(event, e.Flipped | e.Stowed | e.Scored | e.Won)
    ]


def _round(brief: Brief, number: int, scene: Scene) -> Section:
    numbers = brief.edition.numbers
    tide = next(event.tide for event in scene.events if isinstance(event, e.Flipped))
    floods = numbers.tide_columns[tide]
    water = _FLOODS.format(n=floods, s="s" * (floods > 1)) if floods else _NO_FLOOD
    cards = [
        _CARD.format(who=letter(event.seat or 0), card=numbers.glossary.name("card", event.card))
        for event in scene.events
        if isinstance(event, e.Revealed)
    ]
    opening = [
        water if brief.has("flood.advance") else NOTHING,
        card_text(brief.rules, "tide", tide),
        _CARDS.format(cards=Text(", ", "，").join(cards)) if cards else NOTHING,
    ]
    lines = [
        Paragraph(sentences(_sentence(brief, event) for event in events))
        for _, events in groupby(told(brief, scene.events), lambda event: event.seat)
    ]
    picture = brief.picture(str(number), scene.state, _AFTER.format(n=number))
    title = _ROUND.format(n=number, tide=capital(numbers.glossary.name("tide", tide)))
    text = Paragraph(sentences(opening)), Items(lines)
    return Section(title, [Illustrated(text, picture)], "scene")


def _sentence(brief: Brief, event: Event) -> Text:
    """The game's own, but where that would list a card's numbers, or tell of a jump to nowhere."""
    who, numbers = letter(event.seat or 0), brief.edition.numbers
    if isinstance(event, e.Applied) and event.rule in numbers.new_rules:
        kind, _, card = event.rule.partition(".")
        return _APPLIES[kind].format(who=who, name=numbers.glossary.name(kind, card))
    if isinstance(event, e.Jumped) and event.origin == event.place:
        return _PICKS.format(who=who, target=letter(event.target))
    return brief.sentence(event)


def _scores(brief: Brief, example: Example) -> Table:
    end: State = example.end
    events = (event for scene in example.rounds[-1:] for event in scene.events)
    points = {(it.seat, it.rule): it.points for it in events if isinstance(it, e.Scored)}
    sources = [rule for rule in brief.rules if any(rule == scored for _, scored in points)]
    heads = (_SOURCES.get(rule) or brief.rules[rule].rule.title for rule in sources)
    rows: list[Sequence[Words]] = [
        (
            SPACE.join(
                [letter(seat), brief.edition.numbers.glossary.name("character", player.character)]
            ),
            worths(player.boat),
            *(points.get((seat, rule), 0) for rule in sources),
            total,
        )
        for seat, (player, total) in enumerate(zip(end.players, end.scores(), strict=True))
    ]
    return Table((PLAYER, _IN_THE_BOAT, *heads, _TOTAL), rows)
