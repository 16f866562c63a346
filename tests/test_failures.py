"""A command that cannot finish says so in one line, and never exits as for a finding."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from mermaid_rules.cli import application
from mermaid_rules.core.text import Text
from mermaid_rules.runtime.workers import WorkerLost

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMANDS = [
    *([command.name, "--help"] for command in application().registered_commands),
    ["--version"],
    ["rulings"],
    ["rulings", "--json"],
    ["odds"],
    ["replay", EXAMPLES / "book-example.toml"],
    ["play", "--seed", 1],
]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("arguments", COMMANDS)
@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        (errno.EPIPE, 141, ""),
        (errno.ENOSPC, 3, f"error: the output cannot be written: {os.strerror(errno.ENOSPC)}\n"),
    ],
)
def test_output_that_cannot_be_written(cli, monkeypatch, arguments, code, status, message):
    write = sys.stdout.write
    fail = raising(OSError(code, os.strerror(code)))
    monkeypatch.setattr(sys.stdout, "write", lambda text: fail() if text else write(text))
    run = cli(*arguments)
    assert (run.status, run.err) == (status, message)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
def test_a_real_process_exits_as_quietly():
    def run(arguments, **streams):
        command = [sys.executable, "-m", "mermaid_rules", *arguments.split()]
        done = subprocess.run(command, **{"stderr": subprocess.PIPE} | streams, check=False)
        return done.returncode, (done.stderr or b"").count(b"\n")

    reader, writer = os.pipe()
    os.close(reader)
    with Path("/dev/full").open("wb") as full, os.fdopen(writer, "wb") as closed:
        assert run("rulings", stdout=full) == (3, 1)
        assert run("rulings", stdout=closed) == (141, 0)
        assert run("rulings nonsense", stderr=full) == (2, 0)


@pytest.mark.parametrize(
    ("error", "lang", "message"),
    [
        (MemoryError(), "en", "error: out of memory"),
        (MemoryError(), "zh", "错误：内存不足"),
        (WorkerLost(Text("a worker died", "进程终止")), "en", "error: a worker died"),
        (KeyError("two\nlines"), "en", "error: internal error at test_failures.py:"),
        (EOFError(), "zh", "错误：内部错误"),
    ],
)
def test_work_that_fails(cli, monkeypatch, error, lang, message):
    monkeypatch.setattr("mermaid_rules.island.editor.solve.rate", raising(error))
    run = cli("solve", "--setups", 1, "--workers", 1, "--lang", lang)
    assert (run.status, run.out, run.err.count("\n")) == (3, "", 1)
    assert run.err.startswith(message)
