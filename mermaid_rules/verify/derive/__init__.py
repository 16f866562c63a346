"""Derives a game's circuit from its engine, by running the rules on every game at once.

It knows no game. `docs/derivation.md` lists the subset of Python that it takes. From the bottom up:

- `terms`: conditions and integers that depend on the picks made in a game.
- `values`, `merging`, `rows`, `piles`, `sequences`, `operators`: Python's values over such terms.
- `machine`, `source`, `expressions`, `statements`, `patterns`, `calls`, `library`: the interpreter.
- `agenda`: works through a state's tasks for one round, as `core.state` does for one game.
- `lowering`: turns the terms that a question needs into a Boolean circuit.

One contract holds throughout. A value is exact in each run that takes the path on which it was
worked out, unless Python would have raised an error by then. In other runs it may be anything.
"""
