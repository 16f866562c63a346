"""Whether an editor's `[wording]` still fits its rules, whose numbers and rulings may have changed.

A rule's *grounds* in an edition are the settings by which it reads otherwise than the standard
rule does. A wording fits for as long as the grounds are those that it was written for.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from mermaid_rules.core import choices
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.settings import edition_rule_name
from mermaid_rules.core.text import GAP, SEMICOLON, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.house import House, Settings, flattened
from mermaid_rules.formats.records import format_pair
from mermaid_rules.workbench.naming import setting_called

_CHANGED: Final = Text(
    "warning: the wording of {rule} may no longer be true: {changes}.",
    "警告：“{rule}”的自定义文字可能已不成立：{changes}。",
)
_UNRECORDED: Final = Text(
    "warning: {rule} differs from the standard rule, and its wording may be older: {changes}.",
    "警告：“{rule}”已与标准规则不同，它的自定义文字可能写于改动之前：{changes}。",
)
_NEW: Final = Text(
    "warning: {rule} is the rule of a new card, and nothing records which version of the card its "
    "wording describes.",
    "警告：“{rule}”是新卡的规则，但没有记下它的自定义文字是照这张卡的哪个版本写的。",
)
_TO_SILENCE: Final = Text(
    "If it is still right, put this under [written_for]: {line}",
    '若文字仍然正确，请在 ["措辞依据"] 之下写上：{line}',
)
_LEFT_OUT: Final = Text(
    "warning: the wording of {rule} is not printed, since this edition has no such rule.",
    "警告：本版没有“{rule}”这条规则，它的自定义文字不会印出。",
)
_CHANGE: Final = Text("{key} was {old} and is now {new}", "{key} 原为 {old}，现为 {new}")
_UNSET: Final = Text("not set", "未设置")


def wording_warnings(
    definition: Definition[Any], house: House[Any] | None, edition: Edition[Any, Any]
) -> dict[str, Text]:
    """A warning for each rule whose wording in `house` may not be true of `edition`."""
    if house is None or not house.wording:
        return {}
    rules, now = definition.rulebook(edition), grounds(definition, edition, house.wording)
    filed = now if edition == house.edition else grounds(definition, house.edition, house.wording)
    usual, warnings = _settings(definition.standard()), {}
    for rule in house.wording:
        then = house.written_for.get(rule, filed[rule])
        message = _CHANGED
        if rule not in house.written_for and then == now[rule]:
            then, message = FrozenDict(), _UNRECORDED if rule in definition.spec.rules else _NEW
        changes = list(_changes(usual | then, usual | now[rule], edition))
        name = edition_rule_name((edition if rule in rules else house.edition).numbers, rule)
        if rule not in rules or not rules[rule].says.en:
            warnings[rule] = _LEFT_OUT.format(rule=name)
        elif changes and rules[rule].in_force:
            said = message.format(rule=name, changes=SEMICOLON.join(changes))
            silence = _TO_SILENCE.format(line=written_for_line(edition, rule, now[rule]))
            warnings[rule] = GAP.join([said, silence])
    return warnings


def written_for(
    definition: Definition[Any], house: House[Any], edition: Edition[Any, Any]
) -> dict[str, Settings]:
    """`[written_for]` in a file that takes this wording on to another edition, and still warns."""
    filed, now = (grounds(definition, each, house.wording) for each in (house.edition, edition))
    return {rule: filed[rule] for rule in filed if filed[rule] != now[rule]} | house.written_for


def written_for_line(edition: Edition[Any, Any], rule: str, settings: Settings) -> Text:
    """One entry of `[written_for]`."""
    name = edition_rule_name(edition.numbers, rule)
    chinese = {
        setting_called(edition, k).zh: _in_chinese(edition, k, v) for k, v in settings.items()
    }
    return Text(
        f'"{rule}" = {toml_value(settings)}', f"{toml_key(name.zh)} = {toml_value(chinese)}"
    )


def _in_chinese(edition: Edition[Any, Any], key: str, value: object) -> object:
    spec = edition.numbers.spec
    return choices.option_name(spec, key, str(value)).zh if key in spec.rulings else value


def grounds(
    definition: Definition[Any], edition: Edition[Any, Any], rules: Iterable[str]
) -> dict[str, Settings]:
    """Each rule's grounds: the settings that change it by themselves, or when taken back alone."""
    usual, ours = definition.rulebook(definition.standard()), definition.rulebook(edition)
    found: dict[str, dict[str, object]] = {rule: {} for rule in rules}
    changed = [rule for rule in found if rule in ours and ours[rule] != usual.get(rule)]
    settings = _differences(edition) if changed else {}
    for key, value in settings.items():
        alone = _under(definition, {key: value})
        without = _under(definition, {k: v for k, v in settings.items() if k != key})
        for rule in changed:
            if rule not in usual:
                matters = without is not None and without.get(rule) != ours[rule]
            elif alone is None and without is None:  # It is possible only along with others.
                matters = key.partition(".")[0] in ours[rule].numbers
            else:
                matters = (alone or usual)[rule] != usual[rule]
                matters |= (without or ours)[rule] != ours[rule]
            if matters:
                found[rule][key] = value
    return {rule: FrozenDict(each) for rule, each in found.items()}


