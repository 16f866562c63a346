"""Reads a game's tie-break in the names of its claims, and tells how one fell out."""

from typing import TYPE_CHECKING, Any, Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import letter, picks_own_winners
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.ties import TieBreak, criterion
from mermaid_rules.core.wording import closed_up
from mermaid_rules.define.mistakes import call_blaming
from mermaid_rules.language.criteria import Criterion, parse_criterion
from mermaid_rules.language.phrases import verbatim

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_OWN_WINNERS: Final = Text(
    "{game} picks its winners in its own `winners`, so a tie-break must be written there",
    "{game} 用自己的 `winners` 判定胜者，平局判定须写在那里",
)
_TOLD: Final = Text(
    "{tied} are tied, and the tie-break is {by}{figures}: {outcome}.",
    "{tied} 打平，看谁 {by}{figures}：{outcome}。",
)


def parse(definition: "Definition[Any]", entry: str, numbers: Any) -> Criterion:
    """What an entry means in a game."""
    if picks_own_winners(definition.state_class):
        raise BadInput(_OWN_WINNERS.format(game=definition.name))
    return parse_criterion(entry, definition.vocabulary_under(numbers), call_blaming)


def narrate(event: TieBreak, numbers: Any) -> Text:
    """Who was tied, what they were compared by, and who is left."""
    try:
        phrase = criterion(numbers, event.by).phrase
    except BadInput:  # It has names of another edition than the one that it is told under.
        phrase = verbatim(event.by)
    tied = {letter(seat): value for seat, value in enumerate(event.values) if value is not None}
    left = [seat for seat, value in tied.items() if value == max(tied.values())]
    figures = COMMA.join(f"{seat} {phrase.figure(value)}" for seat, value in tied.items())
    outcome = Text("{who} comes out ahead", "{who} 胜出")
    if left[1:]:
        outcome = Text("{who} are still tied", "{who} 仍然打平")
    told = _TOLD.format(
        tied=_together(list(tied)),
        by=phrase.words,
        figures=Text(" ({all})", "（{all}）").format(all=figures) if phrase.sign else "",
        outcome=outcome.format(who=_together(left)),
    )
    return closed_up(told)


def _together(seats: list[str]) -> Text:
    return Text(" and ", "、").join([COMMA.join(seats[:-1]), seats[-1]] if seats[1:] else seats)
