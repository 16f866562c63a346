"""The help of the commands, in both languages.

Each command, option and argument is declared with its `Text`. Typer parses by these declarations,
and `page` makes the help from them, for `--help` and for the site.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from shutil import get_terminal_size
from typing import Any, Final, NamedTuple, TypeVar, get_args, get_type_hints

from typer.models import ArgumentInfo, OptionInfo

from mermaid_rules.cli.layout import wrapped
from mermaid_rules.core.text import COMMA, NOTHING, Language, Text
from mermaid_rules.drawing.columns import width

PROGRAM: Final = "mermaid-rules"
HEADINGS: Final = {
    "arguments": Text("Arguments:", "参数："),
    "options": Text("Options:", "选项："),
    "commands": Text("Commands:", "命令："),
}
CHOICES: Final[dict[str, str]] = {}
"""The English of each Chinese choice that has been declared."""

_PLACEHOLDERS: Final = {
    "ADDRESS": "地址",
    "ARGS": "参数",
    "CLAIM": "断言",
    "COMMAND": "命令",
    "DIR": "文件夹",
    "EDITION": "版本",
    "EXPRESSION": "表达式",
    "FILE": "文件",
    "HIGH": "上限",
    "KEY": "数值名",
    "LETTER": "字母",
    "LOW": "下限",
    "MB": "兆字节",
    "N": "数",
    "NAME": "名称",
    "OPTION": "选项",
    "OPTIONS": "选项",
    "PATH": "路径",
    "RANGE": "范围",
    "RECORD": "记录",
    "SECTION": "章节",
    "STEPS": "步骤",
    "TIDE": "潮汐",
    "VALUE": "点数",
    "WORD": "词",
}
_HELP: Final = Text("Show this message and exit.", "显示本帮助并退出。")
_DEFAULT: Final = Text(" [default: {value}]", "（默认：{value}）")
_REQUIRED: Final = Text(" [required]", "（必填）")
_WIDEST, _WIDEST_TERM = 100, 24

_Command = TypeVar("_Command", bound=Callable[..., None])
_ABOUT: Final[dict[Callable[..., None], Text]] = {}


def _plainly(value: object, _: Language) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


class Option(OptionInfo):
    """An option of a command. `takes` stands for its value, as `FILE` does; a flag has none.

    An enumeration has `choices` instead, which may be typed in either language. `shown` words the
    default.
    """

    def __init__(
        self,
        flag: str,
        words: Text,
        takes: str = "",
        *,
        choices: Sequence[Text] = (),
        shown: Callable[[Any, Language], str] = _plainly,
        **settings: Any,
    ) -> None:
        # In an annotation, Typer reads the flag from the place of the default.
        super().__init__(
            default=flag, param_decls=(), help=words.en, case_sensitive=False, **settings
        )
        self.words, self.choices, self.shown = words, choices, shown
        self.flag = flag
        self.takes = _placeholder(takes) if takes else _one_of(choices)


class Argument(ArgumentInfo):
    """An argument of a command, which `takes` or its `choices` stand for."""

    def __init__(self, words: Text, takes: str = "", *, choices: Sequence[Text] = ()) -> None:
        self.words, self.choices = words, choices
        among = Text("[{each}]", "[{each}]").format(each=_one_of(choices))
        self.takes = _placeholder(takes) if takes else among
        super().__init__(default=..., help=words.en, metavar=self.takes.en, case_sensitive=False)


def described(about: Text) -> Callable[[_Command], _Command]:
    """Say what a command does. The first paragraph stands for it in the list of commands."""

    def describe(command: _Command) -> _Command:
        _ABOUT[command], command.__doc__ = about, about.en
        return command

    return describe


class Parameter(NamedTuple):
    """A declaration, with what the command's signature adds to it."""

    declared: Option | Argument
    kind: Any
    default: object


def parameters(command: Callable[..., None]) -> dict[str, Parameter]:
    """A command's options and arguments, by their names in Python."""
    hints, found = get_type_hints(command, include_extras=True), {}
    for name, each in inspect.signature(command).parameters.items():
        kind, declared = get_args(hints[name])
        if not isinstance(declared, Option | Argument):
            raise TypeError(f"{command.__module__}: declare {name} with an Option or an Argument")
        found[name] = Parameter(declared, kind, each.default)
    return found


class Page(NamedTuple):
    """A command's help in one language. Each row is what one types, and what it does."""

    name: str
    usage: str
    about: list[str]
    arguments: list[tuple[str, str]]
    options: list[tuple[str, str]]
    commands: list[tuple[str, str]]


def page(
    name: str,
    command: Callable[..., None],
    language: Language,
    below: Mapping[str, Callable[..., None]] | None = None,
) -> Page:
    """The help of a subcommand; or with no name, of the program that has those `below`."""
    arguments, options = [], []
    for declared, _, default in parameters(command).values():
        words = NOTHING.join([declared.words, _note(declared, default, language)])[language]
        if isinstance(declared, Option):
            options.append((f"{declared.flag} {declared.takes[language]}".rstrip(), words))
        else:
            arguments.append((declared.takes[language], words))
    options.append((COMMA.join(["-h", "--help"])[language], _HELP[language]))
    frame = _placeholder("[OPTIONS]" if name else "[OPTIONS] COMMAND [ARGS]...")[language]
    usage = " ".join(filter(None, [PROGRAM, name, frame, *(takes for takes, _ in arguments)]))
    commands = [(key, _about(each, language)[0]) for key, each in (below or {}).items()]
    return Page(name, usage, _about(command, language), arguments, options, commands)


def _about(command: Callable[..., None], language: Language) -> list[str]:
    return _ABOUT[command][language].split("\n\n")


def for_terminal(help: Page, language: Language) -> str:
    """A page as `--help` prints it."""
    cells = max(40, min(_WIDEST, get_terminal_size().columns - 1))
    parts = [Text("Usage: ", "用法：")[language] + help.usage]
    parts += ["  " + wrapped(each, cells - 2).replace("\n", "\n  ") for each in help.about]
    for key, heading in HEADINGS.items():
        if rows := getattr(help, key):
            parts.append("\n".join([heading[language], *_columns(rows, cells)]))
    return "\n\n".join(parts)


def _columns(rows: Sequence[tuple[str, str]], cells: int) -> Iterator[str]:
    margin = 4 + min(_WIDEST_TERM, cells // 3, max(width(term) for term, _ in rows))
    for term, words in rows:
        head = f"  {term}"
        if width(head) + 2 > margin:
            yield head
            head = ""
        for line in wrapped(words, cells - margin).split("\n"):
            yield head + " " * (margin - width(head)) + line
            head = ""


def _note(declared: Option | Argument, default: object, language: Language) -> Text:
    if default is inspect.Parameter.empty:
        return _REQUIRED
    if default is None or default is False or isinstance(declared, Argument):
        return NOTHING
    shown = declared.shown(default, language)
    return _DEFAULT.format(value=shown) if shown else NOTHING


def _one_of(choices: Sequence[Text]) -> Text:
    CHOICES.update({choice.zh: choice.en for choice in choices})
    return Text("|", "|").join(choices)


def _placeholder(takes: str) -> Text:
    return Text(takes, re.sub("[A-Z]+", lambda word: _PLACEHOLDERS[word[0]], takes))
