"""Turns an expression's text into a Python syntax tree, and points at places in it."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable, Collection, Iterator
from itertools import dropwhile
from typing import Final, NoReturn

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.locks import lasting_lock
from mermaid_rules.core.text import NOTHING, Text
from mermaid_rules.drawing.columns import width
from mermaid_rules.language import keywords

MOST_CHARACTERS: Final = 2000
MOST_DEPTH: Final = 50
_TYPED = str.maketrans("“”„「」‘’−–—、", '"""""\'\'---,')
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|.""")
_TROUBLES = {
    "never closed": "括号没有闭合",
    "unmatched|does not match": "括号不配对",
    "unterminated": "引号没有闭合",
    "invalid (non-printable )?character": "这里有不能用的字符",
    "literal|leading zeros": "这个数写得不对",
    "comma|parenthesized": "这里少了“且”“或”之类的连接词、运算符或逗号",
}
"""Python's complaints, in Chinese."""
_SHOWN = 40
_FILE = "<claim>"
_PARSING = lasting_lock()
"""Python 3.11 counts a syntax tree's depth in a variable that all threads share."""
_TOO_DEEP = Text(f"nested more than {MOST_DEPTH} deep", f"嵌套超过 {MOST_DEPTH} 层")


class Source:
    """An expression as it was written, over any number of lines and in any character width."""

    def __init__(self, text: str, names: Callable[[], Collection[str]] = tuple) -> None:
        """`names` gives the Chinese words that are no keywords. English text needs none."""
        if len(text) > MOST_CHARACTERS:
            long = Text("longer than {n} characters", "超过 {n} 个字符")
            raise BadInput(long.format(n=MOST_CHARACTERS))
        self.text = text.strip()
        # One character for each written one, so that places in the two agree.
        uncommented = re.sub("#[^\n]*", lambda comment: " " * len(comment[0]), self.text)
        plain = "".join(map(_plain, uncommented.translate(_TYPED)))
        places = range(len(plain))
        pairs = zip(plain, places, strict=True) if plain.isascii() else _in_python(plain, names())
        kept = list(dropwhile(lambda pair: pair[0] == " ", pairs))
        self.line = "".join(character for character, _ in kept)
        """The same in Python's own keywords and signs."""
        self._places = [*(at for _, at in kept), len(plain)]
        """For each character of `line`, and its end, the place in `text`."""

    def tree(self) -> ast.expr:
        """The syntax tree. It is never compiled or run."""
        if not self.line:
            raise BadInput(Text("the expression is empty", "表达式是空的"))
        try:
            with _PARSING:
                # `catch_warnings` would swap the whole program's filters under its other threads.
                warnings.filterwarnings("ignore", module=_FILE)
                tree = ast.parse(self.line, _FILE, mode="eval").body
        except SyntaxError as error:
            at = (error.offset or len(self.line) + 1) - 1
            self._fail_at(at, at + 1, self._syntax_trouble(error))
        except (RecursionError, MemoryError):
            raise BadInput(_TOO_DEEP) from None
        level: list[ast.AST] = [tree]
        for _ in range(MOST_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise BadInput(_TOO_DEEP)
        return tree

    def fail(self, node: ast.expr, cause: Text) -> NoReturn:
        """Refuse a part of the expression."""
        self._fail_at(*self.span(node), cause)

    def span(self, node: ast.expr) -> tuple[int, int]:
        """Where a part of the expression starts and ends in `line`."""
        data = self.line.encode()
        return len(data[: node.col_offset].decode()), len(data[: node.end_col_offset].decode())

    def _syntax_trouble(self, error: SyntaxError) -> Text:
        if "nested" in error.msg:
            return _TOO_DEEP
        if re.search("[^=!<>]=[^=]", self.line):
            return Text("write == to compare", "比较要写 ==")
        found = (zh for en, zh in _TROUBLES.items() if re.search(en, error.msg))
        why = Text(error.msg, next(found, "语法有误"))
        return Text("not an expression: {why}", "不是表达式：{why}").format(why=why)

    def _fail_at(self, start: int, end: int, cause: Text) -> NoReturn:
        start, end = (self._places[min(at, len(self.line))] for at in (start, end))
        before = self.text[:start].rpartition("\n")[2]
        after = self.text[start:].partition("\n")[0]
        shown, culprit = before[-_SHOWN:].lstrip().replace("\t", " "), after[: end - start][:_SHOWN]
        pointer = " " * width(shown) + "^" * max(1, width(culprit))
        place = Text("line {line}, column {column}: ", "第 {line} 行第 {column} 列：")
        line = self.text.count("\n", 0, start) + 1
        picture = f"\n    {shown}{after[: 2 * _SHOWN]}\n    {pointer}"
        parts = [place.format(line=line, column=len(before) + 1), cause, picture]
        raise BadInput(NOTHING.join(parts)) from None


def one_line(expression: str) -> str:
    """An expression without its comments and line breaks."""
    return " ".join(re.sub("#[^\n]*", "", expression).split())


def _in_python(text: str, names: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each character of the text with Python's keywords and signs, and the place it comes from."""
    simple = keywords.simplified(text)
    known = {*names, *keywords.bound_in(simple)}
    for token in _TOKEN.finditer(simple):
        at = token.start()
        words: list[tuple[str, str | None]] = [(token[0], keywords.SIGNS.get(token[0]))]
        if not token[0].isascii() and re.match(r"\w", token[0]):
            words = [(word, its and f" {its} ") for word, its in keywords.split(token[0], known)]
        for word, python in words:
            if python:
                yield from ((character, at) for character in python[:-1])
                yield python[-1], at + len(word) * (python[-1] == " ")
            else:
                yield from zip(text[at : at + len(word)], range(at, at + len(word)), strict=True)
            at += len(word)


def _plain(character: str) -> str:
    if character.isspace() or unicodedata.category(character) == "Cf":
        return " "
    if unicodedata.category(character) in ("Cc", "Cs"):
        return "?"
    narrow = unicodedata.normalize("NFKC", character)
    return narrow if len(narrow) == 1 else character
