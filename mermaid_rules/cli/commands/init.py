"""`init`: writes starter files."""

import os
import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mermaid_rules.cli.help import Argument, Option, described
from mermaid_rules.cli.options import DEFAULT_GAME, GameOption, JsonOption, Lang, LangOption
from mermaid_rules.cli.output import UNREADABLE, Printer, emit
from mermaid_rules.cli.saving import ForceOption, check_file, holds, save
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.formats.files import probe_folder


class Kind(StrEnum):
    house = "house"
    claims = "claims"
    game = "game"
    strategy = "strategy"


_KINDS = (
    Text("house", "房规"),
    Text("claims", "断言"),
    Text("game", "游戏"),
    Text("strategy", "策略"),
)


@described(
    Text(
        "Write commented starter files: house rules, claims, a strategy, or a game of your own.",
        "写出带注释的起步文件：房规、断言、策略，或一款你自己的游戏。",
    )
)
def command(
    kind: Annotated[
        Kind | None,
        Argument(
            Text("What to start. By default, house and claims.", "要写哪一种。默认写房规和断言。"),
            choices=_KINDS,
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(
            "--out",
            Text(
                "Write here, in place of house.toml, claims.toml, strategy.toml or ./my-game.",
                "写到这里，而不是 house.toml、claims.toml、strategy.toml 或 ./my-game。",
            ),
            "PATH",
        ),
    ] = None,
    force: ForceOption = False,
    game: GameOption = DEFAULT_GAME,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.workbench.starters import claims_starter, house_starter, strategy_starter

    if kind is Kind.game:
        return _start_game(Path(out or "my-game"), force, lang, json)
    rules, printer = definition_of(game), Printer(lang)
    if out is not None and kind is None:
        raise BadInput(
            Text(
                "--out names one thing: say house, claims, strategy or game",
                "--out 只指一样东西：请写明是房规、断言、策略还是游戏",
            )
        )
    starters = {
        Kind.house: house_starter,
        Kind.claims: claims_starter,
        Kind.strategy: strategy_starter,
    }
    paths = {
        each: out or f"{each}.toml" for each in ([kind] if kind else [Kind.house, Kind.claims])
    }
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
            printer.say(wrote.format(path=path, kind="policy" if each is Kind.strategy else each))


def _start_game(folder: Path, force: bool, lang: Lang, json: bool) -> None:
    from mermaid_rules.workbench.game_starter import game_starter

    printer = Printer(lang)
    name, texts = game_starter(folder, printer.language)
    files = {folder / file: text for file, text in texts.items()}
    probe_folder(folder)
    for path, text in files.items():
        if not holds(path, text):
            check_file(path, force)
    if not save(files, force, lang):
        raise typer.Exit(UNREADABLE)
    if json:
        for path in files:
            emit({"kind": Kind.game, "file": str(path), "game": name})
        return
    wrote = Text(
        "Wrote the game {name} in {folder}: {files}. Now try:",
        "已在 {folder} 写入一款游戏：{files}。接下来可以运行：",
    )
    printer.say(wrote.format(name=name, folder=folder, files=COMMA.join(texts)))
    given = str(folder) if os.sep in str(folder) else os.path.join(".", folder)  # noqa: PTH118
    in_chinese = " --lang zh" * (lang is Lang.zh)
    printer.verbatim(f"mermaid-rules check --game {shlex.quote(given)}{in_chinese}", indent=2)
