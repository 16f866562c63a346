"""The rules of Abandon Ship, to be read beside the book.

Start at `setup`, then `turn`, which leads to `sinking`, `moving`, `leaving` and `ending`.

Every turn ends with one `TurnEnded` event, and nothing on the table changes between that event
and the next turn's first step. So the state after such a step is the table between two turns.
"""
