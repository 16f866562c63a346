"""What the site shows of Mermaid Island alone: its odds, and some words in Chinese."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from mermaid_rules.adapters.site_parts import OwnPage, SiteParts
from mermaid_rules.core.text import Language, Text
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.effects import PHRASES
from mermaid_rules.island.records.writing import format_record
from mermaid_rules.island.verify import odds
from mermaid_rules.island.verify.plots import flood_plot

_CHAPTERS: Final = {
    "temple": Text("The temple", "神殿"),
    "play": Text("Play", "对局"),
    "tides": Text("The tides", "潮汐"),
    "sums": Text("Tables and sums", "表格与算术"),
    "floods": Text("When each column floods", "各列何时被淹"),
    "advice": Text("The book's advice, measured", "实测规则书的建议"),
    "sure": Text("What a player can be sure of", "玩家能确保什么"),
}
_INVARIANTS: Final = {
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
    "views_keep_secrets": "即使其他人暗置的是别的牌，一个座位看到的也一样。",
    "terms_never_change": "版本和角色保持不变。",
    "tide_never_falls": "被淹的列不会再露出水面。",
    "rounds_start_with_a_flip": "翻开潮汐牌时轮数加一，其他时候不变。",
    "no_card_beyond_the_limit": "得到牌的人，按本轮的携带上限必有空位。",
    "scores_never_fall": "已得的分数不会丢：即使船满了，也只舍弃最差的牌。",
    "events_keep_secrets": "有牌暗置时，其他座位看到的事件都不会透露它。",
}
_STATED_IN: Final = {"subdue.success": "action.subdue"}
"""The roll's numbers are of use only if a subdue can succeed, but another rule states them."""


class IslandSite(SiteParts):
    chapters = _CHAPTERS
    invariants_in_chinese = SiteParts.invariants_in_chinese | _INVARIANTS
    card_chapters = ("tides", "characters")

    def adjusted(self, edition: Edition) -> Iterator[tuple[str, str]]:
        for number, adjustments in edition.numbers.adjustments.items():
            rule = PHRASES[number.partition(".")[0]].needs
            yield from ((each.rule, _STATED_IN.get(rule, rule)) for each in adjustments)

    def record_in_chinese(self, record: str) -> str:
        return format_record(self.definition.read_record(parse_toml(record, "record")), "zh")

    def pages(self, language: Language) -> list[OwnPage]:
        """The odds, once for each group of player counts that share them."""
        game, edition = self.definition, self.definition.standard()
        starts = {n: game.start(n, edition) for n in game.counts(edition)}
        forecasts = {n: odds.forecast(start) for n, start in starts.items()}
        groups = {
            tuple(n for n in forecasts if forecasts[n] == forecast): forecast
            for forecast in forecasts.values()
        }
        values = {
            "forecasts": [(counts, f, flood_plot(f, language)) for counts, f in groups.items()],
            "rolls": odds.subdue_table(next(iter(starts.values()))),
        }
        blurb = Text(
            "When each column floods, and what a roll needs.", "各列何时被淹，掷骰有几成把握。"
        )
        template = Path(__file__).with_name("odds.html")
        return [OwnPage("odds", Text("Odds", "概率"), blurb, template, values)]
