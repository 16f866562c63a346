"""Reads TOML as people really type and save it, and refuses quickly what is not worth reading."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any, NoReturn

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import narrow
from mermaid_rules.core.text import Text

MOST_BYTES = 1_000_000
MOST_DEPTH = 20

_TOKEN = re.compile(
    r'''
      (?P<comment> [#＃﹟][^\n]* )
    | (?P<string>  """(?:[^"\\]|\\.|"(?!""))*+"{3,5} | \'\'\'.*?\'{3,5}
                 | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' )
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
_TOO_LARGE = Text("{source}: larger than 1 MB", "{source}：文件超过 1 MB")


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, whether it was saved as UTF-8, as UTF-16 or in a Chinese code page."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        message = Text("{source}: cannot be read: {why}", "{source}：无法读取：{why}")
        why = getattr(error, "strerror", None) or error
        raise BadInput(message.format(source=os.fspath(path), why=why)) from None
    if len(data) > MOST_BYTES:
        raise BadInput(_TOO_LARGE.format(source=os.fspath(path)))
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8", "gb18030"):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    message = Text("{source}: not text; save it as UTF-8", "{source}：不是文本，请另存为 UTF-8")
    raise BadInput(message.format(source=os.fspath(path)))


def parse(text: str, source: str) -> dict[str, Any]:
    """The TOML document in `text`. `source` names it in messages."""
    if len(text) > MOST_BYTES:
        raise BadInput(_TOO_LARGE.format(source=source))
    plain = _plain(_unfenced(text.replace("\r\n", "\n").replace("\r", "\n")), source)
    try:
        return tomllib.loads(plain + "\n")
    except ValueError as error:
        message = Text("{source}: not valid TOML: {why}", "{source}：TOML 格式有误：{why}")
        raise BadInput(message.format(source=source, why=str(error)[:200])) from None


def _unfenced(text: str) -> str:
    """Text pasted from a page or a chat, without its Markdown fence. Lines keep their numbers."""
    fenced = _FENCE.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _plain(text: str, source: str) -> str:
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
            _refuse(_UNCLOSED, token, source)
        elif kind in ("double", "single"):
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
                _refuse(_BACKSLASH, token, source)
            if brackets > MOST_DEPTH or dots > MOST_DEPTH:
                _refuse(_TOO_DEEP, token, source)
        line_so_far = "" if part == "\n" and not brackets else (line_so_far + part)[:3]
        parts.append(part)
    return "".join(parts)


def _narrow(text: str) -> str:
    return text if text.isascii() else narrow(text).translate(_PUNCTUATION)


def _refuse(cause: Text, token: re.Match[str], source: str) -> NoReturn:
    message = Text("{source}: line {n}: {cause}", "{source}：第 {n} 行：{cause}")
    line = token.string.count("\n", 0, token.start()) + 1
    raise BadInput(message.format(source=source, n=line, cause=cause))
