"""Every name of a game's claim language, as a reference for people."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import NOTHING, Text
from mermaid_rules.language.keywords import VARIABLES
from mermaid_rules.language.lexicon import lexicon_of, word_in_chinese
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Type, Vocabulary
from mermaid_rules.verify.backend import Backend


class Entry(NamedTuple):
    """A name, and the words that it can be if it is one of a few."""

    name: str
    type: Text
    means: Text
    words: tuple[str, ...] = ()
    chinese: str = ""
    chinese_words: tuple[str, ...] = ()

    @property
    def written(self) -> Text:
        """The name as a claim has it, in each language."""
        return Text(self.name, self.chinese or self.name)

    @property
    def written_words(self) -> tuple[Text, ...]:
        """The same for its words."""
        return tuple(map(Text, self.words, self.chinese_words))


SECTIONS: Final = {
    "name": Text("Names", "名称"),
    "function": Text("Functions", "函数"),
    "rule": Text("Rules, for fired(...)", "生效(...) 可用的规则"),
    "figure": Text("Figures, for `holds` claims only", "仅供“成立”断言使用的数值"),
}
_FUNCTIONS = [
    Entry(
        "ever(x)",
        TRUTH.name,
        Text("whether x held now or at an earlier reading", "条件此刻或此前是否成立过"),
        chinese="曾经(条件)",
    ),
    Entry(
        "count(x)",
        NUMBER.name,
        Text("at how many readings x has held", "条件至今成立了几次"),
        chinese="次数(条件)",
    ),
    Entry(
        "any(x for p in players)",
        TRUTH.name,
        Text("whether x holds of some player", "条件是否对某位玩家成立"),
        chinese="存在(条件 其中 玩家 属于 全体玩家)",
    ),
    Entry(
        "all(x for p in players)",
        TRUTH.name,
        Text("whether x holds of every player", "条件是否对所有玩家成立"),
        chinese="所有(条件 其中 玩家 属于 全体玩家)",
    ),
    Entry(
        "sum(x for p in players)",
        NUMBER.name,
        Text("the total; true counts as 1", "总和，真算作 1"),
        chinese="总和(数 其中 玩家 属于 全体玩家)",
    ),
    Entry(
        "max(x for p in players)",
        NUMBER.name,
        Text("the greatest; 0 if `if` leaves nobody", "最大值；“满足”筛掉所有人时为 0"),
        chinese="最大(数 其中 玩家 属于 全体玩家)",
    ),
    Entry(
        "min(x for p in players)",
        NUMBER.name,
        Text("the least; 0 if `if` leaves nobody", "最小值；“满足”筛掉所有人时为 0"),
        chinese="最小(数 其中 玩家 属于 全体玩家)",
    ),
    Entry(
        'fired("rule.id")',
        TRUTH.name,
        Text("whether the rule has just taken effect", "这条规则刚才是否生效"),
        chinese='生效("规则")',
    ),
    Entry(
        'fired("rule.id", p)',
        TRUTH.name,
        Text("whether it did so on that player", "它是否对这位玩家生效"),
        chinese='生效("规则", 玩家)',
    ),
]


def glossary(backend: Backend, edition: Edition[Any, Any] | None = None) -> dict[str, list[Entry]]:
    """The entries of each of `SECTIONS`, with those for an edition's new cards."""
    edition = edition or backend.definition.standard()
    play, figures, _ = backend.vocabularies(edition)
    shown = {rule: play.rule_name(rule) for rule in play.rules}
    rules = Type(TRUTH.name, {rule: rule for rule in play.rules}, shown)
    return {
        "name": list(_entries(play)),
        "function": _FUNCTIONS,
        "rule": [
            Entry(rule, TRUTH.name, _title(rule, edition.numbers), (), word_in_chinese(rules, rule))
            for rule in play.rules
        ],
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
    lexicon = lexicon_of(vocabulary)
    groups = (
        (vocabulary.names, lexicon.names, NOTHING),
        (vocabulary.fields, lexicon.fields, Text("p.", f"{VARIABLES['p']}.")),
    )
    for names, chinese, owner in groups:
        for name, entry in names.items():
            words = dict.fromkeys((entry.type.words or {}).values())
            yield Entry(
                owner.en + own.get(name, name),
                entry.type.name,
                entry.means,
                tuple(own.get(word, word) for word in words),
                owner.zh + chinese.printed(name),
                tuple(word_in_chinese(entry.type, word) for word in words),
            )
