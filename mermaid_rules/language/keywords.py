"""The claim language's own words and signs in Chinese, and how text without spaces is split."""

import re
from collections.abc import Collection
from typing import Final

from mermaid_rules.core.script import TRADITIONAL

KEYWORDS: Final = {
    "and": ("且", "并且", "而且"),
    "or": ("或", "或者"),
    "not in": ("不属于",),
    "not": ("非", "并非"),
    "in": ("属于",),
    "for": ("其中",),
    "if": ("满足",),
    "True": ("真",),
    "False": ("假",),
}
"""Each with its Chinese. We print the first."""
FUNCTIONS: Final = {
    "ever": "曾经",
    "count": "次数",
    "fired": "生效",
    "any": "存在",
    "all": "所有",
    "sum": "总和",
    "max": "最大",
    "min": "最小",
}
VARIABLES: Final = {"p": "玩家", "q": "另一人", "r": "第三人"}
EVERYONE: Final = "全体玩家"
"""`players`, over which a `for` runs."""
SIGNS: Final = {
    **dict.fromkeys("≥≧⩾", ">="),
    **dict.fromkeys("≤≦⩽", "<="),
    "≠": "!=",
    "×": "*",
    "÷": "/",
    "。": ".",
    "【": "[",
    "】": "]",
}
PRINTED_SIGNS: Final = {">=": "≥", "<=": "≤", "!=": "≠"}

IN_ENGLISH: Final = {name: word for word, names in KEYWORDS.items() for name in names}
NAMES: Final = frozenset([*FUNCTIONS.values(), *VARIABLES.values(), EVERYONE])
"""The words that stand where a name does."""
_JOINER: Final = re.compile(f"({'|'.join([*KEYWORDS['and'][::-1], *KEYWORDS['or'][::-1]])})")
_ASCII_WORD: Final = re.compile("[A-Za-z0-9_]+")
_BOUND: Final = re.compile(r"(?:\bfor\s+|其中\s*)(\w{1,40}?)\s*(?:\bin\b|属于)")
_LONGEST: Final = 80


def simplified(text: str) -> str:
    """The text in simplified characters, one for each that it has."""
    return text.translate(TRADITIONAL)


def bound_in(text: str) -> set[str]:
    """The variable of each `for` in a simplified text."""
    return set(_BOUND.findall(text))


def split(run: str, names: Collection[str]) -> list[tuple[str, str | None]]:
    """A simplified run of letters as its words, each with the keyword that it is, if any.

    One of the `names` is never split, nor taken for a keyword.
    """
    if found := _words(run, names):
        return found
    parts = filter(None, _JOINER.split(run))
    return [word for part in parts for word in _words(part, names) or [(part, None)]]


def _words(run: str, names: Collection[str]) -> list[tuple[str, str | None]] | None:
    """The fewest known words that make up a run, with a keyword between any two names."""
    best: dict[tuple[int, bool], list[tuple[str, str | None]]] = {(0, False): []}
    for start in range(len(run)):
        for is_after_name in (False, True):
            if (before := best.get((start, is_after_name))) is None:
                continue
            for end in range(start + 1, min(len(run), start + _LONGEST) + 1):
                word = run[start:end]
                is_name = word in names or bool(_ASCII_WORD.fullmatch(word))
                if (is_name and not is_after_name) or (not is_name and word in IN_ENGLISH):
                    old = best.get((end, is_name))
                    if old is None or len(before) + 1 < len(old):
                        best[end, is_name] = [
                            *before,
                            (word, None if is_name else IN_ENGLISH[word]),
                        ]
    ends = [best[len(run), is_name] for is_name in (True, False) if (len(run), is_name) in best]
    return min(ends, key=len, default=None)
