"""The chapters of the rules, with the cards in tables."""

from collections.abc import Iterator, Sequence
from typing import Final

from mermaid_rules.core.rulebook import card_text
from mermaid_rules.core.text import COMMA, NOTHING, Text, sentences
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.publish import pictures
from mermaid_rules.island.publish.components import reserve, worth
from mermaid_rules.island.state import State
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import (
    Block,
    Paragraph,
    Section,
    Table,
    Words,
    capital,
)

COPIES: Final = Text("Cards", "张数")
MONSTER: Final = Text("Monster", "海怪")
FEROCITY: Final = Text("Ferocity", "凶暴度")
_SETTING: Final = Text(
    "Treasure lies scattered over the shore of Mermaid Island, and your boat waits at the dock. "
    "Your aim is to end the game with as many points as you can. Treasure counts only once it "
    "is in your boat.",
    "人鱼岛的滩涂上散落着宝物，你的小舟就停在码头。你的目标是在终局时拿到尽量多的分数，"
    "而宝物只有进了小舟才算数。",
)
_THE_SEA: Final = Text(
    "But the sea is coming in, and it takes the far end of the island first. How far do you dare "
    "to go, and when do you turn back?",
    "可是潮水正从岛的最深处漫上来。你敢走多远，又该何时回头？",
)
_HOW_TO_LEARN: Final = Text(
    "Set up the table, read the rules once, and then follow the example game with the pieces in "
    "front of you. Keep the last page at hand while you play.",
    "先照着摆好桌面，把规则读一遍，再拿着配件跟着对局示例走一局。玩的时候把最后一页放在手边即可。",
)
_ACTION_HEADS: Final = Text("Action", "行动"), Text("In hand", "手牌张数"), Text("In brief", "简述")
_TIDE_HEADS: Final = Text("Tide", "潮汐"), COPIES, Text("Columns flooded", "淹没列数")
_EVENT: Final = Text("Event", "事件")
_NO_EVENT: Final = Text("No event.", "没有事件。")
_CHARACTER_HEADS: Final = Text("Character", "角色"), Text("Ability", "能力")
_NO_ABILITY: Final = Text("No ability.", "没有特殊能力。")
_TALLY: Final = Text(
    "To keep count of the points that you earn for thefts, lay +1 marks on your character card.",
    "抢夺当场得到的分数，可以用 +1 记号放在自己的角色卡上记下。",
)
_CHANCE: Final = Text("Chance, with no bonus", "无加成时的成功机会")
_ODDS: Final = Text("{wins} in {faces}", "{faces} 面中有 {wins} 面")
_TREASURE: Final = Text("Treasure cards worth", "宝物分值")
_COLUMNS: Final = Text("Column{s} {columns}", "第 {columns} 列")
_RESERVE: Final = Text("Reserve", "备用堆")
_PLAYERS: Final = Text("Players", "人数")
_MONSTERS_IN: Final = Text("Monsters in column {n}", "第 {n} 列的海怪")
_CERTIFICATES: Final = Text("Certificates", "讨伐证")


def introduction(brief: Brief) -> list[Block]:
    setting = sentences([_SETTING, _THE_SEA if brief.has("flood.advance") else NOTHING])
    return [Paragraph(setting), Paragraph(_HOW_TO_LEARN)]


def chapter(brief: Brief, key: str, table: State) -> list[Block]:
    """One chapter. `table` is the example's, once it is set up."""
    rules = brief.chapter(key)
    match key:
        case "setup":
            return [*_setup(brief, rules), pictures.setup(brief, table)]
        case "actions":
            return list(_actions(brief, rules))
        case "tides":
            return list(_tides(brief, rules))
        case "characters":
            return list(_characters(brief, rules))
    return list(brief.paragraphs(*rules))


def name(brief: Brief, kind: str, thing: str) -> Text:
    return capital(brief.edition.numbers.glossary.name(kind, thing))


def actions(brief: Brief) -> list[str]:
    """The action cards of the edition, in the order in which they resolve."""
    return [card for card in brief.edition.numbers.resolution if brief.has(f"action.{card}")]


def tides(brief: Brief) -> list[str]:
    """The tides in the deck, the lowest first."""
    numbers = brief.edition.numbers
    in_deck = (tide for tide in numbers.glossary.ids("tide") if numbers.tides[tide])
    return sorted(in_deck, key=lambda tide: numbers.tide_columns[tide])


