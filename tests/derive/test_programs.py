"""Programs that Hypothesis writes give the same derived as they do run, on every input."""

import pytest
from hypothesis import given

from mermaid_rules.verify.derive.values import NotDerivable
from tests.derive import writing
from tests.derive.comparing import Derived, effort

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


@pytest.mark.parametrize(("sources", "examples"), [("programs", 60), ("expressions", 70)])
def test_a_derived_program_agrees_with_python(sources, examples):
    refused, returning = [], []

    @effort(examples)
    @given(getattr(writing, sources)())
    def agrees(source):
        try:
            returning.append(Derived(source).compare())
        except NotDerivable as error:
            refused.append(error.what)

    agrees()
    assert len(refused) < 0.05 * len(returning), refused
    assert sum(returning) > 0.6 * len(returning), "too many runs end in an error"


@pytest.mark.parametrize("sort", writing.EXPRESSIONS)
def test_so_does_every_form_of_expression(sort):
    sources, refused = set(writing.each_form(sort, 3)), []
    for source in sorted(sources):
        try:
            Derived(source).compare()
        except NotDerivable as error:
            refused.append(error.what)
    assert len(refused) < 0.1 * len(sources), refused
