"""The colours as an owner names them. Each stands for one of ours, whose id the engine keeps."""

import re
from collections.abc import Mapping
from typing import Final, NamedTuple, TypeAlias

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.glossary import Entries, Glossary
from mermaid_rules.core.names import fold, narrow, quoted, tidy, unknown
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict, cached
from mermaid_rules.ship import swatches
from mermaid_rules.ship.pieces import DICE, RATS, SPEC, WHITE, Die

VERBS: Final = ("mission", "sink", "roll", "use", "cheese")
_LONGEST: Final = 20
_NAME: Final = re.compile(r"[^\W\d_]+([ -][^\W\d_]+)*")
_KINDS: Final = ("colour", "sign", "filler")
"""The kinds of word of which a move is made."""
_TAKEN: Final = Text(
    "{name} is already a name of the {other} die; keep it for that one, and rename only those of "
    "our colours that your box lacks, or give all of yours as a list",
    "{name} 已是{other}骰的名称；请留给它，只给你盒中没有的颜色改名，或用列表写出你的全部颜色",
)
_MISREAD: Final = Text(
    "{name} would be misread in a move or a claim; call this colour something else",
    "{name} 在走法或断言里会被误读；请给这个颜色另取名字",
)
_BAD_NAME: Final = Text(
    "a colour's name is 1 to {n} letters, with spaces or hyphens between its words, not {name}",
    "颜色名称应为 1 至 {n} 个字母或汉字，词与词之间可用空格或连字符，不能是 {name}",
)
_TWICE: Final = Text("{name} is given twice", "{name} 写了两次")
_ALL: Final = Text(
    "list the seven rats' colours, and if you like an eighth, for the die with no rat; found {n}",
    "应列出七只老鼠的颜色，也可再加上没有老鼠的那颗骰子的颜色；实有 {n} 项",
)
_WHITE_RAT: Final = Text(
    "white is the die with no rat, and cannot be one of the seven rats",
    "白色属于没有老鼠的那颗骰子，不能算作七只老鼠之一",
)


class Colour(NamedTuple):
    """What an owner calls a colour, and how it is painted."""

    en: str
    zh: str
    swatch: str


Colours: TypeAlias = FrozenDict[Die, Colour]
"""Those that an owner has named, by the id of ours for which each stands."""


class Names(Glossary):
    """The game's names, with an owner's colours. Ours are still understood."""

    def __init__(self, colours: Mapping[Die, Colour]) -> None:
        self.own = {spelt: die for die, colour in colours.items() for spelt in _spelt(colour)}
        """Each spelling that the owner adds, with its colour's id."""
        table = dict(SPEC._names["colour"])
        for die, colour in colours.items():
            also = [
                name for name, its in (SPEC.spellings("colour") | self.own).items() if its == die
            ]
            table[die] = {"en": colour.en, "zh": colour.zh, "also": also}
        self._entries = {**SPEC._names, "colour": table}
        self._ids = {fold(spelt): die for spelt, die in self.own.items()}
        whole = [s for kind in _KINDS for s in SPEC.spellings(kind) if not s.isascii()]
        patterns = map(_pattern, sorted([*self.own, *whole], key=len, reverse=True))
        self._word = re.compile("|".join([*patterns, "[0-9]+", "[a-z]+", r"[^\s,、;:/]"]))

    @property
    def _names(self) -> Entries:
        return self._entries

    def split(self, text: str) -> list[str]:
        """The words of a tidy text, with ids for the owner's colours. Chinese needs no spaces."""
        return [self._ids.get(fold(word), word) for word in self._word.findall(text)]

    def written(self, action: object) -> str:
        words = str(action).split(" ")
        return " ".join(self.name("colour", word).en if word in DICE else word for word in words)

    def in_ids(self, text: str) -> str:
        return " ".join(self.split(tidy(text))) if self.own else text

    def colour(self, text: str) -> Die:
        """The id of a colour. An error offers the names that the owner knows."""
        try:
            return self.find("colour", text)
        except BadInput:
            shown = {s: self.name("colour", die).en for s, die in self.spellings("colour").items()}
            raise BadInput(unknown(text, self.name("kind", "colour"), shown)) from None


@cached
def names_for(colours: Colours) -> Names:
    """The names in an edition with these colours."""
    return Names(colours)


def _spelt(colour: Colour) -> list[str]:
    """Its two names, with any others by which such a shade commonly goes."""
    named = [colour.en, colour.zh]
    others = [other for name in named for other in swatches.synonyms(name)]
    return list(dict.fromkeys(map(tidy, [*named, *others])))


