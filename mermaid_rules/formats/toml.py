"""Reads TOML as people really type and save it, and refuses quickly what is not worth reading."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import narrow
from mermaid_rules.core.text import COLON, Text
from mermaid_rules.formats import slips
from mermaid_rules.formats.encodings import decode
from mermaid_rules.formats.files import cause

MOST_BYTES = 1_000_000
MOST_RECORD_BYTES = 1_000_000_000
"""A game may go on for ever, so each entry such as `[[turn]]` makes room for more, up to this."""
_ENTRY_BYTES = 1000
MOST_DEPTH = 20

# Before Python 3.11.5, `(...)*+` can match wrongly; `(?>(...)*)` means the same, and does not.
_TOKEN = re.compile(
    r'''
      (?P<comment> [#＃﹟][^\n]* )
    | (?P<string>  """(?>(?:[^"\\]+|\\.|"(?!""))*)"{3,5} | \'\'\'.*?\'{3,5}
                 | "(?>(?:[^"\\\n]+|\\.)*)" | '[^'\n]*+' )
    | ["“”＂「『] (?P<double> [^"“”＂」』\n]*+ ) ["“”＂」』]
    | ['‘’＇]    (?P<single> [^'‘’＇\n]*+ ) ['‘’＇]
    | (?P<unclosed> ["“”＂「『'‘’＇] )
    | (?P<word>    [\w\-－–—−+＋·]++ )
    | (?P<space>   [^\S\n]++ )
    | (?P<other>   . )
    ''',
    re.VERBOSE | re.DOTALL,
)
_PUNCTUATION = str.maketrans("、【】–—−", ",[]---", "\u200b\u200c\u200d\u2060\ufeff\x1a")
_FENCE = re.compile(r"\ufeff?(\s*+)```[^\n]*+(.*)```", re.DOTALL)
_BARE = re.compile(r"[A-Za-z0-9_+-]+")
_UNCLOSED = Text("a quotation mark is not closed", "引号没有闭合")
_BACKSLASH = Text("a backslash stands outside quotation marks", "引号之外出现了反斜杠")
_TOO_DEEP = Text("nested too deeply", "嵌套过深")
_TOO_LARGE = Text("larger than 1 MB", "文件超过 1 兆字节")
_AT_LINE = Text("{source}: line {n}: {cause}", "{source}：第 {n} 行：{cause}")
_PIPED: ContextVar[dict[tuple[int, int], bytes] | None] = ContextVar("piped", default=None)


class _Stop(ValueError):
    """The scan cannot go on past a token."""

    def __init__(self, why: Text, token: re.Match[str]) -> None:
        self.why, self.line = why, token.string.count("\n", 0, token.start()) + 1


def load_toml(path: str | os.PathLike[str]) -> Node:
    """The TOML file at `path`."""
    return parse_toml(read_text(path), os.fspath(path))


def parse_toml(text: str, source: str) -> Node:
    """The TOML document in `text`. Errors name it as `source`."""
    return Node(parse(text, source), source)


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, whether it was saved as Unicode or as GBK."""
    try:
        return decode(_read(path), _without_comments)
    except BadInput as error:
        why = error.message
    except (OSError, ValueError) as error:
        why = Text("cannot be read: {why}", "无法读取：{why}").format(why=cause(error))
    raise BadInput(COLON.join([os.fspath(path), why]))


@contextmanager
def pipes_kept() -> Iterator[None]:
    """Within this, a pipe that is read again gives what it gave the first time, as a file would."""
    outer = _PIPED.get()
    token = _PIPED.set({} if outer is None else outer)
    try:
        yield
    finally:
        _PIPED.reset(token)


def _read(path: str | os.PathLike[str]) -> bytes:
    if (kept := _PIPED.get()) is None or Path(path).is_file():
        return _read_anew(path)
    status = Path(path).stat()
    if (pipe := (status.st_dev, status.st_ino)) not in kept:
        kept[pipe] = _read_anew(path)
    return kept[pipe]


def _read_anew(path: str | os.PathLike[str]) -> bytes:
    chunks, size, entries = [], 0, 0
    with Path(path).open("rb") as file:
        while chunk := file.read(MOST_BYTES + 1):
            chunks.append(chunk)
            size, entries = size + len(chunk), entries + chunk.replace(b"\0", b"").count(b"]]")
            _check_size(size, entries)
    return b"".join(chunks)


def _check_size(size: int, entries: int) -> None:
    if size > min(MOST_BYTES + _ENTRY_BYTES * entries, MOST_RECORD_BYTES):
        raise BadInput(_TOO_LARGE)


def parse(text: str, source: str) -> dict[str, Any]:
    """The TOML document in `text`. `source` names it in messages."""
    try:
        _check_size(len(text), text.count("]]"))
    except BadInput as error:
        raise BadInput(COLON.join([source, error.message])) from None
    text = unwrapped(text)
    try:
        return tomllib.loads(_plain(text) + "\n")
    except ValueError as error:
        number, why = _diagnosis(text.rstrip().split("\n"), error)
        raise BadInput(_AT_LINE.format(source=source, n=number, cause=why)) from None


def _diagnosis(lines: list[str], error: ValueError) -> tuple[int, Text]:
    """The number of the line at fault, and what to do about it."""
    if isinstance(error, _Stop):
        return error.line, slips.mend(lines[error.line - 1], _is_toml) or error.why
    if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
        number = min(int(place[1]), len(lines))
    else:  # The end of the document, or a number too long to convert.
        number = next((n for n, line in enumerate(lines, 1) if len(line) > 4000), len(lines))
    above = [n for n in range(1, number) if _without_comments(lines[n - 1]).strip()][-1:]
    for n in (*(above if str(error).startswith("Unclosed array") else ()), number):
        if advice := slips.mend(lines[n - 1], _is_toml):
            return n, advice
    return number, slips.explain(lines[number - 1], str(error))


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(_plain(text) + "\n")
    except ValueError:
        return False
    return True


def unwrapped(text: str) -> str:
    """Text with plain line ends, and without any Markdown fence. Lines keep their numbers."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCE.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def comments(text: str) -> list[str]:
    """The comments in TOML text, in order."""
    return [token[0] for token in _TOKEN.finditer(text) if token.lastgroup == "comment"]


def _without_comments(text: str) -> str:
    """The same lines, without their comments as far as the scan can go; see `_plain`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    parts: list[str] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "unclosed" or token[0] == "\\":
            return "".join([*parts, text[token.start() :]])
        parts.append("" if token.lastgroup == "comment" else token[0])
    return "".join(parts)


def _plain(text: str) -> str:
    """Turn full-width syntax and curly quotes into TOML's own, leaving the strings' text alone.

    It takes linear time: a search for a closing quote can fail twice over the same text only after
    an unclosed quote or a stray backslash, and both end the scan.
    """
    parts = []
    brackets = dots = 0
    line_so_far = ""  # Its first three characters are enough to know a table's header.
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        part = token[kind]
        if kind in ("comment", "space"):
            parts.append(" " * len(part))
            continue
        if kind == "unclosed":
            raise _Stop(_UNCLOSED, token)
        if kind in ("double", "single"):
            part = '"' + part.replace("\\", "\\\\").replace('"', '\\"') + '"'
        elif kind == "word":
            part = _narrow(part)
            if line_so_far in ("[", "[["):
                part = part.lower()  # `[[round]]` and `[[Round]]` make one list.
            if not _BARE.fullmatch(part):
                part = f'"{part}"'  # TOML has no bare Chinese words.
        elif kind == "other":
            part = _narrow(part)
            brackets = max(0, brackets + (part in ("[", "{")) - (part in ("]", "}")))
            dots = 0 if part in ("\n", "=", ",") else dots + (part == ".")
            if part == "\\":
                raise _Stop(_BACKSLASH, token)
            if brackets > MOST_DEPTH or dots > MOST_DEPTH:
                raise _Stop(_TOO_DEEP, token)
        line_so_far = "" if part == "\n" and not brackets else (line_so_far + part)[:3]
        parts.append(part)
    return "".join(parts)


def _narrow(text: str) -> str:
    return text if text.isascii() else narrow(text).translate(_PUNCTUATION)
