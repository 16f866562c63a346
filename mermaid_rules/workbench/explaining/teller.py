"""A game's own words and pictures for a witness, with the defaults for a game that has none.

It is private, and may change. A game derives a class from `Teller`, and returns one from
`Definition.teller`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.narration import named
from mermaid_rules.language.vocabulary import TRUTH, Name


class Fact(NamedTuple):
    """That a name of the claim language, or a player's field, has a value."""

    name: str
    entry: Name
    seat: Seat | None
    value: object
    """A number, a truth value or a word; or for a number, a `Text` such as "at least 3"."""
    state: Any

    @property
    def key(self) -> str:
        """As in a claim: `round`, or `p.score`."""
        return self.name if self.seat is None else f"p.{self.name}"


class Phrase(NamedTuple):
    """A fact as a clause. `{who}` is the player, `{it}` the value, and `{s}` ends a plural."""

    usual: Text
    special: Mapping[object, Text] = FrozenDict()
    """Better clauses for some values, such as 0."""


def counted(en: str, zh: str, none_en: str, none_zh: str) -> Phrase:
    """The clause for a number, and that for 0."""
    return Phrase(Text(en, zh), {0: Text(none_en, none_zh)})


def whether(en: str, zh: str, not_en: str, not_zh: str) -> Phrase:
    """The clause for true, and that for false."""
    return Phrase(Text(en, zh), {False: Text(not_en, not_zh)})


def valued(en: str, zh: str) -> Phrase:
    """One clause for every value."""
    return Phrase(Text(en, zh))


MORE_THAN: Final = Text("more than {n}", "多于 {n}")
SOME: Final = MORE_THAN.format(n=0)
"""The value of a fact that says only that a number is above 0."""

COMMON: Final[Mapping[str, Phrase]] = {
    "over": whether("the game is over", "游戏已结束", "the game is not over", "游戏尚未结束"),
    "stuck": whether("the game is stuck", "游戏卡死", "the game is not stuck", "游戏没有卡死"),
    "p.seat": valued("{who} sits in seat {it}", "{who} 坐在 {it} 位"),
    "p.score": valued("{who} has {it} point{s}", "{who} 有 {it} 分"),
    "p.wins": whether("{who} wins", "{who} 获胜", "{who} has not won", "{who} 没有获胜"),
}
_PLAIN: Final = {
    False: valued("{what} is {it}", "{what} 为 {it}"),
    True: valued("{who}'s {what} is {it}", "{who} 的 {what} 为 {it}"),
}
_PLAIN_TRUTH: Final = {
    False: whether("“{what}” is true", "“{what}”成立", "“{what}” is false", "“{what}”不成立"),
    True: whether(
        "“{what}” is true of {who}",
        "“{what}”对 {who} 成立",
        "“{what}” is false of {who}",
        "“{what}”对 {who} 不成立",
    ),
}
_MEANING: Final = Text("{name} ({means})", "{name}（{means}）")
_NO_MOVE: Final = Text(
    "The game is stuck: {who} must act, but the rule “{rule}” allows no move.",
    "游戏卡死：该 {who} 行动，但规则“{rule}”不允许任何走法。",
)


class Teller:
    """Tells a witness of one game."""

    phrases: Mapping[str, Phrase] = COMMON
    """By the `key` of a fact."""
    landmarks: tuple[str, ...] = ()
    """Names that go without saying once another name is said to equal them."""
    routine: tuple[type[Event], ...] = ()
    """The kinds of event that the sentence for a deciding step leaves out first."""
    preludes: tuple[type[Event], ...] = ()
    """The kinds of event that, just before their player is asked, only make way for the answer."""
    out_of_turn: tuple[str, ...] = ()
    """The rules that befall a player in another's move."""
    minor_keys: tuple[str, ...] = ()
    """The keys of a record's round that add nothing to its move."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def is_minor(self, event: Event) -> bool:
        """Whether a witness is told without this event, though a whole story has it."""
        return False

    def phrase(self, fact: Fact) -> Phrase:
        """By default a name goes by its spelling, and what its author says that it means."""
        plain = _PLAIN_TRUTH if fact.entry.type is TRUTH else _PLAIN
        return self.phrases.get(fact.key) or plain[fact.seat is not None]

    def blanks(self, fact: Fact) -> dict[str, object]:
        """What fills a fact's phrase."""
        spec, means = self.definition.spec, fact.entry.means
        what = named(fact.name.replace("_", " "), spec)
        if "`" not in means.en and means.en != what.en:
            glossed = _MEANING.format(name=what, means=means)
            what = Text(glossed.en, what.zh if means.zh.isascii() else glossed.zh)
        word = named(fact.value, spec) if isinstance(fact.value, str) else fact.value
        return {
            "who": "" if fact.seat is None else letter(fact.seat),
            "what": what,
            "it": fact.entry.type.shown.get(str(fact.value)) or word,
            "s": "" if str(fact.value).split()[-1:] == ["1"] else "s",
        }

    def clause(self, fact: Fact) -> Text:
        """A fact in a player's words, with no capital and no full stop."""
        phrase = self.phrase(fact)
        return phrase.special.get(fact.value, phrase.usual).format(**self.blanks(fact))

    def why_stuck(self, state: Any) -> Text:
        """Why nobody can act in a state that is stuck."""
        deadlock, rules = state.agenda[0], self.definition.rulebook(state.edition)
        known = rules.get(deadlock.under)
        title = known.rule.title if known else deadlock.under.replace("_", " ")
        return _NO_MOVE.format(who=letter(deadlock.seat), rule=title)

    def svg(self, state: Any, so_far: Sequence[Event], language: Language) -> str:
        """The picture of a state, to which the events `so_far` in its round have led."""
        return self.definition.svg(state, language)

    def drawings(self, state: Any, so_far: Sequence[Event], language: Language) -> Iterator[str]:
        """The same as text: in full, and then ever smaller."""
        yield self.definition.draw(state, language)


def teller_of(definition: Definition[Any]) -> Teller:
    """A game's own teller, or else the default."""
    return definition.teller() or Teller(definition)
