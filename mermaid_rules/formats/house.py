"""House-rule files: rulings, variants and numbers of one's own, with notes and wording."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import evolve, field, fields, frozen

from mermaid_rules.core import choices
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.games import game_text
from mermaid_rules.core.keys import KEYS, key_names, key_text
from mermaid_rules.core.names import fold, quoted, spellings_of
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.settings import number_name, number_spellings, rule_spellings
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.toml import load_toml

E = TypeVar("E", bound=Edition[Any, Any])
Settings: TypeAlias = FrozenDict[str, object]
"""Rulings, variants and numbers, each by a key such as `shared_rest` or `tides.moonlit`."""

_KEY = Text("key", "键")
_RULE = Text("rule", "规则")


@frozen
class House(Generic[E]):
    """The content of a house-rule file."""

    edition: E
    rulings: FrozenDict[str, str]
    """The rulings that the file fixes, even to their defaults."""
    notes: FrozenDict[str, Text]
    """Why, by the id of a ruling, variant or rule, or by the key of a number."""
    wording: FrozenDict[str, Text] = field(factory=FrozenDict)
    """The editor's own text for a rule, by its id. A language that is not given is empty."""
    written_for: FrozenDict[str, Settings] = field(factory=FrozenDict)
    """For some of those rules: how the rule differed from the standard when it was worded."""


def load_house(path: str | os.PathLike[str], base: E) -> House[E]:
    """Read a house-rule file on top of `base`, or raise `BadInput` with the place and cause."""
    spec, file = base.numbers.spec, load_toml(path)
    game = file.game()
    if game != spec.game:
        other = Text(
            "these house rules are for {game}, but the game is {ours}",
            "这是 {game} 的房规，而当前游戏是 {ours}",
        )
        file.fail(other.format(game=game_text(game), ours=game_text(spec.game)))
    _refuse_strays(file, base)
    headings = ("rulings", "variants", "house", "notes", "wording", "written_for")
    entries = file.document(game, optional=headings)
    edition = base.changed(entries.get("rulings"), entries.get("variants"), entries.get("house"))
    rulings = spec.read_rulings(entries["rulings"]) if "rulings" in entries else {}
    house = House(edition, FrozenDict(rulings), FrozenDict())
    rules = rule_spellings(edition.numbers)
    if "notes" in entries:
        topics = rules | _setting_spellings(edition)
        notes = entries["notes"].entries(lambda key: key.name(_KEY, topics))
        house = evolve(house, notes=FrozenDict({key: note.text() for key, note in notes.items()}))
    worded = _by_rule(entries.get("wording"), rules)
    wording = {rule: _words(node) for rule, node in worded.items()}
    written_for = {}
    for rule, node in _by_rule(entries.get("written_for"), rules).items():
        if rule not in wording:
            node.fail(Text("this rule has no [wording]", "这条规则没有 [措辞]"))
        written_for[rule] = _settings(node, edition)
    return evolve(house, wording=FrozenDict(wording), written_for=FrozenDict(written_for))


def fixed_by(terms: Terms, standard: Edition[Any, Any]) -> dict[str, str]:
    """The rulings that a user has settled, even at their defaults."""
    path = terms.house
    filed = load_house(path, standard).rulings if isinstance(path, str | os.PathLike) else {}
    return {**filed, **terms.chosen(standard.numbers.spec)}


def flattened(table: Mapping[str, object], numbers: Numbers) -> Settings:
    """A table's values by dotted keys. What a house rule can only replace whole stays whole."""
    whole = {key.name for key in fields(type(numbers)) if key.metadata.get("partial") is False}

    def entries(inner: Mapping[str, object], above: str) -> Iterator[tuple[str, object]]:
        for key, value in inner.items():
            if isinstance(value, Mapping) and value and above + key not in whole:
                yield from entries(value, f"{above}{key}.")
            else:
                yield above + key, value

    return FrozenDict(entries(table, ""))


