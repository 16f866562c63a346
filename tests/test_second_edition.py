"""The second edition keeps its promises, as far as that is cheap to check.

The editor's guide runs `dead` and `publish` on it. The full samples take minutes, and are left to
`mermaid-rules check --claims examples/second-edition-claims.toml`.
"""

import re
import tomllib
from pathlib import Path

import pytest

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.verify import load_claims
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.checking import plan
from mermaid_rules.verify.witness import best_witness, from_record

EXAMPLES = Path(__file__).parent.parent / "examples"
HOUSE = EXAMPLES / "second-edition.toml"
CLAIMS = EXAMPLES / "second-edition-claims.toml"
WITNESSES = EXAMPLES / "second-edition-witnesses"
EXAMPLE = EXAMPLES / "book-example.toml"
GAME = "mermaid-island"


@pytest.fixture(scope="module")
def house():
    return definition_of(GAME).house(HOUSE)


@pytest.fixture(scope="module")
def claims():
    return {claim.id: claim for claim in load_claims(CLAIMS)}


def without(change, folder):
    """The edition's file, with one of its numbers back at the book's."""
    text, count = re.subn(rf"(?m)^{change} = .*\n", "", HOUSE.read_text(encoding="utf-8"))
    assert count == 1
    (path := folder / "without.toml").write_text(text, encoding="utf-8")
    return path


def test_every_ruling_is_settled_and_every_choice_has_its_reason_in_both_languages(house):
    assert set(house.rulings) == set(house.edition.numbers.spec.rulings)
    assert set(house.notes) == {*house.rulings, *house.edition.numbers.changes(), *house.wording}
    for note in house.notes.values():
        assert note.en.isascii() and not note.zh.isascii()


def faults(cli, record, house):
    (line,) = cli("replay", record, "--house", house, "--json").lines
    return [(fault["round"], fault["seat"], fault["rule"]) for fault in line.get("faults", [])]


def test_the_books_example_has_one_fault_left(cli, tmp_path):
    assert faults(cli, EXAMPLE, HOUSE) == [(3, "C", "gather.blocked")]
    assert len(faults(cli, EXAMPLE, without("hand", tmp_path))) == 5


def test_it_has_none_if_the_seaweed_stands_in_another_row(cli, tmp_path):
    moved = EXAMPLE.read_text(encoding="utf-8").replace('"3-3" = "seaweed"', '"3-1" = "seaweed"')
    (record := tmp_path / "moved.toml").write_text(moved, encoding="utf-8")
    assert faults(cli, record, HOUSE) == []


def test_each_proved_promise_has_a_game_that_the_engine_replays(claims):
    possible = [claim for claim in claims.values() if claim.kind == "possible"]
    shown = set()
    for job in plan(possible, Terms(house=HOUSE), None, 1):
        players = job.scope.players
        if job.claim.expect[players] == "proved":
            file = WITNESSES / f"{job.claim.id}-{players}.toml"
            played = from_record(backend_of(GAME), load_toml(file), job.scope)
            assert played and best_witness(job.claim, [played], players), file.name
            shown.add(file)
    assert shown == set(WITNESSES.iterdir())


def test_the_claims_are_about_the_printed_ratings(house, claims):
    words = house.wording["table.ratings"]
    for often in ("", "-often"):
        asked = [claims[f"rating-{name}{often}"].expression for name in ("pass", "fine", "legend")]
        for text in (words.en, words.zh):
            assert asked == [f"over and p.score >= {n}" for n in re.findall(r"\d+", text)]


def test_balance_is_claimed_alike_of_every_seat_and_character_under_both_bots(house):
    written = tomllib.loads(CLAIMS.read_text(encoding="utf-8"))["claim"]
    shares = [claim for claim in written if "average" in claim]
    characters = house.edition.numbers.glossary.ids("character")
    everyone = [*"ABCD", *(f'p.character == "{name}"' for name in characters)]
    assert [(each["policy"], each.get("seat") or each["given"]) for each in shares] == [
        (policy, who) for policy in ("bot", "search") for who in everyone
    ]
    assert len({each["average"] for each in shares}) == 1
    assert {(each["at_least"], each["at_most"], *each["players"]) for each in shares} == {
        ("9/4", "15/4", 4)
    }


def balance(cli, folder, policy, games):
    """The lines of the claims about the `bot`'s wins, on a smaller sample of this policy."""
    text = CLAIMS.read_text(encoding="utf-8").replace('policy = "bot"', f'policy = "{policy}"')
    text = re.sub(r"(?m)^games = \d+", f"games = {games}", text)
    (file := folder / "fewer.toml").write_text(text, encoding="utf-8")
    ids = [c["id"] for c in tomllib.loads(text)["claim"] if c["id"].startswith("bot-")]
    return cli("check", *ids, "--claims", file, "--house", HOUSE, "--workers", 1, "--json").lines


def test_the_claims_count_a_shared_win_as_simulate_does(cli, tmp_path):
    lines = balance(cli, tmp_path, "random", 30)
    how = "--policy", "random", "--games", 30, "--seed", 2026, "--workers", 1, "--json"
    (run,) = cli("simulate", "--house", HOUSE, "--players", 4, *how).lines
    assert run["ties"]
    shares = [group["win_share"]["value"] for group in run["seats"] + run["characters"]]
    assert [line["value"] / 12 for line in lines] == pytest.approx(shares, abs=1e-3)


@pytest.mark.slow
def test_a_smaller_sample_contradicts_no_promise_of_balance(cli, tmp_path):
    lines = balance(cli, tmp_path, "bot", 250)
    assert len(lines) == 10
    assert not [line["claim"] for line in lines if line["support"] == "contradicted"]
