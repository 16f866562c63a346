"""Reads the `rulebook_` settings of `conf.py`, and loads the games that they name."""

import os
import re
from pathlib import Path
from typing import Any, Final, NamedTuple

from sphinx.application import Sphinx

from mermaid_rules.core.document import Node
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.define.loading import FILE, load_folder
from mermaid_rules.runtime.workers import MOST_WORKERS
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET, MOST_BUDGET

_LANGUAGES: Final[dict[str, Language]] = {"en": "en", "zh": "zh", "zh_CN": "zh"}


class Listed(NamedTuple):
    """A game of `rulebook_games`, with what the other settings say of it."""

    definition: Definition[Any]
    house: Path | None
    """The house-rule file under which its claims are decided."""
    records: dict[str, Path]
    """The example games that its pages show, by their use."""


class Settings(NamedTuple):
    games: list[Listed]
    languages: list[Language]
    workers: int
    budget: float
    tests: Path | None
    """The folder of the shipped games' tests. Only our own site has it."""
    commands: str
    """The function that gives each command's help in a language, for our own site's reference."""
    guides: dict[str, str]
    """The title of each page of our own manual that is written in Chinese, by name."""


def is_our_site(app: Sphinx) -> bool:
    """Whether the private extension is in use, and not the public one alone."""
    return __package__ in app.extensions


def languages_of(app: Sphinx) -> list[Language]:
    """The languages to build: those asked for, or else the project's, or else English."""
    asked = _setting(app, "languages").items()
    names = [each.name(Text("language", "语言"), list(_LANGUAGES)) for each in asked]
    own: Language = "zh" if app.config.language.startswith("zh") else "en"
    return list(dict.fromkeys(_LANGUAGES[name] for name in names)) or [own]


def read_settings(app: Sphinx) -> Settings:
    """Raises `BadInput` for a mistake in a setting, or in a game's definition."""
    here = Path(app.confdir)
    found = [_definition(here, each) for each in _setting(app, "games").items()]
    games = {definition.name: definition for definition in found}
    houses, records = (_setting(app, key).table(optional=games) for key in ("houses", "records"))

    def listed(name: str) -> Listed:
        house = _path(here, houses[name]) if name in houses else None
        uses = records[name].table(optional=("game", "book", "repair")) if name in records else {}
        return Listed(games[name], house, {use: _path(here, at) for use, at in uses.items()})

    return Settings(
        [listed(name) for name in games],
        languages_of(app),
        _setting(app, "workers").integer(1, MOST_WORKERS),
        _setting(app, "budget").integer(0, int(MOST_BUDGET)) or DEFAULT_BUDGET,
        here / app.config.rulebook_tests if is_our_site(app) else None,
        app.config.rulebook_commands if is_our_site(app) else "",
        _guides(Path(app.srcdir)) if is_our_site(app) else {},
    )


def _guides(source: Path) -> dict[str, str]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(source.glob("zh/*.md"))}
    titles = {name: re.search("^# (.*)", text, re.MULTILINE) for name, text in texts.items()}
    return {name: title[1] for name, title in titles.items() if title}


def _setting(app: Sphinx, name: str) -> Node:
    return Node(app.config[f"rulebook_{name}"], "conf.py", (f"rulebook_{name}",))


def _path(here: Path, given: Node) -> Path:
    written = given.value if isinstance(given.value, os.PathLike) else given.string()
    return Path(os.path.normpath(here / written))


def _definition(here: Path, given: Node) -> Definition[Any]:
    folder, written = _path(here, given), given.value
    if isinstance(written, str) and not {*written} & {*"/\\."} and not (folder / FILE).is_file():
        with given.blamed():
            return definition_of(written)
    return load_folder(folder)
