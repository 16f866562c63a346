"""Starter files for house rules, claims and strategies. Made from the game, they cannot drift.

A line that starts with `##` explains. One that starts with `# ` is a setting, ready to switch on.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from mermaid_rules.core import choices
from mermaid_rules.core.keys import key_text, word_text
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.settings import house_in_chinese
from mermaid_rules.core.spec import Ruling, Spec
from mermaid_rules.core.state import picks_own_winners
from mermaid_rules.core.text import COLON, COMMA, SPACE, Language, Text, as_text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.spec import declared
from mermaid_rules.formats.records import format_pair
from mermaid_rules.language.chinese import expression_text
from mermaid_rules.verify import glossary
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claim_files import claim
from mermaid_rules.verify.claim_words import claim_name, expression
from mermaid_rules.verify.claims import KINDS, Claim
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.policies import patterns, strategy_files
from mermaid_rules.verify.policies.naming import policy_names
from mermaid_rules.workbench.editor import Example, tools_of
from mermaid_rules.workbench.house_file import head, heading
from mermaid_rules.workbench.naming import setting_called
from mermaid_rules.workbench.rewording import toml_key, toml_value

Line = str | Text
"""A line of the file as it stands, or words to put in a comment."""

_HOW = Text(
    "A line that starts with one # is a setting: remove the # to use it. Lines with ## explain.",
    "以一个 # 开头的行是设置，删去 # 即可启用；以 ## 开头的行是说明。",
)
_MOST_OPTIONS = 10
_NAMED = Text("{name}: {words}", "{name}：{words}")
_KINDS = {
    "always": Text("true every time, in every game", "在每局的每个时刻都成立"),
    "never": Text("true at no time, in any game", "在任何一局的任何时刻都不成立"),
    "possible": Text("true at some time, in some game", "在某一局的某个时刻成立"),
    "maximum": Text("a number's greatest value", "某个数的最大值"),
    "minimum": Text("a number's least value", "某个数的最小值"),
    "probability": Text("the exact chance that it comes true", "它成立的精确概率"),
    "holds": Text("a fact about the components, with no play", "只涉及配件、不涉及对局的事实"),
    "frequency": Text(
        "the share of sampled games in which it comes true; set policy, games and seed",
        "抽样对局中它成立的比例；可设“策略”“局数”和“种子”",
    ),
    "average": Text("a number's mean at the end of sampled games", "抽样对局终局时某个数的平均值"),
    "best_chance": Text(
        'the best chance of it that one player can secure; needs seat = "A"',
        '某位玩家让它成立的最大把握；须写 "座位" = "A"',
    ),
    "can_force": Text(
        'whether one player can make sure of it; needs seat = "A"',
        '某位玩家能否确保它成立；须写 "座位" = "A"',
    ),
}


_PREFERENCES = {
    "pick": Text("keep the options that have these words", "保留写法如此的选项"),
    "avoid": Text("drop them", "去掉这些选项"),
    "want": Text("keep the options after which this is true", "保留选了之后此式成立的选项"),
    "maximum": Text("keep those after which a number is greatest", "保留选了之后某个数最大的选项"),
    "minimum": Text("keep those after which it is least", "保留选了之后某个数最小的选项"),
}


def house_starter(definition: Definition[Any], language: Language) -> str:
    """A house-rule file that changes nothing, with every setting commented out."""
    return _file(_house(definition, language), language)


def claims_starter(definition: Definition[Any], language: Language) -> str:
    """A claim file with a few of the game's own claims as examples, and the whole vocabulary."""
    return _file(_claims(definition, language), language)


def strategy_starter(definition: Definition[Any], language: Language) -> str:
    """A strategy that plays, with the game's options and the whole vocabulary."""
    return _file(_strategy(definition, language), language)


def _file(lines: Iterator[Line], language: Language) -> str:
    def comment(words: Text) -> list[str]:
        plain = re.sub(r"[\x00-\x1f\x7f]", " ", words[language])  # TOML allows none in a comment.
        wrapped = textwrap.wrap(plain, 58 if language == "zh" else 97)
        return [f"## {line}" for line in wrapped]

    parts = (comment(line) if isinstance(line, Text) else [line] for line in lines)
    return "".join(f"{line}\n" for part in parts for line in part)


