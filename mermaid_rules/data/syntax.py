"""Reads JSON text as programs and editors really save it, and refuses what is ambiguous."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import Text
from mermaid_rules.formats.encodings import decode
from mermaid_rules.formats.shapes import refuse

_BETWEEN = re.compile("[\\s\ufeff\x1a]*")


def decoded(text: str | bytes) -> str:
    """Text as it is, or the text in some bytes."""
    return text if isinstance(text, str) else decode(bytes(text))


@contextmanager
def blamed(line: int) -> Iterator[None]:
    """Give this line's number to any `BadInput` raised inside."""
    try:
        yield
    except BadInput as error:
        placed = Text("line {n}: {cause}", "第 {n} 行：{cause}")
        raise BadInput(placed.format(n=line, cause=error.message)) from None


def values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a text, with the line on which it starts."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number, counted, end = 1, 0, 0
    while (start := _BETWEEN.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        number, counted = number + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            with blamed(number):
                refuse("", _cause(error))
        yield number, value


def _cause(error: Exception) -> Text:
    if isinstance(error, BadInput):
        return error.message
    if not isinstance(error, json.JSONDecodeError):
        return Text("nested too deeply, or a huge number", "嵌套过深，或数字过大")
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return Text("not valid JSON: it is cut short", "JSON 格式有误：内容不完整")
    wrong = Text(
        "not valid JSON: {why} (line {line}, column {column})",
        "JSON 格式有误：{why}（第 {line} 行第 {column} 列）",
    )
    return wrong.format(why=_slip(error), line=error.lineno, column=error.colno)


def _slip(error: json.JSONDecodeError) -> Text:
    rest = error.doc[error.pos : error.pos + 100]
    if re.match(r",\s*[]}]", rest) or (
        rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")
    ):
        return Text("delete the comma before the closing bracket", "请删去右括号前的逗号")
    if rest.startswith("```"):
        return Text("delete the Markdown fence", "请删去 Markdown 代码围栏")
    if rest.startswith(("#", "//", "/*")):
        return Text("JSON has no comments", "JSON 中不能有注释")
    if rest[0] in "'‘’“”":
        return Text('text goes in straight double quotes, "so"', '文字须用直双引号，如 "a"')
    return Text("{it} cannot stand here", "此处不能出现 {it}").format(it=quoted(rest[0]))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            refuse("", Text("{key} is given twice", "{key} 写了两次").format(key=quoted(key)))
        entries[key] = value
    return entries


def _constant(name: str) -> None:
    refuse("", Text("{name} is not JSON", "JSON 中不能有 {name}").format(name=name))
