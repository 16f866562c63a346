"""The files of a small working game, for an author to make their own."""

import os
import re
from pathlib import Path
from typing import Final

from mermaid_rules.core.games import known_games
from mermaid_rules.core.names import fold
from mermaid_rules.core.text import Language

_TEMPLATES: Final = Path(__file__).with_name("game_template")
_FILES: Final = ("game.py", "claims.toml", "test_game.py")
_WORDS: Final = re.compile("«([^|»]*)\\|([^»]*)»")
"""In a template, some English and its Chinese."""


def game_starter(folder: Path, language: Language) -> tuple[str, dict[str, str]]:
    """The name of a new game, taken from its folder, and the text of each of its files."""
    words = re.findall("[a-z0-9]+", Path(os.path.realpath(folder)).name.lower())
    name = "-".join(words or ["my", "game"])
    while not name[0].isalpha() or fold(name) in map(fold, known_games()):
        name = f"my-{name}"
    texts = {file: (_TEMPLATES / f"{file}.txt").read_text(encoding="utf-8") for file in _FILES}
    chosen = r"\2" if language == "zh" else r"\1"
    return name, {f: _WORDS.sub(chosen, text).replace("NAME", name) for f, text in texts.items()}
