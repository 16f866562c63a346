"""A game's folder under `specs/`, as typed values. Each file is read when it is first needed."""

import re
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, Literal

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.files import shipped_toml
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.text import COLON, COMMA, NOTHING, SEMICOLON, Text, as_text
from mermaid_rules.core.values import FrozenDict

Standing = Literal["stated", "assumed", "ruling"]
_RULING, _OPTION = Text("ruling", "裁定"), Text("option", "选项")
_SHARED = {"number": {"players": "人数", "tie_break": "平局判定"}}
"""The Chinese for what every game has."""
_LINES = re.compile(r"L(\d{1,6})(?:-(\d{1,6}))?")


def cited_lines(source: str) -> frozenset[int]:
    """The lines that a source such as `L118, L302-303` names. Any other text names none."""
    spans = filter(None, (_LINES.fullmatch(part.strip()) for part in source.split(",")))
    return frozenset(n for span in spans for n in range(int(span[1]), int(span[2] or span[1]) + 1))


@frozen
class Rule:
    """One rule, in our own words. `source` gives its lines in the book, as `L118, L302-303`.

    `says` and `card` have placeholders and clauses, which `core.rulebook` reads under an edition.
    """

    id: str
    title: Text
    says: Text
    standing: Standing
    source: str
    assumes: tuple[Text, ...]
    """Where the book is silent on a detail that `says` fills in. It is true of every edition."""
    rulings: tuple[str, ...]
    table: bool
    """Whether this is a rule of conduct at the table, which has no code."""
    chapter: str = ""
    """Its key in `Spec.chapters`."""
    when: str = ""
    """The condition under which an edition has this rule, if not every one does."""
    card: Text = NOTHING
    """The rule in brief, if it stands on a card."""
    card_of: str = ""
    """Which card that is, as in `character.momonga`, if not the one that has the rule's id."""
    numbers: tuple[str, ...] = ()
    """The keys whose values it states without a placeholder of their name."""


@frozen
class Ruling:
    """An ambiguity in the book. The first of its options is the default."""

    id: str
    question: Text
    options: FrozenDict[str, Text]
    evidence: Text
    source: str

    @property
    def default(self) -> str:
        return next(iter(self.options))


@frozen
class Erratum:
    """A mistake in our copy of the book."""

    id: str
    says: Text
    source: str
    rules: tuple[str, ...]
    certain: bool
    at: str = ""
    """The lines that an owner corrects."""
    printed: Text = NOTHING
    """What they say, in brief."""
    instead: Text = NOTHING
    """What to read there. Like a rule's text, it has placeholders and clauses."""
    kind: str = "slip"
    """`contradiction` between rules, a wrong `figure`, or any other `slip`."""
    claims: tuple[str, ...] = ()
    """The claims that state what is printed. An edition under which all hold has mended it."""
    when: str = ""
    """The condition under which an edition still has the mistake, if not every one does."""
    ruling: str = ""
    """The ruling by whose settling an editor mends it, if there is one."""
    title: Text = NOTHING
    """Its headline among the findings of a report."""


@frozen
class Book:
    """The copy of the rulebook that a spec follows."""

    title: Text
    language: str
    sha256: str
    lines: int
    note: Text
    lost: FrozenDict[int, Text]
    """What is missing from the copy, by the line after which it stood."""