def _settings(edition: Edition[Any, Any]) -> dict[str, object]:
    """Every ruling, variant and number, by key."""
    variants = {name: name in edition.variants for name in edition.numbers.spec.ids("variant")}
    numbers = flattened(edition.numbers.as_table(), edition.numbers)
    return {**numbers, **_differences(edition), **edition.rulings.as_dict(), **variants}


def _differences(edition: Edition[Any, Any]) -> dict[str, object]:
    """The settings of a house-rule file that gives this edition."""
    rulings = edition.numbers.spec.rulings
    chosen = {k: v for k, v in edition.rulings.as_dict().items() if v != rulings[k].default}
    numbers = flattened(edition.numbers.changes(), edition.numbers)
    return chosen | dict.fromkeys(edition.variants, True) | numbers


def _under(
    definition: Definition[Any], settings: Mapping[str, object]
) -> dict[str, RuleText] | None:
    """The rules with only these settings changed, if such an edition is possible."""
    spec = definition.spec
    rulings = {key: str(value) for key, value in settings.items() if key in spec.rulings}
    variants = [key for key in settings if key in spec.ids("variant")]
    house: dict[str, Any] = {}
    for key in [key for key in settings if key not in (*rulings, *variants)]:
        *above, last = key.split(".")
        table = house
        for name in above:
            table = table.setdefault(name, {})
        table[last] = settings[key]
    try:
        return definition.rulebook(definition.standard().changed(rulings, variants, house))
    except BadInput:
        return None


def _changes(
    then: Mapping[str, object], now: Mapping[str, object], edition: Edition[Any, Any]
) -> Iterator[Text]:
    """Where two sets of grounds differ. A setting that only ceased to matter has not changed."""
    actual = _settings(edition)

    def shown(key: str, settings: Mapping[str, object]) -> Text:
        if key not in settings:
            return _UNSET
        if isinstance(value := settings[key], bool):
            return Text(toml_value(value), "启用" if value else "不启用")
        return Text(toml_value(value), toml_value(_in_chinese(edition, key, value)))

    for key in {**then, **now}:
        if then.get(key) not in (now.get(key), actual.get(key)):
            name = setting_called(edition, key)
            yield _CHANGE.format(key=name, old=shown(key, then), new=shown(key, actual))


def toml_key(key: str) -> str:
    """A key as a file has it, in quotes if it needs them."""
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: object) -> str:
    """A value as a house-rule file has it."""
    return format_pair("it", value).removeprefix("it = ")
