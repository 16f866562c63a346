"""A game in players' words: told by its moves, with a picture every so many turns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, SEMICOLON, SPACE, Text, sentences
from mermaid_rules.core.wording import closed_up
from mermaid_rules.ship import events as e
from mermaid_rules.ship.captions import face_in_words
from mermaid_rules.ship.pieces import Mission
from mermaid_rules.ship.state import State
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import (
    Block,
    Illustrated,
    Paragraph,
    Section,
    Table,
    Words,
)
from mermaid_rules.workbench.publish.example import Example, Scene, abridged, outcome
from mermaid_rules.workbench.publish.telling import PLAYER

_TURNS_TO_A_PICTURE: Final = 10
_UNTOLD: Final = (
    *(e.Rolled, e.SetAside, e.Boxed, e.Recalled, e.TurnEnded),
    *(e.Revealed, e.Ate, e.Won),
)
_OPENING: Final = Text(
    "Here is a game from the start. You may see the missions, which the players keep secret: "
    "{missions}. After the first turn we tell only which die is picked, not the whole roll.",
    "下面是从头开始的一局。各人的任务对彼此保密，这里先告诉你：{missions}。"
    "第一个回合之后，我们只讲选中的那颗骰子，不再列出全部骰面。",
)
_BACKS: Final = Text("{who} has {rats}", "{who} 是{rats}")
_ROLLS: Final = Text("A rolls {faces}.", "A 掷出{faces}。")
_SHOWS: Final = Text("{die} {face}", "{die} {face}")
_PICKS: Final = Text("{who} picks the {die} {face}.", "{who} 选{die}骰的 {face}。")
_AIMS: Final = Text("{who} uses it on the {rat} rat.", "{who} 把它用在{rat}鼠身上。")
_TURNS: Final = Text("Turns {first} to {last}", "第 {first} 至 {last} 回合")
_ONE_TURN: Final = Text("Turn {last}", "第 {last} 回合")
_AFTER: Final = Text("After turn {n}.", "第 {n} 回合结束时。")
_SCORES: Final = Text("The final scores", "终局计分")
_HEADS: Final = PLAYER, Text("Mission", "任务"), Text("Rats", "老鼠得分")
_CHEESE, _TOTAL = Text("Cheese", "起司"), Text("Total", "总分")


def merit(end: State, events: Sequence[Event]) -> float:
    """Many rules come up, no move goes nowhere, one player wins, and it is soon told."""
    idle = sum(isinstance(event, e.Moved) and event.start == event.end for event in events)
    turns = sum(isinstance(event, e.Chose) for event in events)
    shown = len({event.rule for event in events})
    return shown - 4 * idle + 5 * (len(end.winners()) == 1) - turns / 4


def story(brief: Brief, example: Example) -> Iterator[Block]:
    missions = SEMICOLON.join(
        _BACKS.format(who=letter(seat), rats=COMMA.join(_colour(brief, rat) for rat in mission))
        for seat, mission in enumerate(example.end.missions)
    )
    yield Paragraph(_OPENING.format(missions=missions))
    for part in abridged(list(enumerate(example.rounds, 1))):
        if isinstance(part, Paragraph):
            yield part
        elif part:
            size = ceil(len(part) / ceil(len(part) / _TURNS_TO_A_PICTURE))
            yield from (_turns(brief, part[at : at + size]) for at in range(0, len(part), size))
    if example.end.is_over:
        yield Section(_SCORES, [_scores(brief, example.end), outcome(example.end)], "scene")
    else:
        yield outcome(example.end)


def _turns(brief: Brief, turns: Sequence[tuple[int, Scene]]) -> Section:
    (first, _), (last, scene) = turns[0], turns[-1]
    lines = [Paragraph(_turn(brief, number, turn.events), number) for number, turn in turns]
    picture = brief.picture(str(last), scene.state, _AFTER.format(n=last))
    title = (_TURNS if first < last else _ONE_TURN).format(first=first, last=last)
    return Section(title, [Illustrated(lines, picture)], "scene tall")


def _turn(brief: Brief, number: int, events: Sequence[Event]) -> Text:
    told = [_sentence(brief, event) for event in events if not isinstance(event, _UNTOLD)]
    faces = [
        _SHOWS.format(die=_colour(brief, event.die), face=face_in_words(event.face))
        for event in events
        if isinstance(event, e.Rolled)
    ]
    roll = [_ROLLS.format(faces=COMMA.join(faces))] if number == 1 and faces else []
    return closed_up(sentences([*roll, *told]))


def _sentence(brief: Brief, event: Event) -> Text:
    who = letter(event.seat or 0)
    match event:
        case e.Chose(die=die, face=face):
            return _PICKS.format(who=who, die=_colour(brief, die), face=face_in_words(face))
        case e.Aimed(rat=rat):
            return _AIMS.format(who=who, rat=_colour(brief, rat))
    return brief.sentence(event)


def _scores(brief: Brief, end: State) -> Table:
    def rats(mission: Mission) -> Text:
        return COMMA.join(SPACE.join([_colour(brief, r), end.points(r)]) for r in mission)

    has_cheese = bool(brief.edition.numbers.cheese)
    rows: list[Sequence[Words]] = [
        (
            letter(seat),
            rats(mission),
            sum(map(end.points, mission)),
            *[sum(end.cheese[seat])] * has_cheese,
            end.scores()[seat],
        )
        for seat, mission in enumerate(end.missions)
    ]
    return Table((*_HEADS, *[_CHEESE] * has_cheese, _TOTAL), rows)


def _colour(brief: Brief, colour: str) -> Text:
    name: Text = brief.edition.numbers.glossary.name("colour", colour)
    return name
