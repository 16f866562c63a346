"""Why a record is wrong where no single action is illegal: it says too little, or too much.

These only explain. That something is a fault follows from what the engine asks, or does not ask.
"""

from collections.abc import Sequence
from typing import Any, Final

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Question, Seat, letter
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.formats.records import Fault
from mermaid_rules.island import actions, events
from mermaid_rules.island.notation import action_text
from mermaid_rules.island.pieces import SPEC, Card, Treasure
from mermaid_rules.island.records.record import Play
from mermaid_rules.island.refusals import duty, place_name
from mermaid_rules.island.rules.prank import PickTarget, Step
from mermaid_rules.island.rules.rest import ShareRest, allowance, neighbours
from mermaid_rules.island.state import State

_CAUSES: Final = {
    "gather.blocked": Text("a monster guards {place}", "{place} 有海怪把守"),
    "gather.empty": Text("no treasure lies at {place}", "{place} 没有宝物"),
    "carry.limit": Text("{who} can carry no more", "{who} 已经拿不下了"),
    "subdue.nothing": Text("there is no monster at {place}", "{place} 没有海怪"),
    "subdue.success": Text("the roll succeeds", "讨伐成功"),
    "subdue.failure": Text("the roll fails", "讨伐失败"),
    "subdue.drop": Text("{who} carries nothing", "{who} 空着手"),
    "prank.steal": Text("the target carries nothing", "目标空着手"),
}
_CONSEQUENCES: Final[dict[type, Text]] = {
    actions.Take: Text("{who} cannot take {card}", "{who} 不能拿走 {card}"),
    actions.Give: Text("{who} cannot steal {card}", "{who} 不能抢走 {card}"),
    actions.Drop: Text("{who} cannot drop {card}", "{who} 不会掉落 {card}"),
    actions.Keep: Text("there is no drop to avoid", "没有可以免除的掉落"),
    actions.Roll: Text("no die is rolled", "不用掷骰"),
}


def missing(question: Question[Any, Any], play: Play, options: Sequence[Action]) -> IllegalAction:
    """A choice with several possibilities is left out."""
    why = Text(
        "{duty}, but the record does not choose among: {options}",
        "{duty}，但记录没有写明是哪一个：{options}",
    )
    written = COMMA.join(Text(play.words(each), play.words(each, "zh")) for each in options)
    return IllegalAction(why.format(duty=duty(question), options=written), question.under)


def unasked(
    state: State, seat: Seat, detail: Action, told: Sequence[Event | Fault]
) -> IllegalAction:
    """A detail is written for an action that, as `told`, never came to it."""
    if state.edition.numbers.replaced:  # The causes below are those that the book's rules have.
        why = Text("the rules do not let {who} {action} here", "按规则，{who} 此时不能 {action}")
        return IllegalAction(
            why.format(who=letter(seat), action=action_text(detail)), "round.resolve"
        )
    seen = {type(event) for event in told}
    idle = [event.rule for event in told if isinstance(event, events.Idled)]
    match detail:
        case actions.Move():
            return IllegalAction(duty(PickTarget(seat)), PickTarget.under)
        case actions.Jump() | actions.Give() if events.Jumped not in seen:
            return IllegalAction(duty(Step(seat)), Step.under)
        case actions.Drop() | actions.Keep() if events.Rolled in seen:
            rule = "subdue.success" if events.Subdued in seen else "subdue.drop"
        case actions.Give() if not idle:
            rule = "prank.steal"
        case _:
            rule = idle[0] if idle else "subdue.failure"
    why = Text(", so ", "，所以 ").join([_CAUSES[rule], _CONSEQUENCES[type(detail)]])
    place, card = place_name(state.players[seat].place), getattr(detail, "card", None)
    return IllegalAction(why.format(who=letter(seat), place=place, card=card), rule)


