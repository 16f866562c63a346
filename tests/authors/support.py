"""Games from outside the package: the two examples, and any that a test writes."""

import textwrap
from itertools import count
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
PIG, GOOFSPIEL = EXAMPLES / "pig", EXAMPLES / "goofspiel"

_NUMBERS = count(1)


def write_game(folder, source, **files):
    """Write a `game.py`, and give the game's name, which stands in for each `NAME` in the files.

    A process keeps the games that it has loaded, so each gets a name of its own.
    """
    name = f"written-{next(_NUMBERS)}"
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in {"game.py": source, **files}.items():
        (folder / file).write_text(textwrap.dedent(text).replace("NAME", name), encoding="utf-8")
    return name
