"""The released import path of Mermaid Island's solo solver."""

from mermaid_rules.island.solo.solving import LIMIT, Case, Move, Solution, random_setup, solve

__all__ = ["LIMIT", "Case", "Move", "Solution", "random_setup", "solve"]
