"""Source as highlighted HTML: one function, or a file that is cut where each tagged one begins."""

import ast
from collections.abc import Sequence
from functools import cache
from importlib.util import decode_source
from pathlib import Path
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
    lines = _highlighted(_source(code[0].path))
    starts = sorted({1, *(each.line for each in code)})
    return [
        Passage(
            [each for each in code if each.line == start],
            Markup("\n".join(lines[start - 1 : end - 1]).rstrip()),
        )
        for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=True)
    ]


def excerpt(code: Code) -> Markup:
    """One function or class. A method stands under the name of its class."""
    owner = code.name.rpartition(".")[0]
    lines = [*([f"class {owner}:"] if owner else []), *lines_of(code)]
    return Markup("\n".join(_highlighted("\n".join(lines))).rstrip())


def lines_of(code: Code) -> list[str]:
    """The lines of one function or class, from its first decorator."""
    source = _source(code.path)
    return source.split("\n")[code.line - 1 : _ends(source).get(code.line, code.line)]


def _source(path: Path) -> str:
    return decode_source(path.read_bytes())


@cache
def _ends(source: str) -> dict[int, int]:
    """By the first line of each function and class, its last."""
    return {
        min(each.lineno for each in (node, *node.decorator_list)): node.end_lineno or node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }


@cache
def _highlighted(source: str) -> list[str]:
    return PygmentsBridge().highlight_block(source, "python", force=True, nowrap=True).split("\n")
