"""Writes an expression in Chinese, such that it reads back as the same term."""

import re
from typing import Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.language.keywords import KEYWORDS, PRINTED_SIGNS
from mermaid_rules.language.lexicon import lexicon_of
from mermaid_rules.language.parser import named_parts
from mermaid_rules.language.source import one_line
from mermaid_rules.language.vocabulary import Vocabulary

_QUOTED: Final = re.compile(r""""[^"]*"|'[^']*'|[“”「‘][^”」’]*[”」’]""")
_KEYWORD: Final = re.compile(r"\bnot\s+in\b|\b(?:and|or|not|in|for|if|True|False)\b|[<>!]=")


def in_chinese(expression: str, vocabulary: Vocabulary) -> str:
    """An expression of any type, on one line. It may have the free variables `p`, `q` and `r`.

    One that was typed in Chinese stays as it is, and so does one that cannot be read.
    """
    typed = one_line(expression)
    if any(each.isalpha() and not each.isascii() for each in _QUOTED.sub("", typed)):
        return typed
    try:
        line, parts = named_parts(typed, vocabulary)
    except BadInput:
        return typed
    own = lexicon_of(vocabulary).own

    def keyword(found: re.Match[str]) -> str:
        word = " ".join(found[0].split())
        free = (name for name in KEYWORDS.get(word, ()) if name not in own)
        return PRINTED_SIGNS.get(word) or next(free, word)

    pieces, at = [], 0
    for (start, end), name in sorted(parts.items()):
        pieces += [_KEYWORD.sub(keyword, line[at:start]), name]
        at = end
    return "".join([*pieces, _KEYWORD.sub(keyword, line[at:])])


def expression_text(expression: str, vocabulary: Vocabulary) -> Text:
    """An expression on one line, as it was written and in Chinese."""
    return Text(one_line(expression), in_chinese(expression, vocabulary))
