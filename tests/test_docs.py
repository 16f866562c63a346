"""Runs every example in the README and the manual, a page at a time, in a scratch folder.

A `python` block must run, and a `pycon` block is a doctest; a page's blocks share one namespace.
A `toml` block whose first line is `# name.toml` is written to that file; so is a `python` block
that opens with `# folder/name.py`, and is not run. A `diff` block that opens so is applied to that
file. In a `console` block, the lines under each `$ mermaid-rules ...` or `$ pytest ...` must be in
its output, in order, where `...` skips lines. A command on a page's own game has its own process.
A Chinese page runs straight after its English twin, so what both ask is solved once.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import types
from pathlib import Path
from typing import NamedTuple

import pytest

from mermaid_rules.runtime import workers
from tests.conftest import Run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TWINS = {ROOT / "README.md": ROOT / "README.zh.md"}
TWINS |= {ROOT / "docs" / page.name: page for page in sorted(ROOT.glob("docs/zh/*.md"))}
SLOW = {"README", "editor", "dead-rules", "abandon-ship-proofs", "readings", "repair", "plans"}
SLOW |= {"tutorial", "ports", "changing-a-game", "house-rules", "wording"}
EXTRAS = {"pyspiel", "open_spiel", "pettingzoo", "numpy", "cvc5", "dask", "distributed", "sphinx"}
PROGRAMS = {"mermaid-rules": "mermaid_rules", "pytest": "pytest", "sphinx-build": "sphinx"}
FILE = re.compile(r"# (\S+\.(?:toml|py|rst))\n")
FENCE = re.compile(r"^( *)(`{3,})(\S*)[^\n]*\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    line: int
    text: str


def blocks(markdown):
    return [
        Block(found[3], markdown.count("\n", 0, found.start(4)), textwrap.dedent(found[4]))
        for found in FENCE.finditer(markdown)
    ]


def is_shown(shown, output):
    """Whether the output has these lines. Blank lines and the widths of gaps do not count."""

    def lines(text):
        return [" ".join(line.split()) for line in text.splitlines() if line.strip()]

    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines(shown)
    )
    return bool(re.search(f"(?m)^{pattern}", "".join(f"{line}\n" for line in lines(output))))


def run_apart(program, arguments):
    """A process keeps a game that it has loaded, so an edit shows only in a new one."""
    pytest.importorskip(PROGRAMS[program])
    command = [sys.executable, "-m", PROGRAMS[program], *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return Run(done.returncode, done.stdout, done.stderr)


def apply_diff(path, text):
    """Each run of lines, up to an `@@`, must stand in the file exactly once."""
    content = path.read_text(encoding="utf-8") if path.exists() else ""
    for hunk in text.split("@@\n"):
        old, new = (
            "".join(f"{line[1:]}\n" for line in hunk.splitlines() if not line.startswith(other))
            for other in "+-"
        )
        assert not old or content.count(old) == 1, f"{path} does not have, once:\n{old}"
        content = content.replace(old, new) if old else content + new
    path.write_text(content, encoding="utf-8")


def run_console(block, where, cli):
    before, *sessions = re.split(r"(?m)^\$ ", block.text.replace("\\\n", ""))
    assert not before.strip(), f"{where}: a console block starts with `$ `"
    for session in sessions:
        command, _, shown = session.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program in PROGRAMS, f"{where}: `{command}` belongs in an `sh` block"
        target = arguments[-1] if arguments[-2:-1] == [">"] else None
        arguments = arguments[:-2] if target else arguments
        is_apart = program != "mermaid-rules" or any(each.startswith("./") for each in arguments)
        run = run_apart(program, arguments) if is_apart else cli(*arguments)
        if target:
            Path(target).write_text(run.out, encoding="utf-8")
        output = run.err if target else run.out + run.err
        told = f"{where}: `{command}` exits with {run.status} and prints:\n{output}"
        assert is_shown(shown, output), told
        assert run.status in (0, 1) or shown.strip(". \n"), told


def run_doctest(block, page, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, page, page, block.line)
    test.globs = namespace
    assert test.examples, f"{page}:{block.line}: a pycon block needs a `>>>`"
    try:
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        doctest.DebugRunner(verbose=False, optionflags=flags).run(test, clear_globs=False)
    except doctest.DocTestFailure as failure:
        line = block.line + failure.example.lineno + 1
        raise AssertionError(f"{page}:{line}: this gives:\n{failure.got}") from None
    except doctest.UnexpectedException as failure:
        raise failure.exc_info[1] from None


@pytest.fixture
def run_page(cli, capsys, tmp_path, monkeypatch):
    games = [file.parent for file in ROOT.glob("examples/*/game.py")]
    ignore = shutil.ignore_patterns(*(game.name for game in games))
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=ignore)
    for game in games:  # A copy would be a second game of the same name.
        (tmp_path / "examples" / game.name).symlink_to(game)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)  # So that commands share their work.
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)

    def run(page, markdown):
        for block in blocks(markdown):
            capsys.readouterr()
            file = FILE.match(block.text)
            if file and block.language == "diff":
                apply_diff(Path(file[1]), block.text[file.end() :])
            elif file and block.language in ("toml", "python"):
                Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
                Path(file[1]).write_text(block.text, encoding="utf-8")
            elif block.language == "python":
                exec(compile("\n" * block.line + block.text, page, "exec"), vars(module))
            elif block.language == "pycon":
                run_doctest(block, page, vars(module))
            elif block.language == "console":
                run_console(block, f"{page}:{block.line}", cli)

    return run


@pytest.mark.parametrize(
    "page", [pytest.param(p, id=p.name, marks=[pytest.mark.slow] * (p.stem in SLOW)) for p in PAGES]
)
def test_the_examples_run(page, run_page):
    try:
        for each in filter(None, [page, TWINS.get(page)]):
            run_page(str(each), each.read_text(encoding="utf-8"))
    except ImportError as error:
        missing = {getattr(cause, "name", None) for cause in (error, error.__cause__)} & EXTRAS
        if not missing:
            raise
        pytest.skip(f"this page's examples need {missing.pop()}")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "assert 1 == 2"),
        ("pycon", ">>> 1 + 1\n3"),
        ("pycon", ">>> assert 1 == 2"),
        ("console", "$ mermaid-rules replay examples/book-example.toml\nno such line"),
        ("console", "$ mermaid-rules replay missing.toml"),
        ("console", "$ ls"),
        ("console", "$ mermaid-rules check --game ./missing"),
        ("diff", "# examples/house.toml\n-no such line"),
    ],
)
def test_a_wrong_example_fails(language, text, run_page):
    with pytest.raises(AssertionError):
        run_page("page.md", f"Words.\n\n```{language}\n{text}\n```\n")


def test_blocks_share_their_names_and_files(run_page):
    page = "```toml\n# a.toml\nx = 1\n```\n- item\n  ```pycon\n  >>> name = 'a.toml'\n  ```\n"
    run_page("page.md", page + "```python\nimport shutil\nshutil.copy(name, 'b.toml')\n```\n")
    assert Path("b.toml").read_text() == "# a.toml\nx = 1\n"


def test_only_an_ellipsis_skips_lines():
    assert is_shown("b\nc", "a\nb\n\n  c\nd")
    assert is_shown("a\n...\nc", "a\nb\nc")
    assert not is_shown("a\nc", "a\nb\nc")
    assert not is_shown("c\n...\na", "a\nb\nc")
    assert not is_shown("b", "ab")
