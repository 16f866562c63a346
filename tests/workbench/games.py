"""Small games for the tests of the bot, the simulator and the solver."""

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.pieces import SPEC

STANDARD = definition_of("mermaid-island").standard()
CHARACTERS = SPEC.ids("character")


def small_edition(rng):
    """Any reading and variants, on a tiny island whose numbers make every rule bite."""
    while True:
        columns, rows = rng.choice([(1, 2), (2, 1), (2, 2), (3, 1), (1, 3)])
        deck = rng.choices(SPEC.ids("tide"), k=rng.randint(3, 4))
        deck[0] = rng.choice(["shell", "fish", "dawn"])
        house = {
            "rounds": rng.randint(len(deck) - 1, len(deck)),
            "columns": columns,
            "rows": rows,
            "hand": {card: rng.choice([0, 1, 1, 2]) for card in SPEC.ids("card")},
            "trek_steps": rng.randint(1, 3),
            "carry_limit": rng.randint(0, 3),
            "boat_size": rng.randint(1, 4),
            "small_boat_size": 1,
            "tides": {tide: deck.count(tide) for tide in SPEC.ids("tide")},
            "tide_columns": {tide: rng.choice([0, 0, 0, 1]) for tide in SPEC.ids("tide")},
            "refill": {"shell": rng.randint(1, 2), "fish": rng.randint(0, 2)},
            "treasure": [
                {
                    "columns": list(range(1, columns + 1)),
                    "cards": rng.choices([1, 2, 5], k=columns * rows),
                }
            ],
            "reserve": rng.choices([1, 3, 7], k=rng.randint(0, 3)),
            "die": rng.randint(2, 3),
            "monster_columns": dict.fromkeys(
                (4, 6), rng.choices(range(1, columns + 1), k=rng.randint(0, 2))
            ),
            "certificate_tiers": {rng.randint(1, 2): 4},
            "momonga_loss": rng.randint(0, 2),
        }
        rulings = {name: rng.choice(list(r.options)) for name, r in SPEC.rulings.items()}
        variants = [variant for variant in SPEC.ids("variant") if rng.random() < 0.2]
        try:
            return STANDARD.changed(rulings, variants, house)
        except BadInput:
            continue
