"""`play` as a real process: pipes, signals and a terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import mermaid_rules as mr

pty = pytest.importorskip("pty", reason="needs POSIX terminals and signals")
CLEAR = b"\x1b[2J\x1b[3J"


@contextmanager
def playing(folder, *flags, stream=subprocess.PIPE, **env):
    with subprocess.Popen(
        [sys.executable, "-m", "mermaid_rules", "play", "--seed", "1", *flags],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(mr.__file__).parents[1]), "TERM": "xterm"} | env,
        stdin=stream,
        stdout=stream,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(source, text):
    seen = b""
    while text not in seen:
        assert select.select([source], [], [], 60)[0], seen
        more = os.read(source, 4096)
        assert more, seen
        seen += more
    return seen


@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_signal_loses_no_finished_round_though_no_file_was_named(tmp_path, sent, status):
    with playing(tmp_path) as process:
        for typed in (b"rest\n", b"gather\n", b"trek\n", b""):
            read_until(process.stdout.fileno(), b"A> ")
            os.write(process.stdin.fileno(), typed)
        process.send_signal(getattr(signal, sent))
        assert process.wait(60) == status
        assert process.stderr.read() == b""
        assert (b"Saved in mermaid-island-1.toml" in process.stdout.read()) == (sent == "SIGINT")
    [record] = tmp_path.iterdir()
    assert mr.Game.load(record).state.round == 2


def test_a_pipe_of_broken_text_on_an_ascii_terminal(tmp_path):
    with playing(tmp_path, "--lang", "zh", PYTHONIOENCODING="ascii") as process:
        _, err = process.communicate(b"\xff\xfe\nrest\r\ngather", timeout=60)
    assert (process.returncode, err) == (0, b"")
    assert mr.Game.load(tmp_path / "mermaid-island-1.toml").state.round == 2


def test_a_terminal_is_wiped_of_what_one_person_typed_before_the_next_sits_down(tmp_path):
    ours, theirs = pty.openpty()
    try:
        with playing(tmp_path, "--humans", "2", stream=theirs) as process:
            read_until(ours, b"press Enter.")
            os.write(ours, b"\n")
            read_until(ours, b"A> ")
            os.write(ours, b"subdue\n")
            typed, cleared, left = read_until(ours, b"press Enter.").rpartition(CLEAR)
            assert (b"subdue" in typed, cleared, b"subdue" in left) == (True, CLEAR, False)
            os.write(ours, b"\x04")
            assert process.wait(60) == 0
    finally:
        os.close(ours)
        os.close(theirs)
