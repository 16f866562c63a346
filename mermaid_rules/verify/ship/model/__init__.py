"""One turn of Abandon Ship as a circuit, from any table, under every reading at once.

This is a second description of the game, written apart from the engine. The two share only the
numbers in `specs/` and the ids of the rules. Tests hold each to the other, turn by turn.

A function here changes the `Turn` in place, under a bit `when` that says whether it happens.
"""
