"""Finds the rules that a claim turns on, by replaying games and slicing them. It needs no solver.

`tracing` replays a game task by task, `slicing` finds the rules behind a name's value, `figures`
those behind a number that play never changes, and `links` puts these together for a claim.
"""
