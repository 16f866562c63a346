"""`init`: writes starter files."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mermaid_rules.cli.options import DEFAULT_GAME, GameOption, JsonOption, Lang, LangOption
from mermaid_rules.cli.output import UNREADABLE, Printer, emit
from mermaid_rules.cli.saving import ForceOption, check_file, holds, save
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text


class Kind(StrEnum):
    house = "house"
    claims = "claims"


def command(
    kind: Annotated[
        Kind | None,
        typer.Argument(case_sensitive=False, help="Which file. By default, both."),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="FILE", help="Not house.toml or claims.toml."),
    ] = None,
    force: ForceOption = False,
    game: GameOption = DEFAULT_GAME,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    """Write commented starter files: house.toml for house rules, claims.toml for claims."""
    from mermaid_rules.workbench.starters import claims_starter, house_starter

    rules, printer = definition_of(game), Printer(lang)
    if out is not None and kind is None:
        raise BadInput(
            Text(
                "--out names one file: say house or claims",
                "--out 只指一个文件：请写明 house 或 claims",
            )
        )
    starters = {Kind.house: house_starter, Kind.claims: claims_starter}
    paths = {each: out or f"{each}.toml" for each in ([kind] if kind else Kind)}
    texts = {each: starters[each](rules, printer.language) for each in paths}
    for each, path in paths.items():
        if not holds(path, texts[each]):
            check_file(path, force)
    if not save({Path(path): texts[each] for each, path in paths.items()}, force, lang):
        raise typer.Exit(UNREADABLE)
    for each, path in paths.items():
        if json:
            emit({"kind": each, "file": path})
        else:
            wrote = Text(
                "Wrote {path}. Edit it, and give it to a command with --{kind}.",
                "已写入 {path}。编辑后用 --{kind} 传给命令。",
            )
            printer.say(wrote.format(path=path, kind=each))
