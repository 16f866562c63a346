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

from mermaid_rules.cli import commands, failures
from mermaid_rules.games import load_game


def application(only: str | None = None) -> typer.Typer:
    """The command line. If `only` names a subcommand, the others are not even imported."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in [each for each in commands.NAMES if each == only] or commands.NAMES:
        app.command(name)(_reporting(commands.load(name)))
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit."""
    if arguments is None:
        atexit.register(gc.freeze)  # Searching a circuit for cycles would only delay the exit.
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # An ASCII terminal must not crash on Chinese.
            stream.reconfigure(errors="backslashreplace")
    only = arguments[0] if arguments else None
    with failures.watched_streams():
        failures.run(lambda: application(only)(arguments, prog_name="mermaid-rules"), "en")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"mermaid-rules {version('mermaid-rules')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Board-game rulebooks as executable specs, with proofs of which statements are true.

    Exit status: 0 if all is as expected, 1 for a finding, 2 for input that cannot be read or
    a file that cannot be written, 3 if the work could not be finished.
    """


def _reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Report a command's failure in its own language."""

    @wraps(command)
    def run(**arguments: object) -> None:
        def work() -> None:
            if isinstance(game := arguments.get("game"), str) and {"/", os.sep} & set(game):
                arguments["game"] = load_game(game)
            command(**arguments)

        failures.run(work, "zh" if arguments.get("lang") == "zh" else "en")

    return run
