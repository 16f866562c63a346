"""Every rule, and every option of every ruling, is marked on some example test."""

from importlib import import_module
from pathlib import Path

from mermaid_rules.island.pieces import SPEC


def marked(name):
    return {
        mark.args
        for path in Path(__file__).parent.glob("test_*.py")
        for test in vars(import_module(f"{__package__}.{path.stem}")).values()
        for mark in getattr(test, "pytestmark", ())
        if mark.name == name
    }


def test_every_rule_with_code_has_an_example():
    shown = {rule for rules in marked("rule") for rule in rules}
    assert shown == {rule.id for rule in SPEC.rules.values() if not rule.table}


def test_every_option_of_every_ruling_has_an_example():
    assert marked("ruling") == {
        (ruling.id, option) for ruling in SPEC.rulings.values() for option in ruling.options
    }
