"""Events as plain sentences."""

from typing import Any

from attrs import asdict

from mermaid_rules.core.events import Event
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.core.wording import closed_up, listed
from mermaid_rules.ship import captions
from mermaid_rules.ship import events as e
from mermaid_rules.ship.pieces import SPEC

SENTENCES: dict[tuple[type[Event], str], Text] = {
    (e.Seated, "setup.players"): Text(
        "{players} sit down; A starts.", "{players} 人入座，A 先手。"
    ),
    (e.Launched, "setup.ship"): Text(
        "The rats start on floor {floor}, and the water at {water}.",
        "老鼠从 {floor} 层出发，水位为 {water}。",
    ),
    (e.Shuffled, "setup.tokens"): Text(
        "The sinking tokens are shuffled: {tokens} in all.", "洗匀 {tokens} 张水位标志。"
    ),
    (e.Stocked, "setup.tokens"): Text(
        "Floors with cheese: {floors}.", "放有起司的楼层：{floors}。"
    ),
    (e.Dealt, "setup.missions"): Text("{who}'s mission is {mission}.", "{who} 的任务是{mission}。"),
    (e.Flipped, "sink.when"): Text(
        "The dice have run low, so {who} turns up a sinking token: {floors}.",
        "骰子将尽，{who} 翻开一张水位标志：{floors}。",
    ),
    (e.Rose, "sink.rise"): Text(
        "The water rises from {start} to {end}.", "水位从 {start} 升到 {end}。"
    ),
    (e.Halted, "sink.stop"): Text(
        "It stops short, at the first floor with a rat.", "海水在第一个有老鼠的楼层提前停下。"
    ),
    (e.Halted, "sink.again"): Text(
        "Rats still tread water, so it stays at {floor}.", "水面上还有老鼠，水位停在 {floor}。"
    ),
    (e.Floated, "sink.again"): Text(
        "Floating up to {floor}: {rats}.", "{rats}随水浮到 {floor} 层。"
    ),
    (e.Floated, "sink.tread"): Text(
        "Now treading water on floor {floor}: {rats}.", "{rats}在 {floor} 层落水，浮在水面。"
    ),
    (e.Drowned, "sink.lone"): Text(
        "The {rat} rat is caught alone, and drowns.", "{rat}鼠独自被淹，被海水冲走。"
    ),
    (e.Drowned, "water.last"): Text(
        "The {rat} rat is left alone in the water, and drowns.", "水面上只剩{rat}鼠，它被海水冲走。"
    ),
    (e.Shuffled, "sink.tokens"): Text(
        "That was the last token, so all are shuffled again.", "水位标志已翻完，全部重洗。"
    ),
    (e.Recalled, "sink.recall"): Text("The dice come back: {dice}.", "收回骰子，现有{dice}。"),
    (e.Rolled, "turn.roll"): Text("The {die} die shows {face}.", "{die}骰掷出 {face}。"),
    (e.Chose, "turn.choose"): Text(
        "{who} picks the {die} die: {face}.", "{who} 选{die}骰：{face}。"
    ),
    (e.Aimed, "face.circle"): Text(
        "It is circled, and {who} uses it on the {rat} rat.",
        "骰面带圆圈，{who} 把它用在{rat}鼠身上。",
    ),
    (e.Moved, "face.number"): Text(
        "The {rat} rat climbs from {start} to {end}.", "{rat}鼠从 {start} 层爬到 {end} 层。"
    ),
    (e.Moved, "face.arrow"): Text(
        "The {rat} rat catches up, from {start} to {end}.", "{rat}鼠从 {start} 层追到 {end} 层。"
    ),
    (e.Moved, "face.anchor"): Text(
        "The {rat} rat is dragged from {start} down to {end}.",
        "{rat}鼠从 {start} 层被拖到 {end} 层。",
    ),
    (e.SetAside, "die.aside"): Text("The {die} die is set aside.", "{die}骰搁置一旁。"),
    (e.Kept, "face.cross"): Text("The X keeps the {die} die in play.", "{die}骰带 ×，不必搁置。"),
    (e.Boxed, "die.box"): Text("The {die} die leaves the game.", "{die}骰退出游戏。"),
    (e.Took, "cheese.take"): Text(
        "{who} takes the cheese on floor {floor}, worth {value}.",
        "{who} 拿走 {floor} 层的起司，值 {value} 分。",
    ),
    (e.Boarded, "deck.board"): Text(
        "The {rat} rat reaches the deck, for {points} point{s}.",
        "{rat}鼠登上甲板，值 {points} 分。",
    ),
    (e.Boarded, "end.share"): Text(
        "The {rat} rat is put on the best free place, for {points} point{s}.",
        "{rat}鼠被放到最高的空位上，值 {points} 分。",
    ),
    (e.TurnEnded, "turn.order"): Text("{who}'s turn ends.", "{who} 的回合结束。"),
    (e.Stuck, "turn.roll"): Text(
        "{who} has no die to roll, and the ship does not sink: the game is stuck.",
        "{who} 无骰可掷，船也不沉：游戏卡死。",
    ),
    (e.Stuck, "turn.choose"): Text(
        "{who} has no rat to move, and the game has not ended: it is stuck.",
        "{who} 无鼠可动，游戏又没有结束：就此卡死。",
    ),
    (e.Ended, "end.deck"): Text("The deck is full: the game ends.", "甲板已满，游戏结束。"),
    (e.Ended, "end.last"): Text(
        "Only the last rats still flee: the game ends.", "仍在逃命的老鼠所剩无几，游戏结束。"
    ),
    (e.Revealed, "score.mission"): Text(
        "{who}'s mission ({mission}) scores {points}.", "{who} 的任务（{mission}）得 {points} 分。"
    ),
    (e.Ate, "score.cheese"): Text(
        "{who}'s cheese scores {values}.", "{who} 的起司得 {values} 分。"
    ),
    (e.Won, "end.winner"): Text("{who} wins with {score} point{s}.", "{who} 以 {score} 分获胜。"),
}
"""The usual sentence for each kind of event under each rule."""


