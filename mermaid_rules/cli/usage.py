"""Has Typer's commands give their help, and their usage errors, in the language asked for.

Typer's own errors are English, and are worded anew in each of its versions. So ours
are made from an error's kind and from the declarations, never from its message.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Final, NoReturn, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from mermaid_rules.cli import help
from mermaid_rules.cli.output import UNREADABLE
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import nearest, quoted
from mermaid_rules.core.text import COMMA, NOTHING, Language, Text

_UsageError: Any = typer.BadParameter.__base__  # Typer has it from Click, or from its own copy.

_SEE: Final = Text("{wrong}; see {command} --help", "{wrong}。用法见 {command} --lang zh --help")
_NEAR: Final = Text(" (did you mean {name}?)", "（是不是想写 {name}？）")
_NO_OPTION: Final = Text("no such option: {name}{hint}", "没有 {name} 这个选项{hint}")
_NO_COMMAND: Final = Text("no such command: {name}{hint}", "没有 {name} 这个命令{hint}")
_NEEDS_VALUE: Final = Text("{flag} must be followed by {takes}", "{flag} 后面少了值（{takes}）")
_TAKES_NONE: Final = Text("{flag} takes no value", "{flag} 不带值")
_NO_FLAG: Final = Text("{flag} {takes} is missing", "缺少 {flag} {takes}")
_NO_ARGUMENT: Final = Text("{takes} is missing", "没有给出{takes}")
_EXTRA: Final = Text("unexpected arguments: {words}", "多出了参数 {words}")
_BAD_VALUE: Final = Text("{what} should be {kind}, not {value}", "{what}应为{kind}，而不是 {value}")
_BETWEEN: Final = Text("a whole number from {least} to {most}", " {least} 到 {most} 的整数")
_ONE_OF: Final = Text("one of {choices}", "{choices}之一")
_NUMBERS: Final = {int: Text("a whole number", "整数"), float: Text("a number", "数字")}
_UNREADABLE: Final = Text("the arguments cannot be read", "无法理解这些参数")


def language_of(arguments: Sequence[str]) -> Language:
    """The language that a command line asks for, even if the rest of it cannot be read."""
    asked = ""
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--":
            break
        if word == "--lang" or word.startswith("--lang="):
            asked = following if word == "--lang" else word.removeprefix("--lang=")
    return "zh" if in_english(asked).lower() == "zh" else "en"


def command_first(arguments: Sequence[str]) -> list[str]:
    """A command line with a `--lang` that stands before the subcommand moved behind it."""
    first = arguments[0] if arguments else ""
    length = 2 if first == "--lang" else int(first.startswith("--lang="))
    flag, rest = arguments[:length], arguments[length:]
    if flag and not rest:
        return [*flag, "--help"]
    return [*rest[:1], *flag, *rest[1:]]


def in_english(word: str) -> str:
    """A choice that is typed in Chinese, as the word that Typer knows."""
    return help.CHOICES.get(word, word)


def classes(
    language: Language, page: Callable[[str], help.Page]
) -> tuple[type[TyperGroup], type[TyperCommand]]:
    """The classes of the program and of its subcommands. `page` gives the help for a name."""

    class Command(TyperCommand):
        def get_help(self, ctx: Any) -> str:
            return help.for_terminal(page(self.name or ""), language)

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            return _parsed(super().parse_args, ctx, args)

    class Group(TyperGroup):
        def get_help(self, ctx: Any) -> str:
            return help.for_terminal(page(""), language)

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            if not args:
                typer.echo(self.get_help(ctx), err=True)
                raise typer.Exit(UNREADABLE)
            return _parsed(super().parse_args, ctx, args)

        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            if args[0] not in self.commands:
                hint = _hint(args[0], list(self.commands))
                _refuse(_NO_COMMAND.format(name=quoted(args[0]), hint=hint), ctx)
            return super().resolve_command(ctx, args)

    return Group, Command


def _parsed(parse: Callable[[Any, list[str]], list[str]], ctx: Any, args: list[str]) -> list[str]:
    try:
        rest = parse(ctx, list(args))
    except _UsageError as error:
        _refuse(_fault(error, ctx, args), ctx)
    for each in ctx.command.params:  # An old Typer lets these pass under a new Click.
        if each.required and ctx.params[each.name] in (None, ()):
            _refuse(_missing(help.parameters(ctx.command.callback)[each.name].declared), ctx)
    return rest


def _refuse(wrong: Text, ctx: Any) -> NoReturn:
    raise BadInput(_SEE.format(wrong=wrong, command=ctx.command_path)) from None


def _missing(declared: help.Option | help.Argument) -> Text:
    if isinstance(declared, help.Option):
        return _NO_FLAG.format(flag=declared.flag, takes=declared.takes)
    return _NO_ARGUMENT.format(
        takes=Text(declared.takes.en.rstrip("."), declared.takes.zh.rstrip("."))
    )


def _fault(error: Any, ctx: Any, args: list[str]) -> Text:
    known = help.parameters(ctx.command.callback)
    flags = {each.flag: each for each, _, _ in known.values() if isinstance(each, help.Option)}
    if flag := getattr(error, "option_name", None):
        if flag not in flags:
            return _NO_OPTION.format(name=quoted(flag), hint=_hint(flag, [*flags, "--help"]))
        takes = flags[flag].takes
        return (_NEEDS_VALUE if takes.en else _TAKES_NONE).format(flag=flag, takes=takes)
    given, extra, _ = ctx.command.make_parser(ctx).parse_args(list(args))
    if not (parameter := getattr(error, "param", None)):
        return _EXTRA.format(words=COMMA.join(map(quoted, extra))) if extra else _UNREADABLE
    declared, kind, _ = known[parameter.name]
    what = (
        Text(declared.flag, f"{declared.flag} ")
        if isinstance(declared, help.Option)
        else Text("the argument", "参数")
    )
    if not isinstance(typed := given.get(parameter.name), str | list):
        return _missing(declared)
    values = [typed] if isinstance(typed, str) else typed
    while get_args(kind):
        kind = get_args(kind)[0]
    if declared.choices:
        expected = _ONE_OF.format(choices=COMMA.join(declared.choices))
    elif declared.min is not None:
        expected = _BETWEEN.format(least=declared.min, most=declared.max)
    else:
        expected = _NUMBERS[kind]
    wrong = next((each for each in values if not _is_a(kind, each)), values[-1])
    return _BAD_VALUE.format(what=what, kind=expected, value=quoted(wrong))


def _is_a(kind: Callable[[str], object], value: str) -> bool:
    with suppress(ValueError):
        kind(in_english(value).lower())
        return True
    return False


def _hint(typed: str, names: Sequence[str]) -> Text:
    near = nearest(typed, names)
    return _NEAR.format(name=near) if near else NOTHING
