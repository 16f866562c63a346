"""The games that the adapters' tests play."""

from random import Random

from mermaid_rules.adapters import encoding
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.ship import RATS

ISLAND, SHIP = "mermaid-island", "abandon-ship"
COUNTS = [
    (game, n)
    for game in SHIPPED
    for n in definition_of(game).counts(definition_of(game).edition(Terms()))
]
SHORT_SHIP = {"start_water": 6, "deck_floor": 15, "cheese_floors": [12, 14], "cheese": [1, 3]}
# What PettingZoo's `api_test` may say. Once play has stopped, nobody has a legal action. Its early
# releases frown at an observation that is a dict, though that is how it gives a mask.
ZOO_REMARKS = (
    "ignore:Action mask numpy array is all zeros",
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",
)


def ship_dice(coloured, white):
    """A house rule under which each die has one face."""
    return {"dice": dict.fromkeys(RATS, (coloured,)) | {"white": [white]}}


def begin(game, players, max_turns=None, **terms):
    return encoding.begin(encoding.encode(game, players, Terms(**terms), max_turns))


def playthrough(match, seed):
    """Each match from this one to the end, steered toward the rare rules."""
    rng, rules = Random(seed), definition_of(match.state.game)
    yield match
    while match.actor is not None:
        match = match.apply(match.id_of(rules.steer(match.state, rng)))
        yield match


def play(match, *texts):
    for text in texts:
        match = match.apply(match.id_of(match.state.parse_action(text)))
    return match
