"""Derives a game's circuit from its engine, by running the rules on every game at once.

It knows no game. `docs/derivation.md` lists the subset of Python that it takes. From the bottom up:

- `terms`: conditions and integers that depend on the picks made in a game.
- `values`, `merging`, `rows`, `piles`, `sequences`, `operators`: Python's values over such terms.
- `machine`, `source`, `variables`, `expressions`, `statements`, `patterns`, `functions`, `calls`,
  `native`, `tables`, `library`, `helpers`: the interpreter.
- `agenda`: works through a state's tasks for one round, as `core.state` does for one game.
- `lowering`, `reading`: the Boolean circuit of what a question needs, and a value in one run.
- `algebra`, `frames`: the claim language on terms.

On these stand the ways to prove something:

- `unrolling`, `games`, `solving`, `bounds`, `digests`: claims about a game that always ends.
- `shapes`, `unlisted`, `cycles`, `chains`, `tally`, `induction`, `lasting`, `positions`: claims and
  invariants of a game of any length, by induction over its rounds.
- `survey`, `loosening`, `moves`, `judging`, `balances`, `invariants`: invariants of a game that
  always ends, by induction over its tasks.
- `miter`: two editions side by side.

One contract holds throughout. A value is exact in each run that takes the path on which it was
worked out, unless Python would have raised an error by then. In other runs it may be anything.
"""
