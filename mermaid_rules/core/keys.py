"""The Chinese for the keys that users' files have, whatever their game."""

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
    # What a flag or an argument is called in an error.
    "seat": "座位",
    "characters": "角色",
    "item": "项",
}


def key_text(key: str) -> Text:
    """A key in both languages. One that has no Chinese, such as a seat, is the same in both."""
    return Text(key, KEYS.get(key, key))
