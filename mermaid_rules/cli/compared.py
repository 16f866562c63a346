"""Reads the two editions that `diff` compares."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mermaid_rules.cli.options import DEFAULT_GAME, one_each
from mermaid_rules.core import choices
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.names import fold, lookup, quoted, tidy
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.toml import load_toml

_Edition = Edition[Any, Any]
_DEFAULT = Text("default", "默认")
_NOTHING = Text(
    "nothing to compare: name a ruling, as in `diff {ruling}`, or give two different readings",
    "没有可比较的内容：请给出一条裁定，如 mermaid-rules diff {ruling}，或两种不同的读法",
)
_NO_RULINGS = Text(
    "nothing to compare: {game} has no rulings, so give a house-rule file that changes a number",
    "没有可比较的内容：{game}没有裁定，请给出一份改动了数值的房规文件",
)
_TOO_MANY = Text(
    "give at most two editions; join the rulings of one with commas",
    "最多给出两个版本；同一版本的多条裁定请用逗号连接",
)
_NO_OPTION = Text("{name}: write NAME=OPTION", "{name}：应写成 名称=选项")


def game_of(written: Sequence[str], game: str | None, house: str | None) -> Definition[Any]:
    """The game that is named, or else that of the first house-rule file."""
    files = [*filter(_is_file, written), *filter(None, [house])]
    return (
        definition_for(load_toml(files[0]))
        if files and not game
        else definition_of(game or DEFAULT_GAME)
    )


def read_compared(
    written: Sequence[str], rules: Definition[Any], terms: Terms
) -> list[tuple[_Edition, _Edition]]:
    """The pairs to compare. `terms` apply to both editions, unless no side is written."""
    base, spec = rules.edition(terms), rules.spec
    if len(written) > 2:
        raise BadInput(_TOO_MANY)
    if not written:
        pairs = [(rules.standard(), base)]
    elif len(written) == 2:
        pairs = [(_side(written[0], rules, base), _side(written[1], rules, base))]
    elif (name := _bare(written[0], rules)) in spec.rulings:
        pairs = [(base, base.changed({name: option})) for option in spec.rulings[name].options]
    else:
        pairs = [(base, _side(written[0], rules, base))]
    if pairs := [(one, other) for one, other in pairs if _play(one) != _play(other)]:
        return pairs
    if not spec.rulings:
        raise BadInput(_NO_RULINGS.format(game=choices.game_name(spec)))
    raise BadInput(_NOTHING.format(ruling=choices.ruling_name(spec, next(iter(spec.rulings)))))


def _play(edition: _Edition) -> object:
    """All of an edition that bears on play. Whether its components are stand-ins does not."""
    return edition.rulings, edition.variants, edition.numbers.as_table()


def _is_file(text: str) -> bool:
    return text.lower().endswith(".toml") or "/" in text or "\\" in text or _exists(text)


def _exists(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def _items(text: str) -> list[str]:
    return re.findall("[^ ,;、]+", re.sub(" *= *", "=", tidy(text)))


def _bare(text: str, rules: Definition[Any]) -> str:
    """The ruling that the text names, if it is no more than that."""
    names = {} if _is_file(text) else choices.ruling_spellings(rules.spec)
    return next((ruling for name, ruling in names.items() if fold(name) == fold(text)), "")


def _side(text: str, rules: Definition[Any], base: _Edition) -> _Edition:
    if _is_file(text):
        return rules.house(text, base).edition  # type: ignore[no-any-return]
    spec, rulings, variants = rules.spec, [], []
    known = choices.ruling_spellings(spec) | spec.spellings("variant")
    known |= dict.fromkeys((_DEFAULT.en, _DEFAULT.zh), _DEFAULT.en)
    for item in [text] if _choice(text, spec) else _items(text):
        name, equals, option = item.partition("=")
        if choice := _choice(item, spec):
            rulings.append(choice)
        elif equals:
            rulings.append((name, option))
        elif (word := lookup(name, Text("ruling", "裁定"), known)) in spec.rulings:
            raise BadInput(_NO_OPTION.format(name=quoted(name)))
        elif word != _DEFAULT.en:
            variants.append(word)
    return base.changed(one_each(rulings, quoted(text)), Node(variants, quoted(text)))


def _choice(text: str, spec: Spec) -> tuple[str, str] | None:
    """The ruling and option that an answer stands for, with or without its question."""
    with suppress(BadInput):
        return None if "=" in tidy(text) else choices.find_choice(spec, text)
    return None
