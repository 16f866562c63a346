"""A plain function of a view as a policy."""

from attrs import frozen

from mermaid_rules.core.text import as_text
from mermaid_rules.verify.policies.policy import Policy


@frozen
class Picking(Policy):
    pick: object
    name = "test"
    means = as_text("a test's own")

    def choose(self, view, rng, memory=None):
        return self.pick(view, rng)
