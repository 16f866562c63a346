"""The plain way to tell an example, for a game that has no way of its own."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import COLON, SEMICOLON, Text
from mermaid_rules.define.state import Played
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import Block, Paragraph, Table, capital
from mermaid_rules.workbench.publish.example import Example, Scene, abridged, outcome

PLAYER: Final = Text("Player", "玩家")
AT_THE_END: Final = Text("The table at the end.", "最后的局面。")
_TURN: Final = Text("Turn", "回合")
_WHAT: Final = Text("What happens", "经过")
_SCORE: Final = Text("Score", "得分")


def story(brief: Brief, example: Example) -> Iterator[Block]:
    """A row for each round, or each turn if the game has no rounds, with the scores after it."""
    definition = brief.definition
    has_rounds = Played not in definition.closing
    turns = example.rounds if has_rounds else list(_turns(example))
    seats = [letter(seat) for seat in range(len(example.end.scores()))]
    heads: list[Text | str] = [capital(definition.unit) if has_rounds else _TURN, _WHAT, *seats]
    for part in abridged(list(enumerate(turns, 1))):
        if isinstance(part, Paragraph):
            yield part
        elif part:
            yield Table(heads, [(n, _told(brief, t.events), *t.state.scores()) for n, t in part])
    yield brief.picture("1", example.end, AT_THE_END)
    yield Table((PLAYER, _SCORE), list(zip(seats, example.end.scores(), strict=True)))
    yield outcome(example.end)


def _turns(example: Example) -> Iterator[Scene]:
    """The steps, joined for as long as no other player is asked."""
    asked: list[tuple[Seat | None, Scene]] = []
    seat: Any = None
    for before, step in zip([example.setup, *example.rounds], example.rounds, strict=False):
        seat = before.state.actor if isinstance(before.state.actor, int) else seat
        asked.append((seat, step))
    for _, pairs in groupby(asked, lambda pair: pair[0]):
        steps = [step for _, step in pairs]
        yield Scene(tuple(event for step in steps for event in step.events), steps[-1].state)


def _told(brief: Brief, events: Sequence[Event]) -> Text:
    """The events in one line. A seat is not named again in its own next event."""
    said, last = [], ""
    for event in filter(brief.definition.is_told, events):
        words = brief.sentence(event)
        en, zh = words.en.removeprefix(last + COLON.en), words.zh.removeprefix(last + COLON.zh)
        said.append(Text(en.rstrip("."), zh.rstrip("。")))
        last = "" if event.seat is None else letter(event.seat)
    return SEMICOLON.join(said)