def _pattern(spelling: str) -> str:
    inner = "[ _-]*".join(map(re.escape, re.split("[ -]", spelling)))
    return f"(?<![a-z]){inner}(?![a-z])" if spelling.isascii() else inner


USUAL: Final = names_for(FrozenDict())
"""The names where no owner has given any."""


def read_colours(node: Node) -> Colours:
    """A table from our names to the owner's; or a list of all of theirs, in any order."""
    if isinstance(node.value, Mapping):
        given = node.entries(lambda key: SPEC.read_name("colour", key))
    else:
        given = _matched(node)
    colours = {die: _colour(given[die], die) for die in DICE if die in given}
    for die, colour in colours.items():
        others = Names({other: it for other, it in colours.items() if other != die})
        for name in (colour.en, colour.zh, *_spelt(colour)):
            _refuse_clash(given[die], die, name, others)
    return FrozenDict({die: it for die, it in colours.items() if it != _usual(die)})


def _matched(node: Node) -> dict[Die, Node]:
    """Each of our colours goes to itself, or else to a shade of it. The rest go in order."""
    if isinstance(node.value, str):
        text = narrow(node.value).strip()
        node = evolve(
            node, value=re.split("[,、;/]" if re.search("[,、;/]", text) else r"\s+", text)
        )
    items = node.items()
    if len(items) not in (len(RATS), len(DICE)):
        node.fail(_ALL.format(n=len(items)))
    kept: dict[Die, Node] = {}
    for item in items:
        name = _name(item)
        if ours := _ours(name.en) or _ours(name.zh):
            if ours in kept:
                item.fail(_TWICE.format(name=quoted(name.en)))
            if ours == WHITE and len(items) == len(RATS):
                item.fail(_WHITE_RAT)
            kept[ours] = item
    for item in [item for item in items if item not in kept.values()]:
        name = _name(item)
        kin = _ours(re.split("[ -]", name.en)[-1]) or _ours(name.zh[-1])
        if kin and kin in RATS and kin not in kept:
            kept[kin] = item
    new = [item for item in items if item not in kept.values()]
    return kept | dict(zip([die for die in DICE if die not in kept], new, strict=False))


def _entries(node: Node) -> dict[str, Node]:
    return node.table((), ("en", "zh", "swatch"), SPEC.key_names)


def _name(node: Node) -> Text:
    """The names as they were written. Chinese drops its 色, which no sentence wants."""
    if isinstance(node.value, Mapping):
        entries = _entries(node)
        if not (named := {key: it.value for key, it in entries.items() if key != "swatch"}):
            node.require(entries, ["en"])
        node = evolve(node, value=named)
    text = node.text()
    names = [re.sub("(?<=.)色$", "", " ".join(narrow(it).split())) for it in (text.en, text.zh)]
    for name in names:
        if len(name) > _LONGEST or not _NAME.fullmatch(name):
            node.fail(_BAD_NAME.format(n=_LONGEST, name=quoted(name)))
    return Text(*names)


def _colour(node: Node, die: Die) -> Colour:
    """One name serves both languages, unless we know its like in the other."""
    name = _name(node)
    if name.en == name.zh:
        name = SPEC.name("colour", die) if _ours(name.en) == die else swatches.translated(name.en)
    entries = _entries(node) if isinstance(node.value, Mapping) else {}
    paint = swatches.read(entries["swatch"]) if "swatch" in entries else swatches.guess(name)
    return Colour(name.en, name.zh, paint)


def _usual(die: Die) -> Colour:
    name = SPEC.name("colour", die)
    return Colour(name.en, name.zh, swatches.guess(name))


def _ours(name: str) -> Die | None:
    return {fold(s): die for s, die in SPEC.spellings("colour").items()}.get(fold(name))


def _refuse_clash(node: Node, die: Die, name: str, others: Names) -> None:
    """A name means one thing. So no two colours swap names: JSON and adapters go by our ids."""
    meant = {fold(s): it for s, it in others.spellings("colour").items()}.get(fold(name))
    if meant == die:
        return
    if meant and not _ours(name):
        node.fail(_TWICE.format(name=quoted(name)))
    if meant:
        node.fail(_TAKEN.format(name=quoted(name), other=SPEC.name("colour", meant)))
    known = {"-", "none", *VERBS, *(s for kind in _KINDS for s in SPEC.spellings(kind))}
    if known.issuperset(others.split(tidy(name))):
        node.fail(_MISREAD.format(name=quoted(name)))


def swatch(colours: Colours, die: Die) -> str:
    """How a colour is painted, as `#rrggbb` or `#rgb`."""
    return (colours.get(die) or _usual(die)).swatch
