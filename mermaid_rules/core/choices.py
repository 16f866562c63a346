"""Rulings, their options, numbers and rules by name: as we print them, and as users type them.

A name's English is the id that files have. Every name that is printed here is read back here.
"""

from collections.abc import Iterable, Mapping
from typing import Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import fold, lookup, narrow, quoted, spellings_of
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import Text

_RULING: Final = Text("ruling", "裁定")
_OPTION: Final = Text("option", "选项")
_BY: Final = ("", "=")
"""What `fold` leaves between a ruling and its option."""
_NO_CHOICE: Final = Text(
    "{text} is no choice; write a ruling and its option, as in {example}",
    "{text} 不是一种选择；应写出裁定和它的选项，如 {example}",
)


def game_name(spec: Spec) -> Text:
    """`abandon-ship`, or 鼠儿船难."""
    return Text(spec.game, spec.game_names[0] if spec.game_names else spec.game)


def ruling_name(spec: Spec, ruling: str) -> Text:
    """`wash_rounding`, or 冲走取整."""
    return spec.term("ruling", ruling)


def option_name(spec: Spec, ruling: str, option: str) -> Text:
    """`up`, or 向上取整."""
    return Text(option, (*spec.in_chinese("option", f"{ruling}.{option}"), option)[0])


def setting(spec: Spec, ruling: str, option: str) -> Text:
    """`wash_rounding=up`, as `--ruling` takes it."""
    return Text("=", "=").join([ruling_name(spec, ruling), option_name(spec, ruling, option)])


def answered(spec: Spec, ruling: str, option: str) -> Text:
    """A ruling's question, a dash, and the answer that an option gives."""
    asked = spec.rulings[ruling]
    return Text(" — ", "——").join([asked.question, asked.options[option]])


def variant_name(spec: Spec, variant: str) -> Text:
    """`small_boat`, or 小号小舟."""
    return Text(variant, spec.name("variant", variant).zh)


def rule_name(spec: Spec, rule: str) -> Text:
    """`flood.loss`, or its Chinese title. A rule that an edition adds goes by its id."""
    return Text(rule, (*_rule_names(spec, rule), rule)[0])


def ruling_spellings(spec: Spec) -> dict[str, str]:
    """Each way to name a ruling, with its id."""
    return spellings_of({ruling: spec.ruling_names(ruling) for ruling in spec.rulings})


def option_spellings(spec: Spec, ruling: str) -> dict[str, str]:
    """Each way to name an option of a ruling, with its id."""
    return spellings_of({o: spec.option_names(ruling, o) for o in spec.rulings[ruling].options})


def rule_spellings(spec: Spec, rules: Iterable[str] | None = None) -> dict[str, str]:
    """Each way to name one of the game's rules, or of `rules`, with its id."""
    return spellings_of({r: _rule_names(spec, r) for r in (spec.rules if rules is None else rules)})


def _rule_names(spec: Spec, rule: str) -> tuple[str, ...]:
    title = spec.rules[rule].title.zh if rule in spec.rules else ""
    return (*spec.in_chinese("rule", rule), *([] if title.isascii() else [title]))


def find_ruling(spec: Spec, text: object) -> str:
    """The ruling that has this id, name or question."""
    return lookup(text, _RULING, ruling_spellings(spec))


def find_option(spec: Spec, ruling: str, text: object) -> str:
    """The option of a ruling that has this id, name or answer."""
    return lookup(text, _OPTION, option_spellings(spec, ruling))


def find_choice(spec: Spec, text: str) -> tuple[str, str]:
    """The ruling and the option in `ruling=option`, or in a question with its answer.

    An option's Chinese name, or its answer, will do alone if no other ruling has it.
    """
    typed, whole, alone = fold(text), set(), set()
    for ruling in spec.rulings:
        asked = [fold(name) for name in (ruling, *spec.ruling_names(ruling))]
        rests = {typed.removeprefix(name) for name in asked if typed.startswith(name)}
        for answer, option in option_spellings(spec, ruling).items():
            if fold(answer) in rests:
                whole.add((ruling, option))
            if typed == fold(answer) and answer != option:
                alone.add((ruling, option))
    if len(found := whole or alone) == 1:
        return found.pop()
    name, equals, answer = narrow(text).partition("=")
    if not equals and spec.rulings:
        ruling = next(iter(rulings_about(spec, text) or spec.rulings))
        example = setting(spec, ruling, list(spec.rulings[ruling].options)[-1])
        raise BadInput(_NO_CHOICE.format(text=quoted(text), example=example))
    ruling = find_ruling(spec, name.strip())
    return ruling, find_option(spec, ruling, answer.strip())


def rulings_about(spec: Spec, text: str) -> list[str]:
    """The ruling that `text` names; or else each that has it in its names, question or answers."""
    typed, names = fold(text), ruling_spellings(spec)
    if named := [ruling for name, ruling in names.items() if fold(name) == typed]:
        return named[:1]
    found = []
    for ruling in spec.rulings if typed else ():
        asked = [fold(name) for name, its in names.items() if its == ruling]
        answers = list(map(fold, option_spellings(spec, ruling)))
        is_choice = any(typed == name + sign + a for name in asked for a in answers for sign in _BY)
        if is_choice or any(typed in words for words in (*asked, *answers)):
            found.append(ruling)
    return found


def rulings_in_chinese(spec: Spec, chosen: Mapping[str, str]) -> dict[str, str]:
    """A table of rulings, by their Chinese names."""
    return {ruling_name(spec, r).zh: option_name(spec, r, o).zh for r, o in chosen.items()}
