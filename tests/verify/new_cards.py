"""Seeded new cards and orders of resolution, on islands that are small enough for brute force."""

from itertools import cycle, islice
from random import Random

from mermaid_rules.core.errors import BadInput
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.pieces import SPEC
from tests.workbench.games import small_edition

EXAMPLE = {
    "resolution": ["rest", "prank", "trek", "subdue", "gather"],
    "new_tides": {
        "fog": {
            "name": {"en": "Fog", "zh": "海雾"},
            "copies": 1,
            "floods": 0,
            "adjust": {"trek_steps": -1},
        }
    },
    "new_characters": {
        "crane": {
            "name": {"en": "Crane", "zh": "白鹤"},
            "adjust": {"trek_steps": 1, "carry_limit": -1},
        }
    },
    "new_monsters": {"eel": {"name": {"en": "Eel", "zh": "海鳗"}, "copies": 2, "ferocity": 5}},
}
BY_TIDE = [key for key, about in ADJUSTABLE.items() if about.by_tide]


def card(name, **keys):
    return {name: {"name": {"en": name.title(), "zh": f"新{name}"}, **keys}}


def _adjust(rng, keys, numbers):
    def amount(key):
        step, entries = rng.choice([-2, -1, 1, 1, 2]), ADJUSTABLE[key].entries
        if entries == "count":
            return dict.fromkeys(numbers.certificate_tiers, step)
        return {rng.choice(SPEC.ids("card")): step} if entries == "card" else step

    return {key: amount(key) for key in keys}


def with_new_cards(base, seed):
    """An edition with a crane, fog, haze, an eel and any order.

    The numbers take turns, so five seeds in a row adjust each of them, by either kind of card.
    """
    rng = Random(seed)

    def turn(keys):
        return [*islice(cycle(keys), 3 * seed % len(keys), 3 * seed % len(keys) + 3)]

    for _ in range(50):
        fog = _adjust(rng, [*turn(BY_TIDE), rng.choice(BY_TIDE)], base.numbers)
        crane = _adjust(rng, [*turn([*ADJUSTABLE]), *rng.sample(BY_TIDE, 2)], base.numbers)
        haze = _adjust(rng, rng.sample(BY_TIDE, rng.randint(0, 1)), base.numbers)
        house = {
            "resolution": rng.sample(SPEC.ids("card"), 5),
            "new_tides": card("fog", copies=rng.randint(1, 2), floods=seed % 3 // 2, adjust=fog)
            | card("haze", copies=rng.randint(0, 1), floods=rng.randint(0, 1), adjust=haze),
            "new_characters": card("crane", adjust=crane),
            "new_monsters": card("eel", copies=4, ferocity=rng.randint(1, 3)),
        }
        try:
            return base.changed(house=house)
        except BadInput as error:  # The crane may be left with no card in hand.
            refusal = error
    raise refusal


def small_with_new_cards(seed):
    """The same, on a tiny island for one to three players, with at most four rounds."""
    rng = Random(seed)
    while True:
        try:
            small = small_edition(rng).changed({"solo_length": "six"}, house={"players": [1, 2, 3]})
        except BadInput:
            continue
        return with_new_cards(small, seed)


def cast_with_the_crane(rng, players):
    cast = ["crane", *rng.sample(SPEC.ids("character"), players - 1)]
    return rng.sample(cast, players)
