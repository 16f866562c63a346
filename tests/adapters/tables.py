"""The games that the adapters' tests play."""

from random import Random

from mermaid_rules.adapters.encoding import encode
from mermaid_rules.adapters.encoding.match import Match
from mermaid_rules.core.kit import Terms
from mermaid_rules.games import GAMES, kit

ISLAND = "mermaid-island"
COUNTS = [(game, n) for game in GAMES for n in kit(game).counts(kit(game).edition(Terms()))]


def begin(game, players, max_turns=None, **terms):
    return Match.begin(encode(game, players, Terms(**terms), max_turns))


def playthrough(match, seed):
    """Each match from this one to the end, steered toward the rare rules."""
    rng, rules = Random(seed), kit(match.state.game)
    yield match
    while match.actor is not None:
        match = match.apply(match.encoding.ids[rules.steer(match.state, rng)])
        yield match


def play(match, *texts):
    for text in texts:
        match = match.apply(match.encoding.ids[match.state.parse_action(text)])
    return match