def unshared(state: State, rester: Seat, seat: Seat, card: Card, wanted: int) -> IllegalAction:
    """A player takes back a card, one of `wanted`, that a rest does not offer."""
    most = None
    if seat >= len(state.players):
        why = Text("nobody sits at seat {who}", "{who} 座没有玩家")
    elif seat == rester:
        why = Text("a rest is shared only with other players", "休整只能分享给别的玩家")
    elif state.players[seat].place != state.players[rester].place:
        why = Text("{who} is not in the same cell as {rester}", "{who} 与 {rester} 不在同一格")
    elif ShareRest(seat, rester) not in neighbours(state, rester):
        why = Text(
            "by the ruling on who shares a rest, one at {place} is not shared",
            "按“谁能分享休整”的裁定，在 {place} 休整不能分享",
        )
    elif wanted > (most := allowance(state, seat, rester)):
        why = Text(
            "{who} may take back at most {most}, not {wanted}",
            "{who} 最多收回 {most} 张，不能收回 {wanted} 张",
        )
    else:
        why = Text("{who} has no {card} card in the fatigue pile", "{who} 的疲劳区里没有{card}牌")
    reason = why.format(
        who=letter(seat),
        rester=letter(rester),
        place=place_name(state.players[rester].place),
        card=SPEC.name("card", card),
        most=most,
        wanted=wanted,
    )
    return IllegalAction(reason, ShareRest.under)


def needless_pass(state: State, seat: Seat) -> IllegalAction:
    """A player passes with cards in hand."""
    why = Text("{who} cannot pass while holding {cards}", "{who} 手里还有{cards}，不能跳过")
    cards = COMMA.join(SPEC.name("card", card) for card in state.players[seat].hand)
    return IllegalAction(why.format(who=letter(seat), cards=cards), "round.commit")


def wrong_refill(state: State, drawn: int, written: int) -> IllegalAction:
    """The record lists too many reserve cards, or too few."""
    assert state.tide
    why = Text(
        "the {tide} tide refills {drawn} of the cells here, but refill lists {written}",
        "本轮的{tide}要补 {drawn} 格，“补牌”却写了 {written} 张",
    )
    reason = why.format(
        tide=state.edition.numbers.glossary.name("tide", state.tide), drawn=drawn, written=written
    )
    refills = state.tide in state.edition.numbers.refill
    return IllegalAction(reason, f"tide.{state.tide}" if refills else "tide.flip")


def wrong_loss(seat: Seat, carry: Sequence[Treasure], due: int, written: int) -> IllegalAction:
    """The record lists too many cards as lost in a wash, or too few."""
    why = Text(
        "the wash costs {who} {due} of the cards {carry}, but lost lists {written}",
        "{who} 带着 {carry}，要被冲掉 {due} 张，“冲掉”却写了 {written} 张",
    )
    if not due:
        why = Text(
            "{who} loses nothing to a wash in this round, but lost lists {written}",
            "{who} 本轮没有被冲掉宝物，“冲掉”却写了 {written} 张",
        )
    reason = why.format(who=letter(seat), carry=COMMA.join(carry), due=due, written=written)
    return IllegalAction(reason, "flood.loss")


def wrong_monsters(column: int, due: int, written: int) -> IllegalAction:
    """A column has too many monsters at set-up, or too few."""
    why = Text(
        "column {column} gets {due} of the monsters, but the record puts {written} there",
        "第 {column} 列应放 {due} 只海怪，记录却放了 {written} 只",
    )
    return IllegalAction(why.format(column=column, due=due, written=written), "setup.monsters")


def stranger(character: Text) -> IllegalAction:
    """A character of another edition."""
    why = Text("these rules have no character {name}", "这套规则里没有角色“{name}”")
    return IllegalAction(why.format(name=character), "setup.players")


def wrong_board(columns: int, rows: int) -> IllegalAction:
    """The record was made on an island of another size."""
    why = Text("the island has {columns} columns and {rows} rows", "岛上有 {columns} 列、{rows} 行")
    return IllegalAction(why.format(columns=columns, rows=rows), "setup.board")
