"""A policy made of ordered preferences, with another policy for the choices that they leave."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random
from typing import Any, Literal

from attrs import evolve, field, fields, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.language.parser import parse
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Type
from mermaid_rules.verify.policies.knowledge import Reader, Recall, Sight
from mermaid_rules.verify.policies.patterns import Pattern, fits, read_pattern
from mermaid_rules.verify.policies.policy import Policy

Kind = Literal["pick", "avoid", "want", "maximum", "minimum"]
Options = tuple[Action, ...]


@frozen
class Preference:
    """One `[[prefer]]` table. Two are equal if they were written alike."""

    written: tuple[tuple[str, tuple[str, ...]], ...]
    """Each key, with its text."""
    kind: Kind
    when: Term | None = field(eq=False, repr=False)
    patterns: tuple[Pattern, ...] = field(eq=False, repr=False)
    """The options that it picks or avoids, or among which it compares; if none, it compares all."""
    worth: Term | None = field(eq=False, repr=False)
    """What it wants greatest once an option is taken, unless it picks or avoids."""
    place: Node = field(eq=False, repr=False)

    @property
    def terms(self) -> list[Term]:
        """Every expression in it."""
        parts = [self.when, self.worth, *(word for each in self.patterns for word in each)]
        return [part for part in parts if isinstance(part, Term)]

    def under(self, game: Definition[Any], numbers: Any) -> "Preference":
        """With its names as an edition has them. Raises `BadInput` for one that it lacks."""
        nodes = {
            key: [Node(text, self.place.source, (*self.place.path, key)) for text in texts]
            for key, texts in self.written
        }

        def read(node: Node, wanted: Type = NUMBER) -> Term:
            with node.blamed():
                return parse(node.string(), game.vocabulary_under(numbers), wanted)

        worth = self.worth and read(nodes[self.kind][0], TRUTH if self.kind == "want" else NUMBER)
        named = nodes.get("among" if self.worth else self.kind, [])
        return evolve(
            self,
            when=self.when and read(nodes["when"][0], TRUTH),
            patterns=tuple(read_pattern(node, game, read, numbers.glossary) for node in named),
            worth=-worth if worth and self.kind == "minimum" else worth,
        )

    def narrowed(self, options: Options, sight: Sight) -> Options:
        """The options that it keeps. They may be none."""
        named = self._named(options, sight) if self.patterns else options
        if not named or (self.when and not all(sight.values(self.when))):
            return options
        if self.worth is None:
            return named if self.kind == "pick" else tuple(a for a in options if a not in named)
        worths = {action: sum(sight.values(self.worth, action)) for action in named}
        best = max(worths.values())
        return tuple(action for action in options if worths.get(action, best) == best)

    def _named(self, options: Options, sight: Sight) -> Options:
        filled = [tuple([_filled(word, sight) for word in each]) for each in self.patterns]
        return tuple([a for a in options if any(fits(pattern, a) for pattern in filled)])


def _filled(word: str | Term, sight: Sight) -> str:
    """A number that the seat cannot tell is no word of any option."""
    if isinstance(word, str):
        return word
    first, *others = set(sight.values(word))
    return "" if others else str(first)


@frozen(slots=False)
class Strategy(Policy):
    """What a strategy file says. Its memory is its own `Recall`, and that of `otherwise`."""

    game: str
    title: Text
    says: Text
    preferences: tuple[Preference, ...]
    otherwise: Policy

    def __reduce__(self) -> tuple[Any, ...]:
        return Strategy, tuple(getattr(self, each.name) for each in fields(Strategy))

    @property
    def name(self) -> str:
        return self.title.en

    @property
    def called(self) -> Text:
        return self.title

    @property
    def means(self) -> Text:
        return self.says

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.game, [term for each in self.preferences for term in each.terms])

    @cached_property
    def _names_new_cards(self) -> bool:
        return any(term.is_pending for each in self.preferences for term in each.terms)

    @cached_property
    def _under(self) -> Callable[[Any], "Strategy"]:
        """The strategy for an edition's numbers, which have its new cards."""

        def under(numbers: Any) -> Strategy:
            game = definition_of(self.game)
            return evolve(self, preferences=tuple(p.under(game, numbers) for p in self.preferences))

        return lru_cache(maxsize=8)(under)

    @cached_property
    def recalls(self) -> bool:
        return self._names_new_cards or self._reader.recalls or self.otherwise.recalls

    def knowing(self, editions: Sequence[Any]) -> Policy:
        known = self
        for edition in editions if self._names_new_cards else ():
            with suppress(BadInput):
                known = self._under(edition.numbers)
        return evolve(known, otherwise=self.otherwise.knowing(editions))

    def begin(self, view: Any) -> Hashable:
        if self._names_new_cards:
            return self._under(view.edition.numbers).begin(view)
        other = self.otherwise.begin(view) if self.otherwise.recalls else None
        return self._reader.begin(view), other

    def notice(self, memory: Any, view: Any, events: Sequence[Event]) -> Hashable:
        if self._names_new_cards:
            return self._under(view.edition.numbers).notice(memory, view, events)
        own, other = memory
        try:
            own = self._reader.notice(own, view, events)
        except BadInput as error:
            Node(None, self.preferences[0].place.source).fail(error.message)
        return own, self.otherwise.notice(other, view, events) if self.otherwise.recalls else None

    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        return self.choose_among(view.legal_actions(), view, rng, memory)

    def choose_among(self, options: Options, view: Any, rng: Random, memory: Any = None) -> Action:
        if self._names_new_cards:
            return self._under(view.edition.numbers).choose_among(options, view, rng, memory)
        if memory is None and self.recalls:
            raise ValueError(f"the strategy {self.name} needs its memory: see `begin` and `notice`")
        own, other = memory or (Recall(), None)
        sight = Sight(self._reader, own, view)
        for preference in self.preferences:
            if len(options) > 1:
                with preference.place.blamed():
                    options = preference.narrowed(options, sight) or options
        if len(options) == 1:
            return options[0]
        return self.otherwise.choose_among(options, view, rng, other)
