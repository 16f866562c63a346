"""Mermaid Island as a circuit: every game for one player count, under every reading at once.

This is a second description of the game, written apart from the engine. The two share only the
numbers in `specs/` and the ids of the rules. Tests hold each to the other, step by step.

A function here changes the `Table` in place, under a bit `when` that says whether it happens.
"""
