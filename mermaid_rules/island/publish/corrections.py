"""The figures for the errata sheet.

The corrections to the first printing's example all come from one game: that example, with the
moves that this edition forbids changed, and played on to its end. So they agree with each other.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import shipped_toml
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text, sentences
from mermaid_rules.core.wording import listed
from mermaid_rules.define import Definition
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.island import events as e
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import Card
from mermaid_rules.island.publish import story
from mermaid_rules.island.publish.components import reserve
from mermaid_rules.island.publish.example import effort, example_bot, merit
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.choosing import best_game
from mermaid_rules.workbench.publish.document import Paragraph, Section
from mermaid_rules.workbench.publish.example import Example, refereed
from mermaid_rules.workbench.publish.parts import Corrections

_REPAIR_STEPS: Final = 30_000
_OTHERWISE: Final = Text(
    "We cannot fit this example to this edition. Read the one in the new rulebook.",
    "我们无法按本版改正这个示例，请改读新版规则书中的对局示例。",
)
_APPENDIX: Final = Text("The first printing's example, corrected", "改正后的初版示例")
_HOW: Final = Text(
    "The corrections to the example all come from this one game. It has the first printing's "
    "set-up and tide cards, and its moves but for those that we changed to make the game legal. "
    "Where the first printing stops, we play on to the end.",
    "上面对示例的各条勘误都出自下面这一局。它沿用初版的布置和潮汐卡，只为合乎规则而改动了部分走法；"
    "初版没有细讲的最后几轮，由我们补完。",
)
_LOAD: Final = Text(
    "Treasure carried: {carry}. In the boat: {boat}.", "携带的宝物：{carry}；小舟：{boat}。"
)
_CARDS: Final = Text("Hand: {hand}. Fatigue pile: {fatigue}.", "手牌：{hand}；疲劳区：{fatigue}。")
_SCORE: Final = Text("{who}'s boat: {boat}; score: {n}.", "{who} 的小舟：{boat}；总分 {n}。")


def corrections(brief: Brief) -> Corrections:
    numbers = brief.edition.numbers
    figures: dict[str, object] = {
        "round_trip": 2 * numbers.columns,
        "fours.dealt": sum(group.cards.count(4) for group in numbers.treasure),
        "fours.reserve": reserve(brief.edition).count(4),
    }
    if not (example := corrected_example(brief.definition, brief.edition)):
        return Corrections(figures, _OTHERWISE)
    appendix = Section(_APPENDIX, [Paragraph(_HOW), *story.rounds(brief, example)])
    played = dict(_figures(brief, example))
    return Corrections(figures | played, _OTHERWISE, [appendix], [*played])


@lru_cache(maxsize=16)
def corrected_example(definition: Definition[Any], edition: Edition) -> Example | None:
    """The first printing's example as a whole legal game, if the edition can play it at all."""
    tools = tools_of(definition)
    record = Node(shipped_toml("examples", str(tools.example)) | {"game": definition.name})
    try:
        repair = tools.repair_moves(record, edition, _REPAIR_STEPS, None)
    except BadInput:
        return None
    if not (repair and repair.record):
        return None
    legal = definition.read_record(parse_toml(repair.record, "example"))
    replay = definition.referee_record(legal)
    begun = Game(replay.start, replay.actions)
    game = best_game(begun, example_bot(definition, edition), merit, 1 + effort(edition) // 20)
    return refereed(definition, game)


def _figures(brief: Brief, example: Example) -> Iterator[tuple[str, object]]:
    """`play.2.C` is what C does in round 2, and `treks.2.C` whether that is a trek.

    `load.2.C` and `cards.2.C` are what C has after that round.
    """
    names = brief.edition.numbers.glossary

    def cards(pile: tuple[Card, ...]) -> Text:
        return listed(names.name("card", card) for card in pile)

    for number, (events, state) in enumerate(example.rounds, 1):
        told = story.told(brief, events)
        for seat, player in enumerate(state.players):
            key = f"{number}.{letter(seat)}"
            own = (brief.sentence(event) for event in told if event.seat == seat)
            yield f"play.{key}", sentences(own)
            yield f"treks.{key}", e.Revealed("round.resolve", seat, "trek") in events
            carry, boat = story.worths(player.carry), story.worths(player.boat)
            yield f"load.{key}", _LOAD.format(carry=carry, boat=boat)
            hand, fatigue = cards(player.hand), cards(player.fatigue)
            yield f"cards.{key}", _CARDS.format(hand=hand, fatigue=fatigue)
    final = (
        _SCORE.format(
            who=letter(seat), boat=story.worths(player.boat), n=example.end.scores()[seat]
        )
        for seat, player in enumerate(example.end.players)
    )
    yield "final_scores", sentences(final)
