import pytest

from mermaid_rules.core.state import each
from mermaid_rules.core.values import minus, plus


@pytest.fixture(autouse=True)
def piles_of_our_own():
    """These tests' cards equal the island's, as named tuples do, so they must not share a cache."""
    for remembered in (plus, minus, each):
        remembered.cache_clear()
    yield
    for remembered in (plus, minus, each):
        remembered.cache_clear()
