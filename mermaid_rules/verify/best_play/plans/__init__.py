"""Settles `can_force` where a whole search is hopeless, by finding a plan or a counter-plan.

- `plan`: what a plan is, for the engine and for a circuit alike. `support`: what a game supplies.
- `tree`, `restricted`: a minimax search against a few of the opponents' moves. `countering`:
  the counter-plans that it gives.
- `learning`: makes a plan of what that search finds. `proving`: has z3 check it.
- `synthesis`: the loop over these. `endings`, `storing`: two ways to save it.
- `accounts`, `settling`: the result.

A verdict rests only on `proving` or on `restricted`. The rest only guesses.
"""

from mermaid_rules.verify.best_play.plans.settling import settle

__all__ = ["settle"]