def _head(definition: Definition[Any], purpose: Text, language: Language) -> Iterator[Line]:
    yield from (purpose, _HOW)
    yield from head(definition, language)


def _pair(key: Text, value: object, language: Language) -> str:
    """A line that gives a key its value. Any `Text` in the value is put in the language."""

    def plain(each: object) -> object:
        if isinstance(each, list | tuple):
            return [plain(item) for item in each]
        if isinstance(each, dict):
            return {plain(k): plain(v) for k, v in each.items()}
        return each[language] if isinstance(each, Text) else each

    return format_pair(key[language], plain(value))


def _setting(key: Text, value: object, language: Language) -> str:
    return f"# {_pair(key, value, language)}"


def _item(name: object, words: Text) -> Text:
    return Text("- {name}: {words}", "- {name}：{words}").format(name=name, words=words)


def _in_house(numbers: Numbers, table: dict[str, Any], language: Language) -> dict[str, Any]:
    return house_in_chinese(numbers, table) if language == "zh" else table


def _house(definition: Definition[Any], language: Language) -> Iterator[Line]:
    spec, edition = definition.spec, definition.standard()
    readings = definition.rulebook(edition)
    yield from _head(
        definition,
        Text("House rules. Give them to any command with --house.", "房规。用 --house 传给命令。"),
        language,
    )
    if variants := spec.ids("variant"):
        yield ""
        yield Text("Variants. Keep those that you want.", "变体。只保留想用的。")
        for name in variants:
            yield _NAMED.format(
                name=choices.variant_name(spec, name), words=readings[f"variant.{name}"].says
            )
        yield _setting(
            key_text("variants"), [choices.variant_name(spec, v) for v in variants], language
        )
    if spec.rulings:
        yield from ("", heading("rulings", language))
        yield Text(
            "Where the book can be read in two ways. Defaults are shown.",
            "规则书的歧义，下列为默认值。",
        )
    for ruling in spec.rulings.values():
        yield from ("", ruling.question)
        for option, words in ruling.options.items():
            name_ = choices.option_name(spec, ruling.id, option)
            yield _item(Text('"{it}"', '"{it}"').format(it=name_), words)
        yield _setting(*_default(spec, ruling), language)
    yield from ("", heading("house", language))
    yield Text("The game's numbers, each under its rule.", "游戏的各项数值，附相关规则。")
    explained: list[Text] = []
    described = dict(declared(definition.numbers))
    examples = tools_of(definition).house_examples()
    for key, value in edition.numbers.as_table().items():
        if (key, value) == ("tie_break", []) and picks_own_winners(definition.state_class):
            continue
        if key in examples and value in ([], {}):
            yield ""
            yield from examples[key].explained
            yield _example_line(spec, examples[key], language)
            continue
        rules = [
            _NAMED.format(name=reading.rule.title, words=reading.says)
            for reading in readings.values()
            if key in reading.numbers and reading.says.en
        ]
        if rules != explained or key in described:
            yield ""
            yield from rules
        explained = rules
        if key in described and (means := as_text(described[key].means)).en:
            yield _NAMED.format(name=spec.term("number", key), words=means)
        if key in edition.stand_ins:
            yield Text("A stand-in of ours: put in your own set.", "这是代用配件，请换成你手头的。")
        if whole := next((k for k in edition.numbers.wholes() if k.split(".")[0] == key), None):
            least, most = edition.numbers.limits(whole)
            span = Text("from {least} to {most}", "{least} 至 {most}").format(
                least=least, most=most
            )
            yield _NAMED.format(name=spec.term("number", key), words=span)
        (pair,) = _in_house(edition.numbers, {key: value}, language).items()
        yield f"# {format_pair(*pair)}"
    yield from ("", heading("notes", language))
    yield Text(
        "Why, for the printed edition: under the name of a ruling, a variant, a number or a rule.",
        "写给印刷版的理由，以裁定、变体、数值或规则的名称为键。",
    )
    yield _setting(setting_called(edition, next(iter(spec.rulings), "players")), "...", language)
    yield from ("", heading("wording", language))
    yield Text(
        "Your own text for a rule, under its id. It is printed instead of ours.",
        "你为某条规则写的文字，以规则的名称为键；印刷时取代我们的文字。",
    )
    worded = [each for each in readings.values() if each.in_force and each.says.en]
    if shortest := min(worded, key=lambda each: len(each.says.en), default=None):
        says = shortest.says
        text = {"en": says.en, "zh": says.zh} if language == "en" else says.zh
        yield _setting(choices.rule_name(spec, shortest.rule.id), text, language)


