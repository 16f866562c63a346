"""Says why a witness shows what it does, in the words of its game. This package is private."""

from mermaid_rules.workbench.explaining.explanation import Explanation, explain, explain_all

__all__ = ["Explanation", "explain", "explain_all"]
