"""The faults keep up with the rules and the code. `python -m tests.faults` seeds them."""

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from tests.faults.choosing import named
from tests.faults.groups import GROUPS
from tests.faults.judging import trial
from tests.faults.seeding import ROOT, misfits


@pytest.mark.parametrize("game", SHIPPED)
def test_every_rule_with_code_has_a_fault_in_its_engine(game):
    folder = SHIPPED[game].replace(".", "/") + "/"
    seeded = {f.name for group in GROUPS for f in group.faults if f.file.startswith(folder)}
    assert seeded == {rule.id for rule in definition_of(game).spec.rules.values() if not rule.table}


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.name)
def test_every_fault_applies_to_its_file(group):
    stale = list(misfits(group.faults))
    assert not stale, "\n".join(stale)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["island:gather.blocked", "ship:sink.lone"])
def test_each_of_an_engines_judges_can_catch_a_fault_alone(name):
    """The examples catch nearly all, so a run seldom asks the later judges."""
    (group,) = named(GROUPS, [name])
    for judge in group.judges:
        assert trial(group.faults[0], [judge], ROOT).outcome == "failed", judge.name
