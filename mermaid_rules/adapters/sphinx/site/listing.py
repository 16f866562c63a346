"""A source file as highlighted HTML, cut where each tagged function begins."""

from collections.abc import Sequence
from functools import cache
from importlib.util import decode_source
from typing import NamedTuple

from markupsafe import Markup
from sphinx.highlighting import PygmentsBridge

from mermaid_rules.adapters.sphinx.site.code import Code


class Passage(NamedTuple):
    """Some lines, and the tags of the function with which they begin."""

    tags: list[Code]
    html: Markup


def passages(code: Sequence[Code]) -> list[Passage]:
    """The whole of the one file in which this code stands."""
    lines = _highlighted(decode_source(code[0].path.read_bytes()))
    starts = sorted({1, *(each.line for each in code)})
    return [
        Passage(
            [each for each in code if each.line == start],
            Markup("\n".join(lines[start - 1 : end - 1]).rstrip()),
        )
        for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=True)
    ]


@cache
def _highlighted(source: str) -> list[str]:
    return PygmentsBridge().highlight_block(source, "python", force=True, nowrap=True).split("\n")
