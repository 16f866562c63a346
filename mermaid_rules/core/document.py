"""Checks the shape of a user's file or argument, so that every error names its place and cause."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn, TypeAlias, TypeVar

from attrs import field, frozen

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import game_id, game_named, game_text, known_games
from mermaid_rules.core.keys import KEYS, key_names, key_text
from mermaid_rules.core.names import fold, lookup, nearest, quoted, spellings_of, tidy, unknown
from mermaid_rules.core.text import COLON, COMMA, Text, as_text
from mermaid_rules.core.values import native

K = TypeVar("K")
Aliases: TypeAlias = Callable[[str], Sequence[str]]
"""Gives a key's Chinese names. It is asked only about a table that is not all in ids."""
FORMAT = 1
_MOST_KEYS = 5000
_KEY = Text("key", "键")
_STEP = Text(", ", "，")
_MISSING = Text("{key} is missing", "缺少 {key}")


@frozen
class Node:
    """A value from outside, with the file that it came from and its place there."""

    value: object = field(converter=native)
    source: str = ""
    path: tuple[str | Text, ...] = ()

    def fail(self, cause: Text) -> NoReturn:
        """Refuse this value."""
        parts = (p if self.source or isinstance(p, Text) else key_text(p) for p in self.path)
        place = [part for part in (as_text(self.source), _STEP.join(parts)) if part.en]
        raise BadInput(COLON.join([*place, cause])) from None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this place to any `BadInput` raised inside."""
        try:
            yield
        except BadInput as error:
            self.fail(error.message)

    def entries(self, read_key: Callable[["Node"], K]) -> dict[K, "Node"]:
        """A table, each key read by `read_key`. Two spellings of one key are refused."""
        if not isinstance(self.value, Mapping):
            self._expected(Text("a table", "表"))
        if len(self.value) > _MOST_KEYS:
            self.fail(Text("more than {n} keys", "键超过 {n} 个").format(n=_MOST_KEYS))
        entries: dict[K, Node] = {}
        for written, value in self.value.items():
            key = read_key(Node(written, self.source, self.path))
            step = str(key) if str(written).isascii() else Text(str(key), str(written))
            if key in entries:
                twice = Text("{key} is given twice", "{key} 写了两次")
                self.fail(twice.format(key=_quoted(as_text(step))))
            entries[key] = Node(value, self.source, (*self.path, step))
        return entries

    def table(
        self,
        required: Iterable[str] = (),
        optional: Iterable[str] = (),
        chinese: Aliases | None = None,
    ) -> dict[str, "Node"]:
        """A table that has every required key, and no key but those and the optional ones.

        A key may be written by its name in `KEYS`, or by those that `chinese` gives.
        """
        needed = list(required)
        known = [*needed, *optional]
        entries = self.entries(lambda key: key.key(known, chinese))
        self.require(entries, needed, chinese)
        return entries

    def key(self, known: Sequence[str], chinese: Aliases | None = None, what: Text = _KEY) -> str:
        """Which of the `known` keys this is; see `table`."""
        if isinstance(self.value, str) and self.value in known:
            return self.value
        return self.name(what, spellings_of({key: _aliases(key, chinese) for key in known}))

    def get(self, key: str, chinese: Aliases | None = None) -> "Node | None":
        """One entry, however its key is written, if this is a table that has it."""
        if isinstance(self.value, Mapping):
            names = set(map(fold, (key, *_aliases(key, chinese))))
            for written, value in self.value.items():
                if isinstance(written, str) and fold(written) in names:
                    return Node(value, self.source, (*self.path, Text(key, written)))
        return None

    def require(
        self, entries: Mapping[str, "Node"], keys: Iterable[str], chinese: Aliases | None = None
    ) -> None:
        """Refuse this table unless its `entries` have all of `keys`."""
        for key in keys:
            if key not in entries:
                self.fail(_missing(key, chinese))

    def document(
        self, game: str, required: Iterable[str] = (), optional: Iterable[str] = ()
    ) -> dict[str, "Node"]:
        """The top table of one of our files, with its `format` and `game` checked."""
        self.game([game])
        return self.table(("format", "game", *required), optional)

    def game(self, games: Iterable[str] | None = None) -> str:
        """Which game this file is about: any that is known, or one of `games`.

        Its format is checked before any other key is.
        """
        ids = {KEYS[key]: key for key in ("format", "game")}
        head = self.entries(lambda key: ids.get(written := fold(key.string()), written))
        for key in ("format", "game"):
            if key not in head:
                near = [name for name in head if nearest(name, [key])]
                self.fail(unknown(near[0], _KEY, [key]) if near else _missing(key))
        if head["format"].integer(0, 10**6) != FORMAT:
            newer = Text("this release reads format {n} only", "此版本只能读取格式 {n}")
            head["format"].fail(newer.format(n=FORMAT))
        named = game_id(head["game"].string())
        known = known_games(named)
        wanted = known if games is None else list(games)
        if fold(named) not in map(fold, wanted) and fold(named) in map(fold, known):
            other = Text(
                "this file is for {game}, but the game is {ours}",
                "这是 {game} 的文件，而当前游戏是 {ours}",
            )
            ours = COMMA.join(map(game_text, wanted))
            self.fail(other.format(game=game_text(tidy(named)), ours=ours))
        with head["game"].blamed():
            return game_named(named, wanted)

    def items(self, least: int = 0, most: int = 1000) -> list["Node"]:
        """A list. Its items are numbered from 1 in messages, as in `round 2`."""
        if not isinstance(self.value, list | tuple):
            self._expected(Text("a list", "列表"))
        if not least <= len(self.value) <= most:
            span = least if least == most else Text(f"{least} to {most}", f"{least} 至 {most}")
            wrong = Text("expected {span} items, found {n}", "应有 {span} 项，实有 {n} 项")
            self.fail(wrong.format(span=span, n=len(self.value)))
        *above, last = self.path or ("item",)
        if isinstance(last, str) and not self.source:
            last = key_text(last)
        return [
            Node(value, self.source, (*above, _numbered(last, number)))
            for number, value in enumerate(self.value, 1)
        ]

    def integer(self, least: int, most: int) -> int:
        """A whole number in a range. Digits in quotes will do."""
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", tidy(value)):
            value = int(tidy(value))
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            kind = Text("a whole number from {least} to {most}", " {least} 至 {most} 的整数")
            self._expected(kind.format(least=least, most=most))
        return value

    def string(self) -> str:
        """Text, as it was written."""
        if not isinstance(self.value, str):
            self._expected(Text("text in quotes", "带引号的文字"))
        return self.value

    def text(self) -> Text:
        """Words for people: one string, or `{ en = ..., zh = ... }` with either or both."""
        if not isinstance(self.value, Mapping) or not self.value:
            return as_text(self.string())
        words = {key: node.string() for key, node in self.table(optional=("en", "zh")).items()}
        either = next(iter(words.values()))
        return Text(words.get("en", either), words.get("zh", either))

    def name(self, what: Text, names: Iterable[str] | Mapping[str, str]) -> str:
        """The id of one of `names`; see `lookup`."""
        text = self.string()
        with self.blamed():
            return lookup(text, what, names)

    def _expected(self, kind: Text) -> NoReturn:
        found: object
        if isinstance(self.value, Mapping):
            found = Text("a table", "表")
        elif isinstance(self.value, list | tuple):
            found = Text("a list", "列表")
        elif isinstance(self.value, int) and self.value.bit_length() > 64:
            found = Text("a huge number", "过大的数")
        elif isinstance(self.value, bool):
            found = Text(str(self.value), "真假值")
        else:
            found = quoted(self.value) if isinstance(self.value, str) else str(self.value)[:60]
        message = Text("expected {kind}, found {found}", "应为{kind}，实为 {found}")
        self.fail(message.format(kind=kind, found=found))


def _aliases(key: str, chinese: Aliases | None) -> tuple[str, ...]:
    return (*(chinese(key) if chinese else ()), *key_names(key))


def _missing(key: str, chinese: Aliases | None = None) -> Text:
    return _MISSING.format(key=_quoted(Text(key, (*_aliases(key, chinese), key)[0])))


def _quoted(words: Text) -> Text:
    return Text(quoted(words.en), quoted(words.zh))


def _numbered(step: str | Text, number: int) -> str | Text:
    if isinstance(step, str):
        return f"{step} {number}"
    return Text(f"{step.en} {number}", f"{step.zh} {number}")
