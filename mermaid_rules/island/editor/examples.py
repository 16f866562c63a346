"""The examples of a tie-break and of new cards in the starter house file."""

from collections.abc import Iterator
from typing import Final

from mermaid_rules.core.text import COLON, SPACE, Text
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.workbench.editor import Example

_TIES: Final = Text(
    "What breaks a tie for the win: numbers of the claim language, tried in order. "
    "The greater wins. An example:",
    "并列领先时如何分出胜负：依次比较断言语言里的这些数，大者胜。例如：",
)
_MONSTERS: Final = Text(
    "Monsters of your own, which join the box. An example:",
    "自创的海怪，与原有的放在一起。每张新牌要有一个用拉丁字母写的代号，拼音即可。例如：",
)
_TIDES: Final = Text(
    "Tide cards of your own, which join the deck. In its round a tide adds its `adjust` amounts to "
    "these numbers, for everyone. Amounts add up, and a number stays within its range.",
    "自创的潮汐卡，洗入潮汐堆。在它那一轮，“调整”里的增减对所有人生效，可调整下列数值。"
    "增减可以叠加，但数值不会超出允许的范围。",
)
_CHARACTERS: Final = Text(
    "Characters of your own. A character adjusts numbers for its player, all game: "
    "any that a tide may, and these.",
    "自创的角色。角色的增减只对本人生效，整局不变；除潮汐卡可调整的数值外，还可调整：",
)
_ENTRIES: Final = {
    "monster": Text("MONSTER", "某海怪"),
    "card": Text("CARD", "某行动牌"),
    "count": Text("N", "若干"),
}


def _numbers(by_tide: bool) -> Iterator[Text]:
    for key, about in ADJUSTABLE.items():
        if about.by_tide == by_tide:
            entry = _ENTRIES.get(about.entries)
            name = Text(".", ".").join(filter(None, [SPEC.term("number", key), entry]))
            name = SPACE.join(["-", name])
            yield COLON.join([name, about.means.format(entry=entry)])


EXAMPLES: Final = {
    "tie_break": Example(
        [_TIES], "tie_break", ["p.certificates", "p.banked"], ["玩家.讨伐证", "玩家.小舟宝物数"]
    ),
    "new_monsters": Example(
        [_MONSTERS],
        "new_monsters.eel",
        {"name": {"en": "Eel", "zh": "海鳗"}, "copies": 2, "ferocity": 5},
        {"名称": "海鳗", "张数": 2, "凶暴度": 5},
    ),
    "new_tides": Example(
        [_TIDES, *_numbers(by_tide=True)],
        "new_tides.fog",
        {
            "name": {"en": "Fog", "zh": "海雾"},
            "copies": 1,
            "floods": 0,
            "adjust": {"trek_steps": -1},
        },
        {"名称": "海雾", "张数": 1, "淹没列数": 0, "调整": {"跋涉步数": -1}},
    ),
    "new_characters": Example(
        [_CHARACTERS, *_numbers(by_tide=False)],
        "new_characters.crane",
        {"name": {"en": "Crane", "zh": "白鹤"}, "adjust": {"trek_steps": 1, "carry_limit": -1}},
        {"名称": "白鹤", "调整": {"跋涉步数": 1, "携带上限": -1}},
    ),
}