def _by_rule(node: Node | None, rules: Mapping[str, str]) -> dict[str, Node]:
    """A table by rules' ids. TOML reads an id without quotes, `tide.dawn`, as two tables."""
    if node is None:
        return {}
    starts = {fold(rule[:at]) for rule in rules for at, sign in enumerate(rule) if sign == "."}
    starts -= set(map(fold, rules))

    def joined(table: Node, above: str) -> Iterator[tuple[str, Node]]:
        for key, entry in table.entries(Node.string).items():
            if fold(above + key) in starts and isinstance(entry.value, Mapping):
                yield from joined(entry, f"{above}{key}.")
            else:
                yield above + key, entry

    found: dict[str, Node] = {}
    for written, entry in joined(node, ""):
        rule = evolve(node, value=written).name(_RULE, rules)
        if rule in found:
            node.fail(Text("{key} is given twice", "{key} 写了两次").format(key=quoted(rule)))
        found[rule] = evolve(entry, path=(*node.path, rule))
    return found


def _words(node: Node) -> Text:
    """One string stands for both languages; a table, only for those that it has."""
    given = dict.fromkeys(("en", "zh"), node)
    if isinstance(node.value, Mapping) and node.value:
        given = node.table(optional=given)
    for each in given.values():
        if not each.string().strip():
            each.fail(Text("the text is empty", "文字为空"))
    return Text(*(given[key].string().strip() if key in given else "" for key in ("en", "zh")))


def _setting_spellings(edition: Edition[Any, Any]) -> dict[str, str]:
    spec = edition.numbers.spec
    names = {ruling: spec.in_chinese("ruling", ruling) for ruling in spec.rulings}
    names |= {variant: (spec.name("variant", variant).zh,) for variant in spec.ids("variant")}
    return spellings_of(names | {key: spec.number_names(key) for key in edition.numbers.keys()})  # noqa: SIM118


def _settings(node: Node, edition: Edition[Any, Any]) -> Settings:
    spec, keys = edition.numbers.spec, _setting_spellings(edition)

    def read(key: Node) -> str:
        first, dot, rest = key.string().partition(".")
        whole = None if rest.isascii() else _dotted_spellings(edition.numbers).get(key.string())
        return whole or evolve(key, value=first).name(_KEY, keys) + dot + rest

    entries = node.entries(read)
    values = {key: entry.value for key, entry in entries.items()}
    for key in entries.keys() & spec.rulings.keys():
        values[key] = entries[key].name(Text("option", "选项"), choices.option_spellings(spec, key))
    for key, value in values.items():
        if not _is_plain(value):
            wrong = Text("{key} is no value of a house rule", "{key} 不是房规可取的值")
            node.fail(wrong.format(key=quoted(key)))
    return flattened(values, edition.numbers)


def _dotted_spellings(numbers: Numbers) -> dict[str, str]:
    changed = {number_name(numbers, key).zh: key for key in flattened(numbers.changes(), numbers)}
    return changed | number_spellings(numbers)


def _is_plain(value: object) -> bool:
    if isinstance(value, Mapping):
        return all(map(_is_plain, value.values()))
    return all(map(_is_plain, value)) if isinstance(value, list) else isinstance(value, int | str)


def _refuse_strays(file: Node, base: Edition[Any, Any]) -> None:
    """A known key under the wrong heading is told where it belongs."""
    top = Text("above the first [heading]", "在第一个 [标题] 之前")
    under = Text("under [{heading}]", "在 [{heading}] 之下")
    homes = {"variants": ""} | dict.fromkeys(base.numbers.keys(), "house")
    homes |= dict.fromkeys(base.numbers.spec.rulings, "rulings")
    names = _setting_spellings(base) | {"variants": "variants", KEYS["variants"]: "variants"}
    homes = {fold(name): homes[key] for name, key in reversed(names.items()) if key in homes}
    ids = {name: key for key in KEYS for name in key_names(key)}
    sections = file.entries(lambda key: ids.get(written := fold(key.string()), written))
    for heading, node in (("", file), *sections.items()):
        if heading in ("", "rulings", "house") and isinstance(node.value, Mapping):
            for key in node.value:
                if (home := homes.get(fold(key), heading)) != heading:
                    where = under.format(heading=key_text(home)) if home else top
                    stray = Text("{key} belongs {where}", "{key} 应写{where}")
                    node.fail(stray.format(key=quoted(key), where=where))
