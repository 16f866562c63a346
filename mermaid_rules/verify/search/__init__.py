"""Decides a claim by playing every move in the engine, breadth first. It needs no solver.

`interning` gives each value a number. `graph` holds the states and the steps between them, for all
claims about one edition. `watching` keeps what one claim must recall on its way through the graph,
and `walking` visits each state once with each such history.
"""
