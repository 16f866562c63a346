"""The Chinese for the keys and values that users' files have, whatever their game."""

from collections.abc import Iterable
from typing import Final

from mermaid_rules.core.text import Text

KEYS: Final = {
    # The head of any file.
    "format": "格式",
    "game": "游戏",
    "players": "玩家",
    "rulings": "裁定",
    "variants": "变体",
    "house": "房规",
    "en": "英文",
    "zh": "中文",
    # House-rule files.
    "notes": "说明",
    "wording": "措辞",
    "written_for": "措辞依据",
    # Records.
    "setup": "布置",
    "round": "轮",
    "turn": "回合",
    "moves": "走法",
    # Claim files.
    "claim": "断言",
    "id": "名称",
    "chinese": "中文名",
    "says": "陈述",
    "template": "陈述模板",
    "always": "总是",
    "never": "从不",
    "possible": "可能",
    "maximum": "最大值",
    "minimum": "最小值",
    "probability": "概率",
    "holds": "成立",
    "frequency": "频率",
    "average": "平均值",
    "best_chance": "最佳机会",
    "can_force": "能确保",
    "given": "前提",
    "equals": "等于",
    "at_least": "至少",
    "at_most": "至多",
    "expect": "预期",
    "components": "配件",
    "requires": "适用条件",
    "source": "出处",
    "twin": "对照",
    "instead": "实为",
    "ours": "引申",
    "book": "原书",
    "about": "关于",
    "from": "起点",
    "seat": "座位",
    "others": "其他玩家",
    "policy": "策略",
    "games": "局数",
    "seed": "种子",
    # What a flag or an argument is called in an error.
    "characters": "角色",
    "item": "项",
    "examples": "示例数",
    "limit": "局面上限",
    "max turns": "步数上限",
    "memory": "内存",
    "method": "方法",
    "setups": "开局数",
    "workers": "进程数",
}

_ALSO: Final = {"house": ("自定规则",), "players": ("人数",)}
WORDS: Final = {
    "proved": "已证明",
    "refuted": "已否证",
    "unknown": "未知",
    "bounded": "有界",
    "sampled": "抽样",
    "supported": "得到支持",
    "contradicted": "与样本不符",
    "undecided": "尚无定论",
    "hostile": "敌对",
    "helpful": "配合",
    "any": "任意",
    "in_use": "当前",
    "play": "对局",
    "figures": "数字",
}
"""The values that some of those keys take."""


def key_text(key: str) -> Text:
    """A key in both languages. One that has no Chinese, such as a seat, is the same in both."""
    return Text(key, KEYS.get(key, key))


def key_names(key: str) -> tuple[str, ...]:
    """Each Chinese name of a key. We print the first."""
    return (KEYS[key], *_ALSO.get(key, ())) if key in KEYS else ()


def word_text(word: str) -> Text:
    """One of `WORDS` in both languages."""
    return Text(word, WORDS[word])


def word_spellings(words: Iterable[str]) -> dict[str, str]:
    """For `lookup`: some of `WORDS`, in both languages."""
    return {spelling: word for word in words for spelling in (word, WORDS[word])}
