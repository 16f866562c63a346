"""A file that is given as a pipe can be read only once, and counts as the same file would."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from mermaid_rules import verify
from mermaid_rules.formats.toml import pipes_kept, read_text

pytestmark = pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no paths here")

HOUSE = 'format = 1\ngame = "mermaid-island"\nrulings.wash_rounding = "up"\nhouse.rounds = 5\n'


@contextmanager
def piped(text):
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as file:
        file.write(text)
    with os.fdopen(reading):
        yield f"/dev/fd/{reading}"


@pytest.mark.parametrize(
    "command",
    [
        "check --list",
        "matrix late-flood-odds --workers 1",
        "simulate --games 2 --players 3 --workers 1",
    ],
)
def test_a_command_takes_house_rules_from_a_pipe(cli, tmp_path, command):
    (file := tmp_path / "house.toml").write_text(HOUSE)
    expected = cli(*command.split(), "--json", "--house", file)
    with piped(HOUSE) as path:
        run = cli(*command.split(), "--json", "--house", path)
    assert (run.status, run.out) == (0, expected.out)


def test_check_takes_house_rules_from_a_pipe_and_keeps_nothing_afterwards():
    with piped(HOUSE) as path:
        (result,) = verify.check(verify.claim(possible="round == 1"), house=path, players=3)
        assert (result.edition.numbers.rounds, read_text(path)) == (5, "")


def test_what_an_inner_call_has_read_is_kept_for_the_outer():
    with piped(HOUSE) as path, pipes_kept():
        assert pipes_kept()(read_text)(path) == read_text(path) == HOUSE
