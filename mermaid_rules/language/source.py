"""Turns an expression's text into a Python syntax tree, and points at places in it."""

import ast
import re
import unicodedata
import warnings
from typing import Final, NoReturn

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.locks import lasting_lock
from mermaid_rules.core.text import Text
from mermaid_rules.drawing.columns import width

MOST_CHARACTERS: Final = 2000
MOST_DEPTH: Final = 50
_TYPED = str.maketrans("“”„「」‘’−–—、", '"""""\'\'---,')
_SHOWN = 40
_FILE = "<claim>"
_PARSING = lasting_lock()
"""Python 3.11 counts a syntax tree's depth in a variable that all threads share."""
_TOO_DEEP = Text(f"nested more than {MOST_DEPTH} deep", f"嵌套超过 {MOST_DEPTH} 层")


class Source:
    """An expression as it was written, over any number of lines and in any character width."""

    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            long = Text("longer than {n} characters", "超过 {n} 个字符")
            raise BadInput(long.format(n=MOST_CHARACTERS))
        self.text = text.strip()
        # One character for each written one, so that places in the two agree.
        uncommented = re.sub("#[^\n]*", lambda comment: " " * len(comment[0]), self.text)
        plain = "".join(map(_plain, uncommented.translate(_TYPED)))
        self._line = plain.lstrip()
        self._indent = len(plain) - len(self._line)

    def tree(self) -> ast.expr:
        """The syntax tree. It is never compiled or run."""
        if not self._line:
            raise BadInput(Text("the expression is empty", "表达式是空的"))
        try:
            with _PARSING:
                # `catch_warnings` would swap the whole program's filters under its other threads.
                warnings.filterwarnings("ignore", module=_FILE)
                tree = ast.parse(self._line, _FILE, mode="eval").body
        except SyntaxError as error:
            at = (error.offset or len(self._line) + 1) - 1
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
        data = self._line.encode()
        start, end = (len(data[:at].decode()) for at in (node.col_offset, node.end_col_offset))
        self._fail_at(start, end, cause)

    def _syntax_trouble(self, error: SyntaxError) -> Text:
        if "nested" in error.msg:
            return _TOO_DEEP
        if re.search("[^=!<>]=[^=]", self._line):
            return Text("write == to compare", "比较要写 ==")
        return Text("not an expression: {why}", "不是表达式：{why}").format(why=error.msg)

    def _fail_at(self, start: int, end: int, cause: Text) -> NoReturn:
        start, end = start + self._indent, end + self._indent
        before = self.text[:start].rpartition("\n")[2]
        after = self.text[start:].partition("\n")[0]
        shown, culprit = before[-_SHOWN:].lstrip().replace("\t", " "), after[: end - start][:_SHOWN]
        pointer = " " * width(shown) + "^" * max(1, width(culprit))
        place = Text("line {line}, column {column}: ", "第 {line} 行第 {column} 列：")
        line = self.text.count("\n", 0, start) + 1
        picture = f"\n    {shown}{after[: 2 * _SHOWN]}\n    {pointer}"
        parts = [place.format(line=line, column=len(before) + 1), cause, picture]
        raise BadInput(Text("", "").join(parts)) from None


def _plain(character: str) -> str:
    if character.isspace() or unicodedata.category(character) == "Cf":
        return " "
    if unicodedata.category(character) in ("Cc", "Cs"):
        return "?"
    narrow = unicodedata.normalize("NFKC", character)
    return narrow if len(narrow) == 1 else character