class Spec(Glossary):
    """The rules, rulings, names and errata of the game called `game`."""

    def __init__(self, game: str) -> None:
        self.game = game

    def read(self, name: str) -> dict[str, Any]:
        """The content of one of this game's files."""
        return shipped_toml("specs", self.game, f"{name}.toml")

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """The rules by id, in the order in which one learns the game."""
        return {
            entry["id"]: Rule(
                entry["id"],
                Text(**entry["title"]),
                Text(**entry["says"]),
                entry["standing"],
                entry["source"],
                tuple(Text(**words) for words in entry.get("assumes", ())),
                tuple(entry.get("rulings", ())),
                entry.get("table", False),
                entry.get("chapter", ""),
                entry.get("when", ""),
                Text(**entry["card"]) if "card" in entry else NOTHING,
                entry.get("card_of", ""),
                tuple(entry.get("numbers", ())),
            )
            for entry in self.read("rules")["rule"]
        }

    @cached_property
    def told(self) -> tuple[str, ...]:
        """The rules that an event may name. Only of these can it be asked whether they fire."""
        return tuple(rule.id for rule in self.rules.values() if not rule.table)

    @cached_property
    def chapters(self) -> Mapping[str, Text]:
        """The titles of the chapters into which the rules fall, in order."""
        return {key: Text(**title) for key, title in self.read("rules").get("chapters", {}).items()}

    @cached_property
    def book(self) -> Book:
        """Which text the citations refer to."""
        entry = self.read("source")
        return Book(
            Text(**entry["title"]),
            entry["language"],
            entry["sha256"],
            entry["lines"],
            Text(**entry["note"]),
            FrozenDict({gap["after"]: Text(gap["en"], gap["zh"]) for gap in entry.get("lost", ())}),
        )

    @cached_property
    def rulings(self) -> Mapping[str, Ruling]:
        """The rulings by id."""
        return {
            entry["id"]: Ruling(
                entry["id"],
                Text(**entry["question"]),
                FrozenDict({option: Text(**words) for option, words in entry["options"].items()}),
                Text(**entry["evidence"]),
                entry["source"],
            )
            for entry in self.read("rulings")["ruling"]
        }

    @cached_property
    def errata(self) -> Mapping[str, Erratum]:
        """The errata by id."""
        return {
            entry["id"]: Erratum(
                entry["id"],
                Text(**entry["says"]),
                entry["source"],
                tuple(entry["rules"]),
                entry.get("certain", True),
                entry["at"],
                Text(**entry["printed"]),
                Text(**entry["instead"]),
                entry.get("kind", "slip"),
                tuple(entry.get("claims", ())),
                entry.get("when", ""),
                entry.get("ruling", ""),
                Text(**entry["title"]) if "title" in entry else NOTHING,
            )
            for entry in self.read("errata")["erratum"]
        }

    @cached_property
    def asides(self) -> str:
        """The lines of the book that are examples or advice, and state no rule.

        :meta private:
        """
        return str(self.read("errata").get("asides", ""))

    def read_rulings(self, node: Node) -> dict[str, str]:
        """A user's table of rulings, as ids."""
        chosen = node.entries(lambda key: key.key(list(self.rulings), self.ruling_names, _RULING))
        return {
            ruling: option.key(
                list(self.rulings[ruling].options), partial(self.option_names, ruling), _OPTION
            )
            for ruling, option in chosen.items()
        }

    def ruling_names(self, ruling: str) -> tuple[str, ...]:
        """What names a ruling besides its id: its Chinese names, and its question.

        :meta private:
        """
        question = self.rulings[ruling].question
        return _with_words(self.in_chinese("ruling", ruling), question)

    def option_names(self, ruling: str, option: str) -> tuple[str, ...]:
        """The same for an option, with its answer.

        :meta private:
        """
        answer = self.rulings[ruling].options[option]
        return _with_words(self.in_chinese("option", f"{ruling}.{option}"), answer)

    def in_chinese(self, kind: str, thing: str) -> tuple[str, ...]:
        """The names that `chinese.toml`, or an author, gives an id. We print the first.

        An option's id follows its ruling's and a dot.

        :meta private:
        """
        own = self.own_words
        named = self._chinese.get(kind, {}).get(thing) or own.get(thing)
        if kind == "option":
            ruling, _, option = thing.partition(".")
            named = named or self._chinese.get(kind, {}).get(ruling, {}).get(option)
            named = named or own.get(option)
        named = named or _SHARED.get(kind, {}).get(thing, ())
        return (named,) if isinstance(named, str) else tuple(named)

    def term(self, kind: str, thing: str) -> Text:
        """An id, with its Chinese name if it has one.

        :meta private:
        """
        return Text(thing, (*self.in_chinese(kind, thing), thing)[0])

    def key_names(self, key: str) -> tuple[str, ...]:
        """For `Node.table`: the Chinese for a key that only this game's files have.

        :meta private:
        """
        return self.in_chinese("key", key)

    def number_names(self, key: str) -> tuple[str, ...]:
        """The same for the key of a number.

        :meta private:
        """
        return self.in_chinese("number", key)

    @property
    def own_words(self) -> dict[str, str]:
        """An author's Chinese for their ids, of whatever kind.

        :meta private:
        """
        return dict(self._chinese.get("own", {}))

    @cached_property
    def game_names(self) -> tuple[str, ...]:
        """What the game is called in Chinese, shortest first.

        :meta private:
        """
        named = self._chinese.get("game", ())
        names = (*([named] if isinstance(named, str) else named), self.book.title.zh)
        return tuple(dict.fromkeys(name for name in names if not name.isascii()))

    @cached_property
    def _chinese(self) -> dict[str, Any]:
        return self.read("chinese")

    def cite(self, source: str) -> Text:
        """`L118` as `Action cards, Gather (line 118)`. Any other text is left as it is."""
        spans = [_LINES.fullmatch(part.strip()) for part in source.split(",")]
        lines: dict[Text, list[str]] = {}
        for span in spans:
            if span is None or not (
                passage := self._passage(int(span[1]), int(span[2] or span[1]))
            ):
                return as_text(source)
            lines.setdefault(passage, []).append(span[0][1:])
        return SEMICOLON.join(
            Text("{passage} (line{s} {lines})", "{passage}（第 {lines} 行）").format(
                passage=passage, lines=COMMA.join(found), s="" if ",".join(found).isdigit() else "s"
            )
            for passage, found in lines.items()
        )

    def lines(self, source: str) -> Text:
        """As `cite`, without the passages' names, which may be those of cards that are removed.

        :meta private:
        """
        spans = [_LINES.fullmatch(part.strip()) for part in source.split(",")]
        if not (self.book.lines and all(spans)):
            return as_text(source)
        found = [span[0][1:] for span in spans if span]
        return Text("Line{s} {lines} of the book", "原书第 {lines} 行").format(
            lines=COMMA.join(found), s="" if ",".join(found).isdigit() else "s"
        )

    def _passage(self, first: int, last: int) -> Text | None:
        """The passages that hold all these lines, or else the two in which they start and end."""
        if around := self._around(first, last):
            return Text(", ", "·").join(around)
        start, end = self._around(first, first), self._around(last, last)
        return (
            Text(" to ", "至").join([start[0], end[0]]) if start and end and first < last else None
        )

    def _around(self, first: int, last: int) -> list[Text]:
        return [
            Text(passage["en"], passage["zh"])
            for passage in self._passages
            if passage["lines"][0] <= first <= last <= passage["lines"][1]
        ]

    @cached_property
    def _passages(self) -> list[dict[str, Any]]:
        return list(self.read("source")["passages"])

    @cached_property
    def _names(self) -> dict[str, dict[str, Any]]:
        return self.read("names")


def _with_words(names: tuple[str, ...], words: Text) -> tuple[str, ...]:
    """Some names, then a sentence, and the two as a listing prints them."""
    return (*names, words.zh, words.en, *(f"{name}{COLON.zh}{words.zh}" for name in names[:1]))
