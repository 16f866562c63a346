"""The `mermaid-rules` command. Each module of `commands` is one subcommand; no rules live here."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated

import typer

from mermaid_rules.cli import commands, failures, help, usage
from mermaid_rules.cli.options import Lang, LangOption
from mermaid_rules.core.text import Language, Text
from mermaid_rules.formats.toml import pipes_kept
from mermaid_rules.games import load_game


def application(only: str | None = None, language: Language = "en") -> typer.Typer:
    """The command line. If `only` names a subcommand, the others are not even imported.

    `language` is that of the help, and of errors in the command line itself.
    """
    group, command = usage.classes(language, lambda name: _page(name, language))
    app = typer.Typer(
        cls=group,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "token_normalize_func": usage.in_english,
        },
    )
    app.callback()(_root)
    for name in [each for each in commands.NAMES if each == only] or commands.NAMES:
        app.command(name, cls=command)(_reporting(commands.load(name)))
    return app


def reference(language: Language) -> list[help.Page]:
    """The help of the program, and then that of each subcommand."""
    return [_page(name, language) for name in ("", *commands.NAMES)]


def _page(name: str, language: Language) -> help.Page:
    found: dict[str, Callable[..., None]]
    found = {each: commands.load(each) for each in commands.NAMES if name in ("", each)}
    return help.page(name, found[name], language) if name else help.page("", _root, language, found)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit."""
    if arguments is None:
        atexit.register(gc.freeze)  # Searching a circuit for cycles would only delay the exit.
    arguments = usage.command_first(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # An ASCII terminal must not crash on Chinese.
            stream.reconfigure(errors="backslashreplace")
    only, language = arguments[0] if arguments else None, usage.language_of(arguments)
    with failures.watched_streams():
        failures.run(
            lambda: application(only, language)(arguments, prog_name=help.PROGRAM), language
        )


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"mermaid-rules {version('mermaid-rules')}")
        raise typer.Exit


@help.described(
    Text(
        "Board-game rulebooks as executable specs, with proofs of which statements are true.\n\n"
        "Exit status: 0 if all is as expected, 1 for a finding, 2 for input that cannot be read or "
        "a file that cannot be written, 3 if the work could not be finished.",
        "把桌游规则书变成可以运行的规则，并证明书中哪些说法成立。\n\n"
        "退出状态：0 表示一切符合预期，1 表示有所发现，2 表示输入无法读取或文件无法写入，"
        "3 表示工作未能完成。",
    )
)
def _root(
    version: Annotated[
        bool,
        help.Option(
            "--version", Text("Show the version.", "显示版本号。"), callback=_print_version
        ),
    ] = False,
    lang: LangOption = Lang.en,
) -> None:
    """`main` hands `--lang` on to the subcommand."""


def _reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Report a command's failure in its own language."""

    @wraps(command)
    def run(**arguments: object) -> None:
        @pipes_kept()
        def work() -> None:
            if isinstance(game := arguments.get("game"), str) and {"/", os.sep} & set(game):
                arguments["game"] = load_game(game)
            command(**arguments)

        failures.run(work, "zh" if arguments.get("lang") == "zh" else "en")

    return run
