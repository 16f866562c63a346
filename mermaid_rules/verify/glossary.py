"""Every name of a game's claim language, as a reference for people."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Text
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Vocabulary
from mermaid_rules.verify.backend import Backend


class Entry(NamedTuple):
    """A name, and the words that it can be if it is one of a few."""

    name: str
    type: Text
    means: Text
    words: tuple[str, ...] = ()


SECTIONS: Final = {
    "name": Text("Names", "名称"),
    "function": Text("Functions", "函数"),
    "rule": Text("Rules, for fired(...)", "fired(...) 可用的规则"),
    "figure": Text("Figures, for `holds` claims only", "仅供 `holds` 断言使用的数值"),
}
_FUNCTIONS = [
    Entry(
        "ever(x)",
        TRUTH.name,
        Text("whether x held now or at an earlier reading", "x 此刻或此前是否成立过"),
    ),
    Entry("count(x)", NUMBER.name, Text("at how many readings x has held", "x 至今成立了几次")),
    Entry(
        "any(x for p in players)",
        TRUTH.name,
        Text("whether x holds of some player", "x 是否对某位玩家成立"),
    ),
    Entry(
        "all(x for p in players)",
        TRUTH.name,
        Text("whether x holds of every player", "x 是否对所有玩家成立"),
    ),
    Entry(
        "sum(x for p in players)",
        NUMBER.name,
        Text("the total; true counts as 1", "总和，真算作 1"),
    ),
    Entry(
        "max(x for p in players)",
        NUMBER.name,
        Text("the greatest; 0 if `if` leaves nobody", "最大值；`if` 筛掉所有人时为 0"),
    ),
    Entry(
        "min(x for p in players)",
        NUMBER.name,
        Text("the least; 0 if `if` leaves nobody", "最小值；`if` 筛掉所有人时为 0"),
    ),
    Entry(
        'fired("rule.id")',
        TRUTH.name,
        Text("whether the rule has just taken effect", "这条规则刚才是否生效"),
    ),
    Entry(
        'fired("rule.id", p)',
        TRUTH.name,
        Text("whether it did so on that player", "它是否对这位玩家生效"),
    ),
]


def glossary(backend: Backend, edition: Edition[Any, Any] | None = None) -> dict[str, list[Entry]]:
    """The entries of each of `SECTIONS`, with those for an edition's new cards."""
    edition = edition or backend.definition.standard()
    play, figures, _ = backend.vocabularies(edition)
    return {
        "name": list(_entries(play)),
        "function": _FUNCTIONS,
        "rule": [Entry(rule, TRUTH.name, _title(rule, edition.numbers)) for rule in play.rules],
        "figure": list(_entries(figures)),
    }


def _title(rule: str, numbers: Numbers) -> Text:
    """A new card's rule goes by the card's name."""
    kind, _, card = rule.partition(".")
    is_new = rule in numbers.new_rules
    return numbers.glossary.name(kind, card) if is_new else numbers.spec.rules[rule].title


def _entries(vocabulary: Vocabulary) -> Iterator[Entry]:
    """A name that an edition has an alias for is listed under the first."""
    own = {name: alias for alias, name in reversed(list(vocabulary.aliases.items()))}
    names = {own.get(name, name): entry for name, entry in vocabulary.names.items()}
    names |= {f"p.{own.get(name, name)}": entry for name, entry in vocabulary.fields.items()}
    for name, entry in names.items():
        words = dict.fromkeys(own.get(word, word) for word in (entry.type.words or {}).values())
        yield Entry(name, entry.type.name, entry.means, tuple(words))
