"""The Chinese for a vocabulary's names, words and rules. No Chinese name hides an id."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import frozen

from mermaid_rules.core.names import fold
from mermaid_rules.language.keywords import IN_ENGLISH, NAMES, simplified
from mermaid_rules.language.vocabulary import Name, Type, Vocabulary


@frozen
class Names:
    """The Chinese for some ids."""

    ids: Mapping[str, str]
    """Each name in simplified characters, with its id."""
    first: Mapping[str, str]
    """Each id's first name, as it was given."""

    def id_of(self, name: str) -> str:
        """The id that has this name; or else the name itself."""
        return self.ids.get(simplified(name), name)

    def printed(self, meant: str) -> str:
        """An id's Chinese; or the id, if it has none."""
        return self.first.get(meant, meant)


@frozen
class Lexicon:
    """The Chinese of one vocabulary."""

    names: Names
    fields: Names
    own: frozenset[str]
    """The vocabulary's own ids that are not in English, simplified."""

    @property
    def words(self) -> frozenset[str]:
        """Every name that an expression may have, but for its own variables and ids in English."""
        return frozenset([*self.names.ids, *self.fields.ids, *self.own, *NAMES])


@lru_cache(maxsize=32)
def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    """A name that two things have goes to the first of them."""

    def chinese(entries: Mapping[str, Name], reserved: Iterable[str]) -> Names:
        taken = {*map(simplified, (*entries, *vocabulary.aliases)), *IN_ENGLISH, *reserved}
        ids: dict[str, str] = {}
        first: dict[str, str] = {}
        for key, entry in entries.items():
            for name in entry.called:
                if name.isidentifier() and not name.isascii() and simplified(name) not in taken:
                    taken.add(simplified(name))
                    ids[simplified(name)] = key
                    first.setdefault(key, name)
        return Names(ids, first)

    every = (*vocabulary.names, *vocabulary.fields, *vocabulary.aliases)
    own = frozenset(simplified(key) for key in every if not key.isascii())
    return Lexicon(chinese(vocabulary.names, NAMES), chinese(vocabulary.fields, ()), own)


def spellings(kind: Type) -> dict[str, str]:
    """Each way to write one of a type's words in quotes, with the word."""
    found = dict(kind.words or {})
    taken = set(map(fold, found))
    for word, name in kind.shown.items():
        if fold(name.zh) not in taken:
            taken.add(fold(name.zh))
            found[name.zh] = word
    return found


def word_in_chinese(kind: Type, word: str) -> str:
    """One of a type's words as it is printed in quotes, so that it reads back as the same."""
    name = kind.shown[word].zh if word in kind.shown else word
    is_plain = all(each.isalnum() or each in " _-·." for each in name)
    return name if is_plain and spellings(kind).get(name) == word else word
