"""Starter files for house rules, claims and strategies. Made from the game, they cannot drift.

A line that starts with `##` explains. One that starts with `# ` is a setting, ready to switch on.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.state import picks_own_winners
from mermaid_rules.core.text import COLON, COMMA, Language, Text, as_text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.spec import declared
from mermaid_rules.formats.records import format_pair
from mermaid_rules.verify import glossary
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claim_files import claim
from mermaid_rules.verify.claims import KINDS, Claim
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.policies import patterns
from mermaid_rules.verify.policies.strategy_files import shipped_strategies
from mermaid_rules.workbench.editor import tools_of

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
        "抽样对局中它成立的比例；可设 policy、games 和 seed",
    ),
    "average": Text("a number's mean at the end of sampled games", "抽样对局终局时某个数的平均值"),
    "best_chance": Text(
        'the best chance of it that one player can secure; needs seat = "A"',
        '某位玩家让它成立的最大把握；须写 seat = "A"',
    ),
    "can_force": Text(
        'whether one player can make sure of it; needs seat = "A"',
        '某位玩家能否确保它成立；须写 seat = "A"',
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
    return _file(_house(definition), language)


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


def _head(definition: Definition[Any], purpose: Text) -> Iterator[Line]:
    yield from (
        purpose,
        _HOW,
        format_pair("format", FORMAT),
        format_pair("game", definition.spec.game),
    )


def _setting(key: str, value: object) -> str:
    return f"# {format_pair(key, value)}"


def _house(definition: Definition[Any]) -> Iterator[Line]:
    spec, edition = definition.spec, definition.standard()
    readings = definition.rulebook(edition)
    yield from _head(
        definition,
        Text("House rules. Give them to any command with --house.", "房规。用 --house 传给命令。"),
    )
    if variants := spec.ids("variant"):
        yield ""
        yield Text("Variants. Keep those that you want.", "变体。只保留想用的。")
        for name in variants:
            yield _NAMED.format(name=name, words=readings[f"variant.{name}"].says)
        yield _setting("variants", variants)
    if spec.rulings:
        yield from ("", "[rulings]")
        yield Text(
            "Where the book can be read in two ways. Defaults are shown.",
            "规则书的歧义，下列为默认值。",
        )
    for ruling in spec.rulings.values():
        yield from ("", ruling.question)
        for option, words in ruling.options.items():
            yield _NAMED.format(name=f'- "{option}"', words=words)
        yield _setting(ruling.id, ruling.default)
    yield from ("", "[house]")
    yield Text("The game's numbers, each under its rule.", "游戏的各项数值，附相关规则。")
    explained: list[Text] = []
    described = dict(declared(definition.numbers))
    examples = tools_of(definition).house_examples()
    for key, value in edition.numbers.as_table().items():
        if (key, value) == ("tie_break", []) and picks_own_winners(definition.state_class):
            continue
        if key in examples and value in ([], {}):
            said, written, example = examples[key]
            yield ""
            yield from said
            yield _setting(written, example)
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
            yield _NAMED.format(name=key, words=means)
        if key in edition.stand_ins:
            yield Text("A stand-in of ours: put in your own set.", "这是代用配件，请换成你手头的。")
        if whole := next((k for k in edition.numbers.wholes() if k.split(".")[0] == key), None):
            least, most = edition.numbers.limits(whole)
            span = Text("from {least} to {most}", "{least} 至 {most}").format(
                least=least, most=most
            )
            yield _NAMED.format(name=key, words=span)
        yield _setting(key, value)
    yield from ("", "[notes]")
    yield Text(
        "Why, for the printed edition: under the name of a ruling, a variant, a number or a rule.",
        "写给印刷版的理由，以裁定、变体、数值或规则的名称为键。",
    )
    yield _setting(next(iter(spec.rulings), "players"), "...")
    yield from ("", "[wording]")
    yield Text(
        "Your own text for a rule, under its id. It is printed instead of ours.",
        "你为某条规则写的文字，以规则的 id 为键；印刷时取代我们的文字。",
    )
    worded = [each for each in readings.values() if each.in_force and each.says.en]
    if shortest := min(worded, key=lambda each: len(each.says.en), default=None):
        both = format_pair("en", shortest.says.en), format_pair("zh", shortest.says.zh)
        yield f"# {json.dumps(shortest.rule.id)} = {{ {', '.join(both)} }}"


def _claims(definition: Definition[Any], language: Language) -> Iterator[Line]:
    game = backend_of(definition.spec.game)
    yield from _head(
        definition,
        Text(
            "Claims. Decide them with: check --claims FILE", "断言。用 check --claims 文件 判定。"
        ),
    )
    yield ""
    yield Text(
        "A claim is read at the end of each {unit}. It has an id, and exactly one of these keys:",
        "断言在每{unit}结束时求值。每条断言有一个 id，以及下列键中的恰好一个：",
    ).format(unit=definition.unit)
    for kind in KINDS:
        if kind != "probability" or game.chance:
            yield _NAMED.format(name=f"- {kind}", words=_KINDS[kind])
    for example in _examples(definition):
        yield from _example(definition, example, language)
    yield from _glossary(glossary.glossary(game))


def _strategy(definition: Definition[Any], language: Language) -> Iterator[Line]:
    purpose = Text(
        "A strategy. Try it with: simulate --policy FILE", "策略。用 simulate --policy 文件 试用。"
    )
    says = Text("takes the points that are at hand", "有分先拿")
    others = COMMA.join(["bot", "random", "search", *shipped_strategies(definition)])
    options = patterns.examples(definition)
    yield from _head(definition, purpose)
    yield from (format_pair("name", "my-strategy"), format_pair("says", says[language]))
    yield Text(
        "Who makes the choices that are left open: {others}, or another strategy file.",
        "余下的选择交给谁：{others}，或另一个策略文件。",
    ).format(others=others)
    yield from (format_pair("otherwise", "bot"), "")
    yield Text(
        "At each choice the preferences narrow the options, from the top down. One that would "
        "leave none is passed over. In an expression, p is the player who chooses. A preference "
        "has exactly one of these keys:",
        "每次选择时，各条偏好自上而下缩小选项的范围；会把选项筛光的那条不算。"
        "表达式里的 p 是做选择的玩家。每条偏好有下列键中的恰好一个：",
    )
    for kind, words in _PREFERENCES.items():
        yield _NAMED.format(name=f"- {kind}", words=words)
    yield from ("", "[[prefer]]", format_pair("maximum", "p.score"))
    yield Text("Only at the times when this holds.", "只在此条件成立时适用。")
    yield _setting("when", "p.score < max(q.score for q in players)")
    if options:
        yield Text("Compare only these options; the others stay.", "只比较这些选项，其余的保留。")
        yield from (_setting("among", [*options][-1]), "", "# [[prefer]]")
        yield from (_setting("avoid", next(iter(options.values()))[0]), "")
        yield Text(
            "Options. A * stands for any words, and an expression in { } for its number.",
            "选项。* 代表任意的词；{ } 里的表达式代表它的值。",
        )
        for pattern, found in options.items():
            some = _NAMED.format(name=pattern, words=COMMA.join(found[:_MOST_OPTIONS]))
            yield Text("- {words}", "- {words}").format(
                words=pattern if [pattern] == found else some
            )
    sections = glossary.glossary(backend_of(definition.name))
    yield from _glossary({key: entries for key, entries in sections.items() if key != "figure"})


def _glossary(sections: dict[str, list[glossary.Entry]]) -> Iterator[Line]:
    for section, entries in sections.items():
        yield from ("", glossary.SECTIONS[section]) if entries else ()
        for entry in entries:
            words = [entry.means, *([COMMA.join(entry.words)] if entry.words else [])]
            yield _NAMED.format(name=f"- {entry.name}", words=COLON.join(words))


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
    return found or [evolve(claim(definition.name, id="win", possible="p.wins"), says=says)]


def _example(definition: Definition[Any], example: Claim, language: Language) -> Iterator[Line]:
    counts = example.players or definition.counts(definition.standard())
    yield from ("", "[[claim]]", format_pair("id", f"my-{example.id}"))
    yield f"says = {json.dumps(example.says[language], ensure_ascii=False)}"
    yield format_pair(example.kind, " ".join(example.expression.replace('"', "'").split()))
    yield Text("The player counts; without this line, all.", "适用的人数；删去此行即为全部。")
    yield format_pair("players", counts[:2])
    if example.house:
        yield Text("House rules for this claim alone.", "仅用于本断言的房规。")
        yield format_pair("house", dict(example.house))
    optional: dict[str, tuple[Text, object]] = {
        "expect": (
            Text("Any other verdict is then a finding.", "结论与此不同时，记为发现的问题。"),
            example.expect.get(counts[0], "proved"),
        ),
        "given": (
            Text("Only the times at which this holds count.", "只看满足此条件的时刻。"),
            "not over",
        ),
    }
    if ruling := next(iter(definition.spec.rulings.values()), None):
        own = Text("Rulings for this claim alone.", "仅用于本断言的裁定。")
        optional["rulings"] = own, {ruling.id: ruling.default}
    if example.source:
        optional["source"] = Text("Its place in the book.", "在规则书中的位置。"), example.source
    if variants := definition.spec.ids("variant"):
        optional["variants"] = Text("Its own variants.", "仅用于本断言的变体。"), variants[:1]
    if example.is_extreme:
        stated = Text(
            "A figure to test; or at_most, or equals.", "待检验的数值；也可用 at_most 或 equals。"
        )
        optional["at_least"] = stated, 1
    for key, (words, value) in optional.items():
        yield from (words, _setting(key, value))
