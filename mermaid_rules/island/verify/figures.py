"""Sums over `specs/`: the names that a `holds` claim uses to check the book's arithmetic."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Final

from attrs import evolve

from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.text import Text
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.scoring import score
from mermaid_rules.island.state import State
from mermaid_rules.island.verify.odds import BONUSES, winning_faces
from mermaid_rules.language.vocabulary import NUMBER, Frame, Name, Vocabulary, called, identifier

Figure = tuple[str, Text, Callable[[State], int]]
_UP_TO_FIVE = range(1, 6)


def _dealt(state: State, column: int | None = None) -> list[int]:
    groups = state.edition.numbers.treasure
    return [card for group in groups if column in (None, *group.columns) for card in group.cards]


def _placed(state: State) -> tuple[int, ...]:
    return for_count(state.edition.numbers.monster_columns, len(state.players))


def _winning_faces(state: State, monster: str, bonus: str) -> int:
    return winning_faces(state, monster, *BONUSES[bonus])[0]


def _totals() -> Iterator[Figure]:
    yield "seats", Text("players", "玩家人数"), lambda s: len(s.players)
    yield (
        "cells",
        Text("cells of the island", "岛上的格数"),
        lambda s: len(s.board) * len(s.board[0]),
    )
    yield "columns", Text("columns of the island", "岛的列数"), lambda s: len(s.board)
    yield "rows", Text("rows of the island", "岛的行数"), lambda s: len(s.board[0])
    yield "round_limit", Text("the most rounds", "轮数上限"), lambda s: s.edition.rounds
    yield "die_faces", Text("faces of the die", "骰子的面数"), lambda s: s.edition.numbers.die
    yield (
        "bento_score",
        Text("the points for a bento", "一个便当的得分"),
        lambda s: s.edition.numbers.bento_points,
    )
    yield (
        "hand_cards",
        Text("cards in a starting hand", "起始手牌张数"),
        lambda s: len(s.edition.hand),
    )
    yield (
        "action_cards",
        Text("action cards of all players", "全体玩家的行动牌张数"),
        lambda s: sum(len(p.hand) for p in s.players),
    )
    yield "tide_cards", Text("tide cards", "潮汐卡张数"), lambda s: len(s.tide_deck)
    yield "monster_cards", Text("monsters in the box", "海怪卡张数"), lambda s: len(s.monster_box)
    yield (
        "monsters_placed",
        Text("monsters placed at set-up", "开局放置的海怪数"),
        lambda s: len(_placed(s)),
    )
    yield (
        "certificate_cards",
        Text("certificates in the supply", "讨伐证张数"),
        lambda s: s.certificates,
    )
    yield (
        "dealt_cards",
        Text("treasure cards dealt at set-up", "开局铺设的宝物张数"),
        lambda s: len(_dealt(s)),
    )
    yield (
        "dealt_points",
        Text("their printed values", "这些宝物的面值之和"),
        lambda s: sum(_dealt(s)),
    )
    yield (
        "reserve_cards",
        Text("treasure cards in the reserve", "备用堆的宝物张数"),
        lambda s: len(s.reserve),
    )
    yield (
        "reserve_points",
        Text("their printed values", "这些宝物的面值之和"),
        lambda s: sum(s.reserve),
    )


def _by_number(n: int) -> Iterator[Figure]:
    def about(en: str, zh: str) -> Text:
        return Text(en, zh).format(n=n)

    yield (
        f"dealt_worth_{n}",
        about("{n}-point cards dealt", "开局铺设的 {n} 分宝物张数"),
        lambda s: _dealt(s).count(n),
    )
    yield (
        f"reserve_worth_{n}",
        about("{n}-point cards in the reserve", "备用堆里 {n} 分宝物的张数"),
        lambda s: s.reserve.count(n),
    )
    yield (
        f"group_cards_{n}",
        about("cards in the group of column {n}", "第 {n} 列所在组的宝物张数"),
        lambda s: len(_dealt(s, n)),
    )
    yield (
        f"group_points_{n}",
        about("their printed values", "这些宝物的面值之和"),
        lambda s: sum(_dealt(s, n)),
    )
    yield (
        f"group_least_{n}",
        about("the lowest of them", "其中最低的面值"),
        lambda s: min(_dealt(s, n), default=0),
    )
    yield (
        f"group_best_{n}",
        about("the highest of them", "其中最高的面值"),
        lambda s: max(_dealt(s, n), default=0),
    )
    yield (
        f"monsters_in_column_{n}",
        about("monsters placed in column {n}", "第 {n} 列放置的海怪数"),
        lambda s: _placed(s).count(n),
    )
    yield (
        f"certificate_score_{n}",
        about("the points for {n} certificates", "{n} 张讨伐证的得分"),
        lambda s: score(evolve(s.players[0], certificates=n), s.edition.numbers),
    )


def _copies(card: str) -> Figure:
    means = Text("{card} cards in a starting hand", "起始手牌里{card}牌的张数")
    return (
        f"{card}_cards",
        means.format(card=SPEC.name("card", card)),
        lambda s: s.edition.hand.count(card),
    )


def _tides(columns: int) -> Figure:
    means = Text("tide cards that flood {n} columns", "推进 {n} 列的潮汐卡张数").format(n=columns)
    return (
        f"tides_flooding_{columns}",
        means,
        lambda s: sum(s.edition.numbers.tide_columns[t] == columns for t in s.tide_deck),
    )


def _tide_copies(tide: str, name: Text) -> Figure:
    means = Text("{tide} cards in the tide deck", "潮汐堆里{tide}的张数")
    return f"{tide}_tides", means.format(tide=name), lambda s: s.tide_deck.count(tide)


def _monster(monster: str, name: Text) -> Iterator[Figure]:
    copies = Text("{monster} cards", "{monster}的张数").format(monster=name)
    yield f"{monster}_cards", copies, lambda s: s.monster_box.count(monster)
    helps = {
        "none": Text("with no bonus", "无加成时"),
        "armor": Text("for Armor", "铠甲先生"),
        "tide": Text("under the armor tide", "铠甲先生潮汐下"),
        "both": Text("with both bonuses", "两种加成叠加时"),
    }
    for bonus, how in helps.items():
        suffix = "" if bonus == "none" else f"_{bonus}"
        means = Text(
            "faces of the die that subdue the {monster} {how}", "{how}能讨伐{monster}的骰面数"
        )
        count = partial(_winning_faces, monster=monster, bonus=bonus)
        yield (
            f"beats_{monster}{suffix}",
            means.format(monster=name, how=how),
            count,
        )


_BY_THE_RULES: Final = ("round_limit", "bento_score", "certificate_score_", "beats_")
"""The figures that do more than count what is in the box."""
_OF_NEW_CARDS: Final = re.compile(r"\w+_(tides|cards)|beats_\w+|\w+[卡牌]张数|\w*胜\w+面数")
_CHINESE: Final = {
    "seats": "人数",
    "cells": "格数",
    "columns": "列数",
    "rows": "行数",
    "round_limit": "轮数上限",
    "die_faces": "骰子面数",
    "bento_score": "便当分值",
    "hand_cards": "起始手牌数",
    "action_cards": "行动牌总数",
    "tide_cards": "潮汐卡总数",
    "monster_cards": "海怪卡总数",
    "monsters_placed": "开局海怪数",
    "certificate_cards": "讨伐证总数",
    "dealt_cards": "开局宝物数",
    "dealt_points": "开局宝物总分",
    "reserve_cards": "备用宝物数",
    "reserve_points": "备用宝物总分",
}
_BY_NUMBER: Final = {
    "dealt_worth": "开局{}分宝物数",
    "reserve_worth": "备用{}分宝物数",
    "group_cards": "第{}列所在组宝物数",
    "group_points": "第{}列所在组总分",
    "group_least": "第{}列所在组最低分",
    "group_best": "第{}列所在组最高分",
    "monsters_in_column": "第{}列海怪数",
    "certificate_score": "持{}张讨伐证得分",
    "tides_flooding": "涨{}列的潮汐数",
}
_WITH: Final = {"": "", "_armor": "铠甲先生", "_tide": "铠甲潮下", "_both": "双加成"}


def _chinese(names: Glossary) -> dict[str, str]:
    """What each figure is called. As in `figures`, the first to have an id keeps it."""

    def things(kind: str) -> list[tuple[str, str]]:
        return [(thing, identifier(names.name(kind, thing).zh)) for thing in names.ids(kind)]

    found = {f"{monster}_cards": f"{name}卡张数" for monster, name in things("monster")}
    for ending, how in _WITH.items():
        found |= {f"beats_{m}{ending}": f"{how}胜{name}面数" for m, name in things("monster")}
    found |= {f"{tide}_tides": f"{name}潮汐卡张数" for tide, name in things("tide")}
    found |= {f"{card}_cards": f"{name}牌张数" for card, name in things("card")}
    found |= {f"{key}_{n}": form.format(n) for key, form in _BY_NUMBER.items() for n in range(6)}
    return found | _CHINESE


def _figures(names: Glossary) -> Iterator[Figure]:
    yield from _totals()
    yield from map(_copies, SPEC.ids("card"))
    yield from map(_tides, range(3))
    yield from (_tide_copies(tide, names.name("tide", tide)) for tide in names.ids("tide"))
    yield from (figure for n in _UP_TO_FIVE for figure in _by_number(n))
    for monster in names.ids("monster"):
        yield from _monster(monster, names.name("monster", monster))


@lru_cache(maxsize=16)
def figures(names: Glossary = SPEC, any_rules: bool = False) -> Vocabulary:
    """Those of an edition's cards; for `any_rules`, just the ones that are right under any.

    A new card takes no figure's name: a monster called `hand` has no `hand_cards`.
    """
    found: dict[str, Name] = {}
    for name, means, count in _figures(names):
        if not (any_rules and name.startswith(_BY_THE_RULES)):
            found.setdefault(name, Name(NUMBER, means, count))
    return Vocabulary(called(found, **_chinese(names)), {}, new_numbers=_OF_NEW_CARDS)


def values(known: Vocabulary, start: State) -> Frame:
    """The figures of a game that is about to be set up. Each is worked out when it is asked for."""

    def value(name: str) -> int:
        count = known.names[name].read
        assert count
        return int(count(start))

    return Frame.of_names({})._replace(name=value)