def monsters(brief: Brief) -> list[str]:
    """The monsters that a player may have to subdue."""
    numbers = brief.edition.numbers
    in_box = (monster for monster in numbers.glossary.ids("monster") if numbers.monsters[monster])
    return list(in_box) if brief.has("subdue.success") else []


def _setup(brief: Brief, rules: Sequence[str]) -> Iterator[Block]:
    tables = {"setup.treasure": _treasure, "setup.monsters": _by_players}
    for rule in rules:
        yield from brief.paragraphs(rule)
        if rule in tables:
            yield tables[rule](brief)


def _actions(brief: Brief, rules: Sequence[str]) -> Iterator[Block]:
    """An overview; then a section for each action, with the rules that follow its own."""
    cards, hand = actions(brief), brief.edition.hand
    rows = [
        (name(brief, "card", card), hand.count(card), card_text(brief.rules, "action", card))
        for card in cards
    ]
    yield Table(_ACTION_HEADS, rows)
    details: dict[str, list[str]] = {}
    for rule in rules:
        if rule.startswith("action."):
            details[rule.removeprefix("action.")] = own = []
        else:
            own.append(rule)
    for card in cards:
        blocks: list[Block] = [Paragraph(brief.says(f"action.{card}"))]
        blocks += [_monsters(brief)] if card == "subdue" and monsters(brief) else []
        yield Section(name(brief, "card", card), [*blocks, *brief.paragraphs(*details[card])])


def _monsters(brief: Brief) -> Table:
    numbers = brief.edition.numbers
    rows = [
        (
            name(brief, "monster", monster),
            numbers.monsters[monster],
            ferocity := numbers.ferocity[monster],
            _ODDS.format(wins=max(numbers.die - ferocity + 1, 0), faces=numbers.die),
        )
        for monster in monsters(brief)
    ]
    return Table((MONSTER, COPIES, FEROCITY, _CHANCE), rows)


def _treasure(brief: Brief) -> Table:
    """How many cards of each value go to each group of columns, and to the reserve."""
    numbers = brief.edition.numbers
    piles = {_columns(group.columns): group.cards for group in numbers.treasure if group.cards}
    piles |= {_RESERVE: kept} if (kept := reserve(brief.edition)) else {}
    rows = [
        (worth(value), *(pile.count(value) for pile in piles.values()))
        for value in sorted({value for pile in piles.values() for value in pile})
    ]
    return Table((_TREASURE, *piles), rows)


def _by_players(brief: Brief) -> Table:
    """The monsters in each column, and the certificates, for each number of players."""
    numbers = brief.edition.numbers
    placed = {n: for_count(numbers.monster_columns, n) for n in numbers.players}
    rows: list[Sequence[Words]] = [
        (_MONSTERS_IN.format(n=column), *(columns.count(column) for columns in placed.values()))
        for column in sorted({column for columns in placed.values() for column in columns})
    ]
    if brief.has("subdue.success"):
        rows.append((_CERTIFICATES, *(for_count(numbers.certificates, n) for n in placed)))
    return Table((_PLAYERS, *placed), rows)


def _columns(columns: Sequence[int]) -> Text:
    return _COLUMNS.format(columns=COMMA.join(columns), s="s" * (len(columns) > 1))


def _tides(brief: Brief, rules: Sequence[str]) -> Iterator[Block]:
    numbers, texts = brief.edition.numbers, _by_card(brief, rules)
    rows = [
        (
            name(brief, "tide", tide),
            numbers.tides[tide],
            numbers.tide_columns[tide],
            texts.get(f"tide.{tide}", _NO_EVENT),
        )
        for tide in tides(brief)
    ]
    yield Table((*_TIDE_HEADS, _EVENT), rows)


def _characters(brief: Brief, rules: Sequence[str]) -> Iterator[Block]:
    texts = _by_card(brief, rules)
    rows = [
        (name(brief, "character", who), texts.get(f"character.{who}", _NO_ABILITY))
        for who in brief.edition.numbers.glossary.ids("character")
    ]
    yield Table(_CHARACTER_HEADS, rows)
    if brief.has("score.thefts"):
        yield Paragraph(_TALLY, is_note=True)


def _by_card(brief: Brief, rules: Sequence[str]) -> dict[str, Text]:
    """The whole text of each card's rules."""
    texts: dict[str, Text] = {}
    for rule in rules:
        card = brief.rules[rule].rule.card_of or rule
        texts[card] = sentences([texts.get(card, NOTHING), brief.says(rule)])
    return texts
