"""What the page of a game's invariants says of each."""

from itertools import groupby
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.verify.theorems import invariants, stored_theorems

_ODDS: Final = "轮到随机步骤时，每个合法行动的概率都为正，且总和为 1。"
CHINESE: Final[dict[str, dict[str, str]]] = {
    "mermaid-island": {
        "board_has_its_shape": "岛的行列数与所用版本一致，每个棋子都在岛上或码头。",
        "characters_differ": "玩家人数合乎规定，各人的角色互不相同。",
        "piles_are_sorted": "每个牌堆都已排序，因此相同的局面就是相同的状态。",
        "counts_are_in_range": "各项计数都不为负，也不超过已进行的轮数和玩家角色所允许的值。",
        "flooded_cells_are_bare": "水下没有宝物，也没有海怪。",
        "commits_are_in_hand": "暗置的牌是其主人的手牌；只有无牌可出的玩家才会跳过。",
        "treasure_is_conserved": "每张宝物牌或未发出，或在备用堆、格子、身上、船里，或已离场。",
        "action_cards_are_conserved": "玩家的每张行动牌或在手中，或已亮出、已疲劳、已用掉。",
        "tide_cards_are_conserved": "每开始一轮，潮汐牌堆就少一张牌，本轮的那张也在其中。",
        "monsters_are_conserved": "每只海怪不在盒中就在岛上，且每列的海怪不多于开局时。",
        "certificates_are_conserved": "每张讨伐证不在供应堆中，就是因某只海怪离岛而由玩家持有。",
        "water_follows_the_tides": "被淹的列数等于迄今的潮汐牌所淹的列数。",
        "no_pawn_starts_in_the_sea": "从一轮开始到涨潮之前，每个棋子都在陆地上或码头。",
        "nobody_carries_at_the_dock": "在码头时，或游戏结束后，没有人携带任何东西。",
        "loads_fit": "没有船超载，也没有人的携带量超过迄今某一轮所允许的上限。",
        "agenda_fits": "待办事项正是规则在此局面下会留下的那些。",
        "someone_can_act": "游戏结束前总有合法行动，且没有重复列出的。",
        "odds_sum_to_one": _ODDS,
        "views_keep_secrets": "即使其他人暗置的是别的牌，一个座位看到的也一样。",
        "terms_never_change": "版本和角色保持不变。",
        "tide_never_falls": "被淹的列不会再露出水面。",
        "rounds_start_with_a_flip": "翻开潮汐牌时轮数加一，其他时候不变。",
        "no_card_beyond_the_limit": "得到牌的人，按本轮的携带上限必有空位。",
        "scores_never_fall": "已得的分数不会丢：即使船满了，也只舍弃最差的牌。",
        "events_keep_secrets": "有牌暗置时，其他座位看到的事件都不会透露它。",
    },
    "abandon-ship": {
        "seats_are_in_range": "玩家人数合乎所用版本，每人有一个起司堆，且正轮到其中一人。",
        "rats_are_conserved": "每只老鼠只在一处：正在逃生、已上甲板或已淹死。",
        "dice_leave_with_their_rats": "在用或搁置的骰子是白骰和逃生中老鼠的骰子，各一枚。",
        "piles_are_in_order": "颜色按固定顺序排列，标志已排序，因此相同的局面彼此相等。",
        "rats_are_above_water": "水位在起点与甲板之间；逃生中的老鼠在水面与甲板之间。",
        "no_rat_treads_water_alone": "水中要么没有老鼠，要么至少有两只。",
        "tokens_are_conserved": "任务、水位标志和起司都出自整套配件；起司不在楼层上就在玩家手中。",
        "rolls_fit_the_dice": "只掷在用的骰子，且每枚掷出的都是它有的面。",
        "the_end_comes_on_time": "游戏不会无故结束；一旦满足结束条件，就不再开始新回合。",
        "agenda_fits": "游戏等待的正是当前局面所要求的那一件事。",
        "only_the_letter_gets_stuck": "游戏结束前总有人能行动，除非按字面的裁定导致了僵局。",
        "odds_sum_to_one": _ODDS,
        "views_keep_secrets": "终局之前，无论别人持有什么任务和秘密起司，看到的都一样。",
        "the_deal_stands": "版本、玩家和已发出的任务保持不变。",
        "only_a_sinking_raises_water": "水位从不下降，上涨也不超过所翻开的标志。",
        "one_rat_moves": "除了骰子所作用的那只和随水上浮的，没有老鼠改变楼层。",
        "no_rat_comes_back": "甲板上的老鼠名次不变，淹死的不会复活。",
        "turns_go_round": "恰在回合结束时轮到下一个座位；最后一个回合随游戏结束。",
        "no_points_are_lost": "分数从不下降。",
        "events_keep_secrets": "在其他座位看来，发牌不透露任务，秘密起司不显示分值。",
    },
}
"""Each invariant's docstring, which is English, in Chinese."""


class Standing(NamedTuple):
    """Player counts for which an invariant fared alike."""

    is_proved: bool
    why: Text
    counts: list[int]


class Entry(NamedTuple):
    name: str
    says: Text
    standings: list[Standing]


def entries(game: str) -> dict[str, list[Entry]]:
    """Those of the invariants of `states`, and of `steps`."""
    stored = stored_theorems(game)

    def entry(name: str, says: str) -> Entry:
        own = (each for each in stored if each.invariant == name)
        alike = groupby(own, lambda each: (each.is_proved, each.why))
        standings = [Standing(*key, [each.players for each in run]) for key, run in alike]
        return Entry(name, Text(says, CHINESE[game].get(name, says)), standings)

    return {
        kind: [entry(each.name, each.says) for each in group]
        for kind, group in invariants(game).items()
    }
