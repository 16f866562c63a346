"""The files under specs/ agree with the code, and with each other."""

import ast
import re
from math import prod
from typing import get_args, get_type_hints

import pytest

from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import fold
from mermaid_rules.core.rulebook import PLACEHOLDER, conditions_in, placeholders_in
from mermaid_rules.core.spec import Standing
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.text import Text
from mermaid_rules.island.pieces import SPEC
from tests.specs_support import every_game, modules, random_steps, strings, syntax, told

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture
def spec(game):
    return definition_of(game).spec


def tagged(game):
    ours = {module.__name__ for module in modules(game)}
    return {rule for rule, function in TAGGED if function.__module__ in ours}


def bilingual(data):
    """Every table that has words in either language."""
    if isinstance(data, dict):
        if "en" in data or "zh" in data:
            yield data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from bilingual(item)


@every_game
def test_exactly_the_rules_that_are_not_table_rules_have_code(game, spec):
    assert tagged(game) == {rule.id for rule in spec.rules.values() if not rule.table}


@every_game
def test_events_and_questions_name_rules_that_have_code(game):
    assigned = {
        rule
        for node in syntax(game)
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("under", "rule_id")
        for rule in strings(node.value)
    }
    written = {rule for _, rule in told(game)}
    fired = {event.rule for _, events in random_steps(game) for event in events}
    assert assigned and written and fired
    assert assigned | written | fired <= tagged(game)


@every_game
def test_no_id_is_used_twice(spec):
    assert len(spec.rules) == len(spec.read("rules")["rule"])
    assert len(spec.rulings) == len(spec.read("rulings")["ruling"])
    assert len(spec.errata) == len(spec.read("errata")["erratum"])


@every_game
def test_a_rule_stands_as_a_ruling_just_when_it_turns_on_one(spec):
    for rule in spec.rules.values():
        assert rule.standing in get_args(Standing), rule.id
        assert (rule.standing == "ruling") == bool(rule.rulings), rule.id


@every_game
def test_chapters_come_whole_and_in_order(spec):
    chapters = [rule.chapter for rule in spec.rules.values()]
    assert chapters == sorted(chapters, key=list(spec.chapters).index)
    assert set(chapters) == set(spec.chapters)


@every_game
def test_every_ruling_belongs_to_a_rule_and_every_erratum_to_known_rules(spec):
    assert {name for rule in spec.rules.values() for name in rule.rulings} == set(spec.rulings)
    for erratum in spec.errata.values():
        assert erratum.rules and set(erratum.rules) <= set(spec.rules), erratum.id


def test_a_ruling_belongs_to_a_rule_whose_code_reads_it():
    readers = {name: set() for name in SPEC.rulings}
    for unit in syntax("mermaid-island"):
        if isinstance(unit, ast.FunctionDef | ast.ClassDef):
            nodes = list(ast.walk(unit))
            tags = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "rule"]
            for node in nodes:
                name = getattr(node, "attr", None) or getattr(node, "id", None)
                if name in readers:
                    readers[name] |= {arg.value for tag in tags for arg in tag.args}
    for rule in SPEC.rules.values():
        for name in rule.rulings:
            assert rule.id in readers[name], name


@every_game
def test_the_engine_has_the_same_rulings_and_defaults(game, spec):
    rulings = definition_of(game).standard().rulings
    typed = {name: get_args(hint) for name, hint in get_type_hints(type(rulings)).items()}
    assert typed == {name: tuple(ruling.options) for name, ruling in spec.rulings.items()}
    assert rulings.as_dict() == {name: ruling.default for name, ruling in spec.rulings.items()}


def test_the_defaults_of_format_1_never_change():
    assert prod(len(ruling.options) for ruling in SPEC.rulings.values()) == 82_944
    assert {name: ruling.default for name, ruling in SPEC.rulings.items()} == {
        "rest_card": "spent",
        "fatigue_timing": "on_resolve",
        "shared_rest": "island_only",
        "chiikawa": "receives",
        "prank_target": "on_island",
        "usagi_bonus": "player",
        "dock_passage": "walk_on",
        "dawn_subdue": "marked",
        "wash_rounding": "down",
        "rip_timing": "after_flood",
        "final_flood": "washes",
        "endgame_carry": "lost",
        "first_seat": "fixed",
        "solo_length": "six",
    }


@every_game
def test_every_text_has_both_languages_and_the_same_placeholders(game, spec):
    files = [spec.read(path.stem) for path in shipped("specs", game).glob("*.toml")]
    texts = list(bilingual(files))
    assert len(texts) > 2 * len(spec.rules)
    for text in texts:
        assert text["en"].strip() and not CHINESE.search(text["en"]), text
        assert CHINESE.search(text["zh"]) or not PLACEHOLDER.sub("", text["zh"]).strip("。"), text
        en, zh = ({*placeholders_in(text[key])} for key in ("en", "zh"))
        assert en == zh, text
        en, zh = ({n for n in conditions_in(text[key]) if "." in n} for key in ("en", "zh"))
        assert en >= zh and not {n.partition(".")[0] for n in en - zh} & {*spec.rulings}, text


@every_game
def test_no_placeholder_reaches_a_reader(game, spec):
    filled = definition_of(game).rulebook(definition_of(game).standard())
    for rule in spec.rules.values():
        for text in (rule.title, filled[rule.id].says, *rule.assumes):
            assert not re.search("[{}]", text.en + text.zh), rule.id


@every_game
def test_no_name_means_two_things_of_a_kind(spec):
    for kind, things in spec.read("names").items():
        meanings = {}
        for thing, entry in things.items():
            for spelling in (thing, entry["en"], entry["zh"], *entry.get("also", ())):
                assert meanings.setdefault(fold(spelling), thing) == thing, (kind, spelling)


@every_game
def test_every_citation_resolves(spec):
    for cited in (*spec.rules.values(), *spec.rulings.values(), *spec.errata.values()):
        assert "(line" in spec.cite(cited.source).en, cited.id


@every_game
def test_passages_nest_and_cover_the_book(spec):
    spans = [range(p["lines"][0], p["lines"][1] + 1) for p in spec.read("source")["passages"]]
    assert set().union(*spans) == set(range(1, spec.book.lines + 1)) >= set(spec.book.lost)
    assert re.fullmatch("[0-9a-f]{64}", spec.book.sha256)
    for index, later in enumerate(spans):
        for earlier in spans[:index]:
            assert set(later) <= set(earlier) or later.start >= earlier.stop, (earlier, later)


@pytest.mark.parametrize(
    ("source", "en", "zh"),
    [
        ("L118", "Action cards, Gather (line 118)", "行动牌·采集（第 118 行）"),
        ("L118-119", "Action cards (lines 118-119)", "行动牌（第 118-119 行）"),
        ("L174, L178", "Certificates (lines 174, 178)", "讨伐证（第 174、178 行）"),
        ("L110-120", "The island to Action cards (lines 110-120)", "地图至行动牌（第 110-120 行）"),
        (
            "L115, L245",
            "Action cards (line 115); The end (line 245)",
            "行动牌（第 115 行）；终局（第 245 行）",
        ),
    ],
)
def test_citations(source, en, zh):
    assert SPEC.cite(source) == Text(en, zh)


@pytest.mark.parametrize("source", ["", "page {4}", "L0", "L404", "L400-404", "L120-110", "L1, x"])
def test_what_is_no_citation_is_left_alone(source):
    assert SPEC.cite(source) == Text(source, source)