def _default(spec: Spec, ruling: Ruling) -> tuple[Text, Text]:
    return choices.ruling_name(spec, ruling.id), choices.option_name(
        spec, ruling.id, ruling.default
    )


def _example_line(spec: Spec, example: Example, language: Language) -> str:
    if language == "en":
        return f"# {format_pair(example.key, example.value)}"
    key, dot, entry = example.key.partition(".")
    name = toml_key(spec.term("number", key).zh)
    return f"# {name}{dot}{entry} = {toml_value(example.chinese)}"


def _claims(definition: Definition[Any], language: Language) -> Iterator[Line]:
    game = backend_of(definition.spec.game)
    purpose = Text(
        "Claims. Decide them with: check --claims FILE",
        "断言。用 mermaid-rules check --claims 文件 判定。",
    )
    yield from _head(definition, purpose, language)
    yield ""
    yield Text(
        "A claim is read at the end of each {unit}. It has an id, and exactly one of these keys:",
        "断言在每{unit}结束时求值。每条断言有一个名称，以及下列键中的恰好一个：",
    ).format(unit=definition.unit)
    for kind in KINDS:
        if kind != "probability" or game.chance:
            yield _item(key_text(kind), _KINDS[kind])
    for example in _examples(definition):
        yield from _example(definition, example, language)
    yield from _glossary(glossary.glossary(game))


def _strategy(definition: Definition[Any], language: Language) -> Iterator[Line]:
    purpose = Text(
        "A strategy. Try it with: simulate --policy FILE",
        "策略。用 mermaid-rules simulate --policy 文件 试用。",
    )
    says = Text("takes the points that are at hand", "有分先拿")
    others = COMMA.join(names := policy_names(definition))
    options = patterns.examples(definition)

    def pair(key: str, value: object) -> str:
        return _pair(strategy_files.key(key), value, language)

    def formula(text: str) -> Text:
        return expression_text(text, backend_of(definition.name).vocabulary)

    written = partial(patterns.written, game=definition)
    prefer = f"[[{toml_key(strategy_files.key('prefer')[language])}]]"
    yield from _head(definition, purpose, language)
    yield from (pair("name", Text("my-strategy", "我的策略")), pair("says", says))
    yield Text(
        "Who makes the choices that are left open: {others}, or another strategy file.",
        "余下的选择交给谁：{others}，或另一个策略文件。",
    ).format(others=others)
    yield from (pair("otherwise", names[0]), "")
    yield Text(
        "At each choice the preferences narrow the options, from the top down. One that would "
        "leave none is passed over. In an expression, p is the player who chooses. A preference "
        "has exactly one of these keys:",
        "每次选择时，各条偏好自上而下缩小选项的范围；会把选项筛光的那条不算。"
        "表达式里的“玩家”是做选择的那一位。每条偏好有下列键中的恰好一个：",
    )
    for kind, words in _PREFERENCES.items():
        yield _item(strategy_files.key(kind), words)
    yield from ("", prefer, pair("maximum", formula("p.score")))
    yield Text("Only at the times when this holds.", "只在此条件成立时适用。")
    yield "# " + pair("when", formula("p.score < max(q.score for q in players)"))
    if options:
        yield Text("Compare only these options; the others stay.", "只比较这些选项，其余的保留。")
        yield from ("# " + pair("among", written([*options][-1])), "", f"# {prefer}")
        yield from ("# " + pair("avoid", written(next(iter(options.values()))[0])), "")
        yield Text(
            "Options. A * stands for any words, and an expression in { } for its number.",
            "选项。* 代表任意的词；{ } 里的表达式代表它的值。",
        )
        for pattern, found in options.items():
            some = _item(written(pattern), COMMA.join(map(written, found[:_MOST_OPTIONS])))
            yield SPACE.join(["-", written(pattern)]) if [pattern] == found else some
    sections = glossary.glossary(backend_of(definition.name))
    yield from _glossary({key: entries for key, entries in sections.items() if key != "figure"})


