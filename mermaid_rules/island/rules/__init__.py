"""The rules of Mermaid Island, to be read beside the book.

Start at `setup`, then `round`, which leads to the five actions, `tides`, `flood` and `ending`.
Tides and characters adjust the numbers in these through `cards`.
The points are counted in `../scoring.py`, since a state needs them.
Each function is tagged with the ids, in `specs/`, of the rules that it implements. It takes a
state and returns a new one, and `tell`s what happened on the way.
"""