def narrate(event: Event, edition: Any = None) -> Text:
    """What happened, in one sentence. It tells no more than the event does, redacted or not."""
    names = edition.numbers.glossary if edition else SPEC
    fields = asdict(event, recurse=False)
    words = {name: _words(name, value, names) for name, value in fields.items()}
    plural = "s" * (fields.get("points", fields.get("score")) != 1)
    return closed_up(_sentence(event).format(who=words["seat"], s=plural, **words))


def _sentence(event: Event) -> Text:
    match event:
        case e.Dealt(mission=None):
            return Text("{who} is dealt a mission.", "{who} 领到一张任务。")
        case e.Took(value=None):
            return Text("{who} takes the cheese on floor {floor}.", "{who} 拿走 {floor} 层的起司。")
        case e.Flipped(floors=0):
            return Text(
                "The dice have run low, but no sinking token is left.",
                "骰子将尽，但水位标志已用完。",
            )
        case e.Moved(start=start, end=end) if start == end:
            return Text(
                "No rat lies that way, so the {rat} rat stays on {end}.",
                "那个方向没有别的老鼠，{rat}鼠留在 {end} 层。",
            )
    return SENTENCES[type(event), event.rule]


def _words(field: str, value: Any, names: Glossary) -> Text:
    match field, value:
        case "seat", int():
            return as_text(letter(value))
        case "rat" | "die", _:
            return names.name("colour", value)
        case "rats" | "dice" | "mission", tuple():
            return listed(names.name("colour", each) for each in value)
        case "face", _:
            return captions.face(value)
        case "values", _:
            return as_text(sum(value))
        case _, tuple():
            return listed(value)
    return as_text(value)
