"""Says why an action is illegal, and under which rule. The rules alone decide that it is."""

from functools import partial
from typing import Any

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Question, letter
from mermaid_rules.core.text import NOTHING, Text
from mermaid_rules.core.wording import GAME_OVER, MALFORMED, closed_up, listed, no_option
from mermaid_rules.ship import actions, captions
from mermaid_rules.ship.pieces import WHITE, Die, Rat
from mermaid_rules.ship.rules.ending import end_reason
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.rules.setup import DealMission
from mermaid_rules.ship.rules.sinking import FlipToken, sinking_due
from mermaid_rules.ship.rules.turn import ChooseDie, NoDie, NoRat, RollDie
from mermaid_rules.ship.state import State

_DUTIES: dict[type, Text] = {
    DealMission: Text("a mission must be dealt", "现在要发一张任务"),
    FlipToken: Text("{who} must turn up a sinking token", "{who} 要翻一张水位标志"),
    RollDie: Text("{who} must roll the next die", "{who} 要掷下一颗骰子"),
    ChooseDie: Text("{who} must use a die", "{who} 要选用一颗骰子"),
    TakeCheese: Text("{who} takes a cheese token", "{who} 要拿走一个起司"),
    NoDie: Text("the game is stuck: {who} has no die to roll", "游戏已卡死：{who} 无骰可掷"),
    NoRat: Text("the game is stuck: {who} has no rat to move", "游戏已卡死：{who} 无鼠可动"),
}
_STAND_IN = Text(
    " (the set is a stand-in: list your own under [house] {key})",
    "（这是代用配件：可在房规的“{key}”中写入你的配件）",
)


def duty(state: State) -> Text:
    """What a game that is not over waits for, in words."""
    return _DUTIES[type(state.agenda[0])].format(who=letter(state.turn))


def refusal(state: State, action: object) -> IllegalAction:
    """The error for an action that is not among the state's legal ones."""
    if state.is_over:
        return IllegalAction(GAME_OVER, end_reason(state) or "end.last")
    question = state.agenda[0]
    assert isinstance(question, Question)
    if state.is_stuck:
        return IllegalAction(duty(state), question.under)
    try:
        found = _particular(state, question, action)
    except MALFORMED:
        found = None
    if found:
        return IllegalAction(closed_up(found[0]), found[1])
    shown = partial(definition_of(state.game).action_text, edition=state.edition)
    return IllegalAction(
        no_option(action, duty(state), state.legal_actions(), shown), question.under
    )


def _particular(
    state: State, question: Question[Any, Any], action: object
) -> tuple[Text, str] | None:
    numbers = state.edition.numbers
    match question, action:
        case DealMission(), actions.Deal(mission):
            why = Text("no mission {rats} is left to deal{hint}", "没有可发的{rats}任务{hint}")
            hint = _hint(state, "missions", mission in numbers.missions)
            return why.format(
                rats=captions.colours(state.edition, mission), hint=hint
            ), question.under
        case FlipToken(), actions.Sink(floors):
            why = Text(
                "no sinking token of {n} is face down; left: {left}{hint}",
                "未翻的水位标志里没有 {n}，只有：{left}{hint}",
            )
            hint = _hint(state, "sinkings", floors in numbers.sinkings)
            return why.format(n=floors, left=listed(state.sinkings), hint=hint), "sink.tokens"
        case RollDie(), actions.Sink() if not sinking_due(state):
            why = Text(
                "the ship does not sink with {n} dice in play", "还有 {n} 颗骰子，船不会下沉"
            )
            return why.format(n=len(state.dice)), "sink.when"
        case RollDie(), actions.Roll(die, face) if face not in numbers.dice[die]:
            why = Text("the {die} die has no face {face}{hint}", "{die}骰没有 {face} 这一面{hint}")
            hint = _hint(state, "dice", False)
            words = why.format(
                die=captions.colour(state.edition, die), face=captions.face(face), hint=hint
            )
            return words, question.under
        case RollDie(), actions.Roll(die):
            return _absent(state, die)
        case ChooseDie(), actions.Move(die, rat):
            return _absent(state, die) or _misaimed(state, die, rat)
        case TakeCheese(), actions.Cheese(value):
            why = Text("no cheese worth {n} is left{hint}", "没有剩下值 {n} 分的起司{hint}")
            hint = _hint(state, "cheese", value in numbers.cheese)
            return why.format(n=value, hint=hint), question.under
    return None


def _hint(state: State, key: str, in_the_set: bool) -> Text:
    """Whoever names a piece that our made-up set lacks may well own the real one."""
    return (
        _STAND_IN.format(key=state.edition.numbers.spec.term("number", key))
        if key in state.edition.stand_ins and not in_the_set
        else NOTHING
    )


def _absent(state: State, die: Die) -> tuple[Text, str] | None:
    name = captions.colour(state.edition, die)
    if die in state.dice:
        return None
    if die in state.aside:
        why = Text("the {die} die is set aside until the ship sinks", "{die}骰已搁置，沉船后才收回")
        return why.format(die=name), "die.aside"
    why = Text("the {die} die has left the game with its rat", "{die}骰已随它的老鼠退出游戏")
    return why.format(die=name), "die.box"


def _misaimed(state: State, die: Die, rat: Rat) -> tuple[Text, str]:
    if rat == WHITE:
        why = Text("there is no {rat} rat: name the rat to move", "没有{rat}鼠：须指明移动哪只老鼠")
    elif rat not in state.rats:
        why = Text("the {rat} rat no longer flees", "{rat}鼠已不在逃命")
    else:
        why = Text(
            "the {die} die shows no circle, so it cannot move the {rat} rat",
            "{die}骰的骰面没有圆圈，不能移动{rat}鼠",
        )
    return why.format(
        die=captions.colour(state.edition, die), rat=captions.colour(state.edition, rat)
    ), "face.circle"
