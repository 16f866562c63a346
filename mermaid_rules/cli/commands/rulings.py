"""`mermaid-rules rulings`: the places where the book can be read in more than one way."""

import re
from math import prod
from typing import Annotated

from mermaid_rules.cli.help import Argument, described
from mermaid_rules.cli.options import (
    DEFAULT_GAME,
    GameOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    RulingOption,
    read_terms,
)
from mermaid_rules.cli.output import Printer, emit, remark
from mermaid_rules.core import choices
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.spec import Ruling, Spec
from mermaid_rules.core.text import COLON, COMMA, NOTHING, Language, Text


@described(
    Text(
        "List a game's ambiguities, with their options and evidence.",
        "列出规则书中有歧义之处，以及各种答案和依据。",
    )
)
def command(
    names: Annotated[
        list[str] | None,
        Argument(
            Text(
                "List only the rulings that have this name, or this word in them.",
                "只列出叫这个名称或含有这个词的裁定。",
            ),
            "[WORD]...",
        ),
    ] = None,
    game: GameOption = DEFAULT_GAME,
    ruling: RulingOption = None,
    house: HouseOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    definition = definition_of(game)
    spec = definition.spec
    if not (spec.rulings or names or ruling):
        none = Text("{game} has no rulings.", "{game}没有裁定。").format(
            game=choices.game_name(spec)
        )
        if json:
            remark(none, lang)
        else:
            Printer(lang).say(none)
        return
    asked = [found for word in names or () for found in _about(spec, word)]
    filed = None if house is None else definition.house(house)
    edition = definition.edition(read_terms(ruling, None, None), filed.edition if filed else None)
    chosen = edition.rulings.as_dict()
    # A note argues for the file's option, so it goes when --ruling overrides that option.
    notes = {
        name: filed.notes[name]
        for name in spec.rulings
        if filed and name in filed.notes and filed.edition.rulings.as_dict()[name] == chosen[name]
    }
    printer = Printer(lang)
    for name in dict.fromkeys(asked or spec.rulings):
        if json:
            emit(_line(spec, spec.rulings[name], chosen[name], notes.get(name), printer.language))
        else:
            _show(spec, spec.rulings[name], chosen[name], notes.get(name), printer)
    if not json:
        printer.say(_closing(spec, (asked or [*spec.rulings])[-1], chosen, whole=not asked))


def _about(spec: Spec, word: str) -> list[str]:
    return choices.rulings_about(spec, word) or [choices.find_ruling(spec, word)]


def _rules(spec: Spec, ruling: Ruling) -> list[str]:
    return [rule.id for rule in spec.rules.values() if ruling.id in rule.rulings]


def _line(
    spec: Spec, ruling: Ruling, chosen: str, note: Text | None, language: Language
) -> dict[str, object]:
    return {
        "ruling": ruling.id,
        "question": ruling.question[language],
        "options": {option: words[language] for option, words in ruling.options.items()},
        "default": ruling.default,
        "chosen": chosen,
        "note": note[language] if note else None,
        "evidence": ruling.evidence[language],
        "source": ruling.source,
        "citation": spec.cite(ruling.source)[language],
        "rules": _rules(spec, ruling),
    }


def _show(spec: Spec, ruling: Ruling, chosen: str, note: Text | None, printer: Printer) -> None:
    printer.say(COLON.join([choices.ruling_name(spec, ruling.id), ruling.question]), "bold")
    for option, words in ruling.options.items():
        name = choices.option_name(spec, ruling.id, option)
        line = Text(
            "{mark} {name}{default}: {words}",
            "{mark} {words}{default}"
            if re.match(f"{re.escape(name.zh)}[：。，]", words.zh)
            else "{mark} {name}{default}：{words}",
        ).format(
            mark="*" if option == chosen else "-",
            name=name,
            default=Text(" (default)", "（默认）") if option == ruling.default else NOTHING,
            words=words,
        )
        printer.say(line, "green" if option == chosen else None, indent=2)
    for label, detail in (
        (Text("House note", "房规说明"), note),
        (Text("Evidence", "依据"), ruling.evidence),
        (Text("In the book", "出处"), spec.cite(ruling.source)),
        (
            Text("Rules", "相关规则"),
            COMMA.join(choices.rule_name(spec, r) for r in _rules(spec, ruling)),
        ),
    ):
        if detail and detail[printer.language]:
            printer.say(COLON.join([label, detail]), indent=2)
    printer.say()


def _closing(spec: Spec, last: str, chosen: dict[str, str], whole: bool) -> Text:
    other = next(option for option in spec.rulings[last].options if option != chosen[last])
    key = Text(
        "* marks the option in force. Choose another with --ruling NAME=OPTION.",
        "* 表示当前采用的选项。要改选，可像这样写：--ruling {example}",
    ).format(example=choices.setting(spec, last, other))
    total = Text(
        "{n} {make} {readings} readings of the {book}.\n{key}",
        "{n} 条裁定，合计 {readings} 种读法。\n{key}",
    )
    readings = prod(len(ruling.options) for ruling in spec.rulings.values())
    words = {
        "make": "ruling makes" if len(spec.rulings) == 1 else "rulings make",
        "book": "book" if spec.book.lines else "rules",
    }
    total = total.format(n=len(spec.rulings), readings=f"{readings:,}", key=key, **words)
    return total if whole else key
