"""What the site shows of Abandon Ship alone: some words in Chinese."""

from typing import Final

from mermaid_rules.adapters.site_parts import SiteParts
from mermaid_rules.core.text import Text

_CHAPTERS: Final = {
    "deadlocks": Text("Deadlocks and endings", "卡死与终局"),
    "pieces": Text("The pieces", "棋子与配件"),
    "scores": Text("Scores", "得分"),
}
_INVARIANTS: Final = {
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
    "views_keep_secrets": "终局之前，无论别人持有什么任务和秘密起司，看到的都一样。",
    "the_deal_stands": "版本、玩家和已发出的任务保持不变。",
    "only_a_sinking_raises_water": "水位从不下降，上涨也不超过所翻开的标志。",
    "one_rat_moves": "除了骰子所作用的那只和随水上浮的，没有老鼠改变楼层。",
    "no_rat_comes_back": "甲板上的老鼠名次不变，淹死的不会复活。",
    "turns_go_round": "恰在回合结束时轮到下一个座位；最后一个回合随游戏结束。",
    "no_points_are_lost": "分数从不下降。",
    "events_keep_secrets": "在其他座位看来，发牌不透露任务，秘密起司不显示分值。",
}


class ShipSite(SiteParts):
    chapters = _CHAPTERS
    invariants_in_chinese = SiteParts.invariants_in_chinese | _INVARIANTS
