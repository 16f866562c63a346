"""Best play's shortcut for a solo game: whole rounds at a time. It is private.

The search in `verify.best_play` hands it each state between rounds. The engine makes every move;
this only sums, for points or, with `tallies`, for a claim.

`turns` asks the engine, once, what each card does in each situation. `decks` lets one search serve
every order of the tide cards. `reach` forgets what can no longer score. `search` is expectimax
over what is left. Each module states what it takes for granted about the rules, and the tests
compare the whole with an expectimax that takes nothing for granted.
"""