def _glossary(sections: dict[str, list[glossary.Entry]]) -> Iterator[Line]:
    for section, entries in sections.items():
        yield from ("", glossary.SECTIONS[section]) if entries else ()
        for entry in entries:
            words = [entry.means, *([COMMA.join(entry.written_words)] if entry.words else [])]
            yield _item(entry.written, COLON.join(words))


def _examples(definition: Definition[Any]) -> list[Claim]:
    """The shortest plain claim of some kinds in a game's ledger; or else one that suits any."""
    plain = [
        c
        for c in shipped_claims(definition.name)
        if not (c.given or c.rulings or c.variants or c.template or c.start)
    ]
    kinds = ([c for c in plain if c.kind == kind] for kind in ("never", "possible", "maximum"))
    found = [min(claims, key=lambda c: len(c.expression)) for claims in kinds if claims]
    says = Text("Someone can win.", "有人能获胜。")
    wins = claim(definition.name, id="win", possible="p.wins")
    return found or [evolve(wins, says=says, chinese="有人获胜")]


def _example(definition: Definition[Any], example: Claim, language: Language) -> Iterator[Line]:
    spec, standard = definition.spec, definition.standard()
    counts, own = example.players or definition.counts(standard), claim_name(example)
    formula = expression(example, " ".join(example.expression.split()))[language]
    yield from ("", f"[[{toml_key(key_text('claim')[language])}]]")
    yield _pair(key_text("id"), Text("my-{it}", "我的{it}").format(it=own), language)
    yield _pair(key_text("says"), example.says, language)
    yield _pair(key_text(example.kind), formula.replace('"', "'"), language)
    yield Text("The player counts; without this line, all.", "适用的人数；删去此行即为全部。")
    yield _pair(spec.term("number", "players"), counts[:2], language)
    if example.house:
        yield Text("House rules for this claim alone.", "仅用于本断言的房规。")
        numbers = standard.changed(house=example.house).numbers
        yield _pair(key_text("house"), _in_house(numbers, dict(example.house), language), language)
    optional: dict[str, tuple[Text, object]] = {
        "expect": (
            Text("Any other verdict is then a finding.", "结论与此不同时，记为发现的问题。"),
            word_text(example.expect.get(counts[0], "proved")),
        ),
        "given": (
            Text("Only the times at which this holds count.", "只看满足此条件的时刻。"),
            expression(example, "not over", key="given"),
        ),
    }
    if ruling := next(iter(definition.spec.rulings.values()), None):
        alone = Text("Rulings for this claim alone.", "仅用于本断言的裁定。")
        optional["rulings"] = alone, dict([_default(spec, ruling)])
    if example.source:
        optional["source"] = Text("Its place in the book.", "在规则书中的位置。"), example.source
    if variants := definition.spec.ids("variant"):
        optional["variants"] = (
            Text("Its own variants.", "仅用于本断言的变体。"),
            [choices.variant_name(spec, variants[0])],
        )
    if example.is_extreme:
        stated = Text(
            "A figure to test; or at_most, or equals.", "待检验的数值；也可用“至多”或“等于”。"
        )
        optional["at_least"] = stated, 1
    for key, (words, value) in optional.items():
        yield from (words, _setting(key_text(key), value, language))
