"""The worked example: a game that is played, written down, refereed, and then told."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import State, letter
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.define import Definition
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.workbench.publish.document import Paragraph

T = TypeVar("T")

_FIRST, _LAST = 40, 8
_GAP: Final = Text(
    "Play goes on in the same way, and we skip to near the end.",
    "此后照此进行，这里直接跳到最后几步。",
)
_STUCK: Final = Text(
    "Here the game is stuck: nobody can play on, and by these rules it has not ended.",
    "对局到此卡住了：谁也无法继续，而按本版规则游戏并未结束。",
)
_ENDLESS: Final = Text(
    "We stop here, although the game has not ended. None of the games that we tried did.",
    "对局仍未结束，我们就讲到这里。我们试过的对局都没能结束。",
)


class Scene(NamedTuple):
    """The set-up or one round, with the state that it left."""

    events: tuple[Event, ...]
    state: Any


class Example(NamedTuple):
    """A legal game as its record has it."""

    record: str
    setup: Scene
    rounds: list[Scene]

    @property
    def end(self) -> Any:
        return (self.rounds or [self.setup])[-1].state


def refereed(definition: Definition[Any], game: Game[Any]) -> Example:
    """What the referee makes of a game's record. So the book tells what `replay` would."""
    record = game.dumps()
    replay = definition.referee(parse_toml(record, "example"), Terms())
    if replay.faults:
        raise AssertionError(f"the referee refuses the example: {replay.faults[0].message}")
    setup, *rounds = (
        Scene(tuple(e for e in scene.events if isinstance(e, Event)), scene.state)
        for scene in replay.scenes
    )
    return Example(record, setup, rounds)


def abridged(turns: Sequence[T]) -> Iterator[Sequence[T] | Paragraph]:
    """All the turns; or of a long game, the first and the last, with a note between them."""
    if len(turns) <= _FIRST + 2 * _LAST:
        yield turns
    else:
        yield from (turns[:_FIRST], Paragraph(_GAP, is_note=True), turns[-_LAST:])


def outcome(end: State) -> Paragraph:
    """Who has won, or why nobody has."""
    if not end.is_over:
        return Paragraph(_STUCK if end.is_stuck else _ENDLESS, is_note=True)
    winners, scores = end.winners(), end.scores()
    if len(scores) == 1:
        words = Text("A ends with {n} point{s}.", "A 最终得到 {n} 分。")
    elif not winners:
        words = Text("Nobody wins.", "无人获胜。")
    elif len(winners) > 1:
        words = Text("{who} share the win.", "{who} 并列获胜。")
    elif scores.count(scores[winners[0]]) > 1:
        words = Text("{who} wins the tie at {n} point{s}.", "同为 {n} 分，{who} 在平局判定中胜出。")
    else:
        words = Text("{who} wins with {n} point{s}.", "{who} 以 {n} 分获胜。")
    score = scores[winners[0] if winners else 0]
    who = COMMA.join(map(letter, winners))
    return Paragraph(words.format(who=who, n=score, s="s" * (score != 1)), is_note=True)
