"""The files of a printed edition."""

import re
from pathlib import Path
from typing import Any, Final

from mermaid_rules.core.edition import Terms
from mermaid_rules.define import Definition
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.workbench.publish.as_html import html
from mermaid_rules.workbench.publish.as_markdown import markdown, picture_file
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.choosing import best_game
from mermaid_rules.workbench.publish.errata import errata
from mermaid_rules.workbench.publish.example import Example, refereed
from mermaid_rules.workbench.publish.kit import printables
from mermaid_rules.workbench.publish.parts import PublishParts, parts_of
from mermaid_rules.workbench.publish.rulebook import rulebook

DOCUMENTS: Final = (
    "rulebook.html",
    "rulebook.md",
    "errata.html",
    "printables.html",
    "rulebook-example.toml",
)
PICTURES: Final = re.compile(r"rulebook-(cover|setup|[0-9]+)\.svg")
"""The names that pictures may have. How many there are depends on the example."""


def files(brief: Brief) -> dict[str, str]:
    """The text of each file, by its name."""
    definition, language = brief.definition, brief.language
    parts = parts_of(definition)
    example = _example(brief, parts)
    book = rulebook(brief, parts, example)
    documents = (
        html(book, language),
        markdown(book, language),
        html(errata(brief, parts), language),
        printables(definition, brief.edition, brief.rules, language),
        example.record if language == "en" else _in_chinese(definition, example.record),
    )
    pictures = {picture_file(picture.name): picture.svg for picture in book.pictures()}
    signed = {name: f"{svg}\n{_signature(name)}" for name, svg in pictures.items()}
    return dict(zip(DOCUMENTS, documents, strict=True)) | signed


def is_our_picture(path: Path) -> bool:
    """Whether a file is a picture that `files` gave, under the name that it gave."""
    try:
        is_named = bool(PICTURES.fullmatch(path.name)) and path.is_file()
        return is_named and path.read_bytes().endswith(_signature(path.name).encode())
    except OSError:
        return False


def _signature(name: str) -> str:
    return f"<!-- {name}, written by mermaid-rules publish -->\n"


def _in_chinese(definition: Definition[Any], record: str) -> str:
    replay = definition.referee(parse_toml(record, "example"), Terms())
    return definition.write_record(replay.start, replay.actions, "zh")


def _example(brief: Brief, parts: PublishParts) -> Example:
    definition, edition = brief.definition, brief.edition
    begun = Game(definition.start(parts.players(edition), edition))
    game = best_game(begun, parts.bot(edition), parts.merit, parts.effort(edition))
    return refereed(definition, game)
