"""Says why an action is illegal, and under which rule. The rules alone decide that it is."""

from functools import partial
from typing import Any

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Choice, Question, Seat, letter
from mermaid_rules.core.text import COMMA, SPACE, Text
from mermaid_rules.core.wording import GAME_OVER, MALFORMED, no_option
from mermaid_rules.island import actions
from mermaid_rules.island.pieces import DOCK, SPEC, Character, Place
from mermaid_rules.island.rules.flood import LoseCard
from mermaid_rules.island.rules.gather import TakeCard
from mermaid_rules.island.rules.prank import HandOver, PickTarget, Step
from mermaid_rules.island.rules.rest import ShareRest
from mermaid_rules.island.rules.round import CommitCard, FlipTide
from mermaid_rules.island.rules.setup import DealTreasure, PlaceMonster
from mermaid_rules.island.rules.subdue import DropCard, RollDie
from mermaid_rules.island.rules.tides import Refill
from mermaid_rules.island.rules.trek import Walk
from mermaid_rules.island.state import State

_DUTIES: dict[type, Text] = {
    DealTreasure: Text("a treasure card must be dealt", "现在要铺一张宝物"),
    PlaceMonster: Text("a monster must be placed", "现在要放一只海怪"),
    FlipTide: Text("a tide card must be flipped", "现在要翻潮汐卡"),
    Refill: Text("a reserve card must be drawn", "现在要从备用堆补一张宝物"),
    RollDie: Text("the die must be rolled", "现在要掷骰"),
    CommitCard: Text("{who} must commit a card", "{who} 要暗置一张牌"),
    ShareRest: Text("{who} may take back a fatigue card", "{who} 可以收回一张疲劳牌"),
    Walk: Text("{who} must trek", "{who} 要跋涉"),
    Step: Text(
        "no other player carries treasure, so {who} must step", "别人都空手，{who} 要走一步"
    ),
    PickTarget: Text(
        "another player carries treasure, so {who} must jump", "有人带着宝物，{who} 要跳向一人"
    ),
    HandOver: Text("{who} must hand over a card", "{who} 要交出一张宝物"),
    TakeCard: Text("{who} must take a card", "{who} 要拿一张宝物"),
    DropCard: Text("{who} must drop a card", "{who} 要掉落一张宝物"),
    LoseCard: Text("{who} must give up a card to the water", "{who} 要被冲掉一张宝物"),
}


def duty(question: Question[Any, Any]) -> Text:
    """What a question asks for, in words."""
    return _DUTIES[type(question)].format(who=letter(getattr(question, "seat", 0)))


def place_name(place: Place) -> Text:
    """A place, as it reads in a sentence."""
    return Text("the dock", "码头") if place == DOCK else Text(str(place), str(place))


def refusal(state: State, action: object) -> IllegalAction:
    """The error for an action that is not among the state's legal ones."""
    if state.is_over:
        return IllegalAction(GAME_OVER, "end.flood" if state.shore == 0 else "end.rounds")
    question = state.agenda[0]
    assert isinstance(question, Question)
    try:
        found = _chance(state, question, action) or _choice(state, question, action)
    except MALFORMED:
        found = None
    if found:
        return IllegalAction(*found)
    write = partial(definition_of(state.game).action_text, edition=state.edition)
    why = no_option(action, duty(question), state.legal_actions(), write)
    return IllegalAction(why, question.under)


def _chance(state: State, question: object, action: object) -> tuple[Text, str] | None:
    edition, names = state.edition, state.edition.numbers.glossary
    match question, action:
        case DealTreasure(place), actions.Deal(value):
            why = Text(
                "the group for {place} has no {value}-point card left",
                "{place} 所在的组里没有多余的 {value} 分宝物",
            )
            return why.format(place=place, value=value), "setup.treasure"
        case PlaceMonster(), actions.Lurk(monster) if monster not in state.monster_box:
            why = Text("the box has no {monster} left", "盒中没有多余的{monster}")
            return why.format(monster=names.called("monster", monster)), "setup.monsters"
        case PlaceMonster(column), actions.Lurk(_, place):
            why = Text(
                "the next monster goes to a free cell of column {n}, not to {place}",
                "下一只海怪应放在第 {n} 列的空位，而不是 {place}",
            )
            return why.format(n=column, place=place), "setup.monsters"
        case FlipTide(), actions.Flip(tide):
            why = Text("the deck has no {tide} card left", "潮汐堆里已经没有{tide}了")
            return why.format(tide=names.called("tide", tide)), "tide.flip"
        case Refill(), actions.Draw(value):
            why = Text("the reserve has no {value}-point card", "备用堆里没有 {value} 分宝物")
            return why.format(value=value), f"tide.{state.tide}"
        case RollDie(seat), actions.Roll(pips):
            why = Text(
                "the die shows 1 to {most}, never {pips}", "骰子只有 1 至 {most} 点，没有 {pips} 点"
            )
            faces = edition.adjusted("die", state.players[seat].character, state.tide)
            return _adjusted(why.format(most=faces, pips=pips), state, seat, "die"), "action.subdue"
    return None


