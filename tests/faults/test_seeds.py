"""The list of faults keeps up with the rules and the code. `python -m tests.faults` seeds them."""

import ast

from mermaid_rules.verify.island.vocabulary import VOCABULARY
from tests.faults.seeding import seeded
from tests.faults.seeds import FAULTS


def test_every_rule_has_a_fault():
    assert {fault.rule for fault in FAULTS} == set(VOCABULARY.rules)


def test_every_fault_fits_its_file_and_leaves_valid_python():
    for fault in FAULTS:
        assert ast.parse(seeded(fault)).body, fault
