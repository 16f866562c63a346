"""Short ways to write a record, and to play a random game."""

from pathlib import Path

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.steering import random_house, steer

ISLAND = definition_of("mermaid-island")
EXAMPLES = Path(__file__).parents[2] / "examples"
BOOK, THREE, SIX = (
    EXAMPLES / f"{name}.toml" for name in ("book-example", "three-players", "six-players")
)

TREASURE = "[[1, 2, 2, 3, 5], [1, 1, 3, 2, 4], [2, 1, 2, 3, 3]]"
MONSTERS = '{ "3-3" = "seaweed", "4-2" = "crab", "5-2" = "shark", "5-3" = "octopus" }'
ROOMY = """
hand = { gather = 4, trek = 4, subdue = 4, prank = 4, rest = 4 }
trek_steps = 5
tides = { calm = 6 }
"""
"""House rules under which a test reaches any position in a few rounds."""


def record(
    *rounds,
    players="hachiware chiikawa otter",
    treasure=TREASURE,
    monsters=MONSTERS,
    house=ROOMY,
    **rulings,
):
    """Each round is `tide | move | move | ...`, then any lines of TOML, also between bars."""
    lines = ["format = 1", 'game = "mermaid-island"', f"players = {players.split()}"]
    lines += ["[rulings]", *(f'{name} = "{option}"' for name, option in rulings.items())]
    lines += ["[house]", house, "[setup]", f"treasure = {treasure}", f"monsters = {monsters}"]
    for written in rounds:
        tide, *parts = (part.strip() for part in written.split("|"))
        lines += ["[[round]]", f'tide = "{tide}"']
        lines += [p if "=" in p else f'{letter(seat)} = "{p}"' for seat, p in enumerate(parts)]
    return "\n".join(lines)


def refereed(*rounds, **settings):
    return ISLAND.referee(parse_toml(record(*rounds, **settings), "test.toml"), Terms())


def faults(replay):
    return [(f.round, None if f.seat is None else letter(f.seat), f.rule) for f in replay.faults]


def random_rulings(rng):
    return {ruling.id: rng.choice(list(ruling.options)) for ruling in SPEC.rulings.values()}


def random_game(rng):
    """A whole legal game. Every second one, or so, is played under house rules."""
    house = random_house(rng) if rng.random() < 0.5 else None
    count = rng.choice(house["players"] if house else (1, 3, 4, 5, 6))
    game = mr.Game(
        mr.new_game(
            "mermaid-island",
            rng.sample([*SPEC.ids("character"), *(house or {}).get("new_characters", ())], count),
            rulings=random_rulings(rng),
            variants=rng.sample(SPEC.ids("variant"), rng.randint(0, 3)),
            house=house,
        )
    )
    while not game.state.is_over:
        game = game.apply(steer(game.state, rng))
    return game