def _choice(state: State, question: object, action: object) -> tuple[Text, str] | None:
    if not isinstance(question, Choice):
        return None
    player, who = state.players[question.seat], letter(question.seat)
    match question, action:
        case CommitCard(), actions.Commit(card):
            why = Text("{who} has no {card} card in hand", "{who} 手里没有{card}牌")
            if card in player.fatigue:
                why = Text(f"{why.en}: it is in the fatigue pile", f"{why.zh}：它在疲劳区里")
            elif card in player.spent:
                why = Text(f"{why.en}: it has left the game", f"{why.zh}：它已移出游戏")
            return why.format(who=who, card=SPEC.name("card", card)), "round.commit"
        case ShareRest(), actions.Recover(card):
            why = Text(
                "{who} has no {card} card in the fatigue pile", "{who} 的疲劳区里没有{card}牌"
            )
            return why.format(who=who, card=SPEC.name("card", card)), "rest.shared"
        case Walk() | Step(), actions.Move() as move:
            return _move(state, question, move)
        case PickTarget(), actions.Jump(target):
            return _jump(state, question.seat, target), "action.prank"
        case TakeCard(), actions.Take(treasure):
            why = Text(
                "no {card} lies at {place}, which holds {cards}",
                "{place} 没有 {card}，那里有 {cards}",
            )
            pile = COMMA.join(state.cell(player.place).treasure)
            rule = "subdue.take" if question.after_subdue else "action.gather"
            return why.format(card=treasure, place=player.place, cards=pile), rule
        case (
            (HandOver(), actions.Give(treasure))
            | (DropCard(), actions.Drop(treasure))
            | (LoseCard(), actions.Lose(treasure))
        ):
            why = Text(
                "{who} carries no {card}, only {cards}", "{who} 没有带着 {card}，只有 {cards}"
            )
            return why.format(
                who=who, card=treasure, cards=COMMA.join(player.carry)
            ), question.under
        case DropCard(), actions.Keep():
            return _keep(state, player.character)
    return None


def _keep(state: State, character: Character) -> tuple[Text, str]:
    edition, numbers = state.edition, state.edition.numbers
    others = [name for name in numbers.new_characters if edition.adjusted("drops_avoided", name)]
    why = Text(
        "only {who} can keep a card, and only while the ability is unspent",
        "只有{who}能免于掉落，且能力须尚未用完",
    ).format(who=COMMA.join(numbers.glossary.name("character", c) for c in ("hachiware", *others)))
    return why, f"character.{character if character in others else 'hachiware'}"


def _adjusted(why: Text, state: State, seat: Seat, number: str) -> Text:
    """A reason that quotes a number, with the cards that have made it what it is."""
    numbers, character = state.edition.numbers, state.players[seat].character
    cards = [
        SPACE.join([numbers.glossary.name(each.kind, each.card), f"{each.amount:+}"])
        for each in numbers.adjustments[number]
        if each.holds(character, state.tide)
    ]
    usual = Text("{why} (usually {n}; {cards})", "{why}（通常为 {n}；{cards}）")
    n = state.edition.unadjusted[number]
    return usual.format(why=why, n=n, cards=COMMA.join(cards)) if cards else why


def _move(state: State, question: Choice[Any, Any], move: actions.Move) -> tuple[Text, str]:
    numbers, player = state.edition.numbers, state.players[question.seat]
    places = {"place": place_name(move.place), "origin": place_name(player.place)}
    column, row = move.place
    rule = question.under
    if move.place != DOCK and not (1 <= column <= numbers.columns and 1 <= row <= numbers.rows):
        why, rule = Text("the island has no cell {place}", "岛上没有 {place} 这一格"), "setup.board"
    elif column > state.shore:
        why = Text("{place} is under water", "{place} 已被淹没")
    elif isinstance(question, Step) and move.via_dock:
        why = Text("a prank's one step cannot pass through the dock", "捣蛋只走一步，不能途经码头")
    elif isinstance(question, Step):
        why = Text(
            "{place} is not exactly one step from {origin}", "{place} 离 {origin} 不是正好一步"
        )
    elif move.via_dock and state.edition.rulings.dock_passage == "stops":
        why, rule = Text("a trek ends when it reaches the dock", "跋涉到码头即停"), "trek.dock"
    elif move.via_dock:
        why = Text(
            "no trek leads from {origin} through the dock to {place}",
            "从 {origin} 无法途经码头走到 {place}",
        )
        rule = "trek.dock"
    else:
        steps = state.edition.adjusted("trek_steps", player.character, state.tide)
        why = Text(
            "no walk of 1 to {n} steps leads from {origin} to {place}",
            "从 {origin} 走 1 至 {n} 步到不了 {place}",
        )
        if steps == 1:
            why = Text(
                "no walk of 1 step leads from {origin} to {place}",
                "从 {origin} 走 1 步到不了 {place}",
            )
        return _adjusted(why.format(n=steps, **places), state, question.seat, "trek_steps"), rule
    return why.format(**places), rule


def _jump(state: State, seat: int, target: int) -> Text:
    if target == seat:
        why = Text("a prank needs another player as its target", "捣蛋的目标必须是别人")
    elif not 0 <= target < len(state.players):
        why = Text("nobody sits at seat {who}", "{who} 座没有玩家")
    elif state.edition.rulings.prank_target == "carrier":
        why = Text("{who} carries nothing, and so is no target", "{who} 空着手，不能作为目标")
    else:
        why = Text("{who} is at the dock, out of a prank's reach", "{who} 在码头，捣蛋够不着")
    return why.format(who=letter(target))
