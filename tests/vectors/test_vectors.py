import copy
import json
import subprocess
import sys
from functools import cache

import pytest
from attrs import evolve

from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.workbench.vectors.suite import suite
from tests.data.samples import each_game, scope

ISLAND = "mermaid-island"


@cache
def shipped(game):
    return suite(scope(game), seed=0, games=0)


def steps(game):
    return [line for line in shipped(game) if "action" in line]


def load(game, kind, body):
    return data.from_data({"format": 1, "game": game, kind: body})


@pytest.fixture
def check(cli, tmp_path):
    def run(content, *flags):
        if isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content)
        path = tmp_path / "port.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("vectors", "--check", path, *flags)

    return run


def alone(game, test):
    """A file of the header and a copy of the first vector that passes a test; and that copy."""
    line = copy.deepcopy(next(line for line in shipped(game)[1:] if test(line)))
    return [shipped(game)[0], line], line


def covering(*goals):
    return lambda line: set(goals) <= set(line.get("covers", ()))


def short(count=3):
    """A whole file of a few vectors."""
    header, *lines = copy.deepcopy(shipped(ISLAND)[: count + 1])
    return [header | {"vectors": count}, *lines]


@each_game
def test_every_rule_that_has_code_takes_effect(game):
    fired = {event["rule"] for line in steps(game) for event in line["events"]}
    assert fired == {rule.id for rule in definition_of(game).spec.rules.values() if not rule.table}
    assert shipped(game)[0]["uncovered"] == []


@each_game
def test_a_port_that_mistakes_any_option_for_any_other_fails_without_events(game):
    def is_caught(line, ruling, other):
        state, action = load(game, "state", line["state"]), load(game, "action", line["action"])
        port = evolve(state, edition=state.edition.changed({ruling: other}))
        if port.legal_actions() != state.legal_actions():
            return True
        after, edition = port.apply(action), {"edition": line["state"]["edition"]}
        if ruling == "cheese_taken":  # It changes only who knows what.
            return data.to_data(after.view(line["viewer"]))["view"] | edition != line["view"]
        return data.to_data(after)["state"] | edition != line["next"]

    for ruling in definition_of(game).spec.rulings.values():
        for option in ruling.options:
            lines = list(filter(covering(f"{ruling.id}={option}"), steps(game)))
            for other in set(ruling.options) - {option}:
                assert any(is_caught(line, ruling.id, other) for line in lines), (option, other)


@each_game
def test_a_faithful_port_passes_in_its_own_order(game, check):
    header, *lines = json.loads(json.dumps(shipped(game), sort_keys=True))
    for line in filter(lambda line: "action" in line, lines):
        line["legal"].reverse()
        line["view"]["actions"].reverse()
        if odds := line.pop("odds"):
            line["odds"] = ["/".join(f"{n}0" for n in p.split("/")) for p in reversed(odds)]
        line["next"]["sinkings" if "sinkings" in line["next"] else "tide_deck"].reverse()
        del line["covers"]
    run = check([header, *reversed(lines)], "--json")
    assert (run.status, run.lines[0]["passed"], run.lines[0]["difference"]) == (0, len(lines), None)


def test_the_command_is_seeded_and_says_what_one_edition_cannot_cover(cli, tmp_path, monkeypatch):
    flags = ["vectors", "--players", "1", "--one-edition", "--games", "1", "--seed", "4"]
    monkeypatch.setattr("mermaid_rules.workbench.vectors.suite._MOST_HUNTED_IF_FIXED", 5)
    run, again, other = cli(*flags), cli(*flags, "--out", tmp_path / "v"), cli(*flags[:-1], "5")
    assert (run.status, again.status) == (0, 0)
    assert run.out == (tmp_path / "v").read_text() != other.out
    assert "prank.steal" in run.lines[0]["uncovered"]
    assert "prank.steal" in run.err
    assert len({json.dumps(line["state"]["edition"]) for line in run.lines[1:]}) == 1


@pytest.mark.slow
def test_another_process_writes_the_same_and_reads_a_pipe():
    command = [sys.executable, "-m", "mermaid_rules", "vectors"]
    made = subprocess.run([*command, "--games", "0"], capture_output=True, check=True).stdout
    assert [json.loads(line) for line in made.splitlines()] == shipped(ISLAND)
    content = "\n".join(map(json.dumps, short())).encode()
    judged = subprocess.run([*command, "--check", "-"], input=content, capture_output=True)
    assert (judged.returncode, judged.stdout.strip()) == (0, b"-: all 3 vectors agree.")


def test_a_ruling_that_is_given_stays_fixed(cli, monkeypatch):
    monkeypatch.setattr("mermaid_rules.workbench.vectors.suite._MOST_HUNTED_IF_FIXED", 5)
    lines = cli("vectors", "--players", "3", "--ruling", "Rest-Card=returns", "--questions").lines
    readings = [line["state"]["edition"]["rulings"] for line in lines[1:]]
    assert {reading["rest_card"] for reading in readings} == {"returns"}
    assert len({reading["shared_rest"] for reading in readings}) > 1
    assert {key for line in lines[1:] for key in line} == {
        "id",
        "state",
        "action",
        "viewer",
        "depth",
    }


def unload_nothing(line):
    seat = next(event["seat"] for event in line["events"] if event["rule"] == "dock.unload")
    line["next"]["players"][seat]["boat"] = line["state"]["players"][seat]["boat"]


@pytest.mark.parametrize(
    ("goal", "spoil", "at", "rule"),
    [
        ("round.commit", lambda v: v["legal"].pop(), "legal", "round.commit"),
        ("round.commit", lambda v: v["legal"].append(v["legal"][0]), "legal", "round.commit"),
        ("round.commit", lambda v: v.update(legal=7), "legal", "round.commit"),
        ("round.commit", lambda v: v.pop("next"), "next", "round.commit"),
        ("round.commit", lambda v: v.pop("events"), "events", "round.commit"),
        ("round.commit", lambda v: v["next"].update(flooded=False), "next.flooded", "round.commit"),
        (
            "action.trek",
            lambda v: v["legal"].append({"type": "move", "place": "9-9", "via_dock": False}),
            "legal",
            "setup.board",
        ),
        ("tide.flip", lambda v: v["odds"].__setitem__(0, "1/0"), "odds", "tide.flip"),
        ("tide.flip", lambda v: v.pop("odds"), "odds", "tide.flip"),
        ("flood.advance", lambda v: v["next"].update(flooded=9), "next.flooded", "flood.advance"),
        ("end.winner", lambda v: v["events"].pop(), "events[", "end.winner"),
        ("end.winner", lambda v: v.update(winners=[]), "winners", "end.winner"),
        ("dock.unload", unload_nothing, "next.players[", "dock.unload"),
    ],
)
def test_the_first_difference_comes_with_its_rule(check, goal, spoil, at, rule):
    lines, vector = alone(ISLAND, covering(goal))
    spoil(vector)
    run = check(lines, "--json")
    found = run.lines[0]["difference"]
    assert (run.status, found["line"], found["id"], found["rule"]) == (1, 2, vector["id"], rule)
    assert found["at"].startswith(at)
    said = check(lines, "--lang", "zh")
    assert (said.status, f"规则 {rule}" in said.out, "第 2 行" in said.out) == (1, True, True)


@each_game
def test_any_wrong_part_of_a_next_state_is_found_and_blamed_on_a_real_rule(game, check):
    for key in steps(game)[0]["next"]:
        lines, vector = alone(game, covering("end.winner"))
        vector["next"][key] = "wrong"
        found = check(lines, "--json").lines[0]["difference"]
        assert (found["at"], found["rule"] in definition_of(game).spec.rules) == (
            f"next.{key}",
            True,
        )


@each_game
def test_a_view_that_leaks_is_found(game, check):
    key = "missions" if "missions" in steps(game)[0]["next"] else "committed"
    lines, vector = alone(game, lambda v: "view" in v and v["next"][key] != v["view"][key])
    vector["view"][key] = vector["next"][key]
    found = check(lines, "--json").lines[0]["difference"]
    assert (
        found["at"].startswith(f"view.{key}"),
        found["rule"] in definition_of(game).spec.rules,
    ) == (
        True,
        True,
    )


def test_a_wrong_perft_count_is_found(check):
    lines, vector = alone(ISLAND, lambda line: "perft" in line)
    vector["perft"][-1] += 1
    assert check(lines, "--json").lines[0]["difference"]["at"] == "perft"


@pytest.mark.parametrize("extra", ["events", "view"])
def test_events_and_views_may_be_left_out_only_on_request(check, extra):
    lines = [{key: part for key, part in line.items() if key != extra} for line in short()]
    assert (check(lines).status, check(lines, "--skip", extra).status) == (1, 0)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "\n" + text.replace("\n", "  \n\n").rstrip(),
        lambda text: "\n".join(json.dumps(json.loads(x), indent=1) for x in text.splitlines()),
    ],
)
def test_files_as_other_tools_save_them(check, save):
    run = check(save("".join(json.dumps(line) + "\n" for line in short())))
    assert (run.status, "all 3 vectors agree" in run.out) == (0, True)


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda v: [], 2, "the file is empty"),
        (lambda v: v[:1], 1, "3 of 3 vectors are missing, from number 1"),
        (lambda v: [v[0], v[1], v[3]], 1, "1 of 3 vectors are missing, from number 2"),
        (lambda v: v[1:], 2, "line 1: the header is missing"),
        (lambda v: [v[0] | {"vectors": 0}], 2, "line 1: vectors: expected a whole number"),
        (lambda v: [v[0] | {"format": 2}, *v[1:]], 2, "line 1: format: this release reads"),
        (lambda v: [*v[:3], v[2]], 2, "line 4: id: vector 2 is given twice"),
        (lambda v: [*v[:3], v[2] | {"id": v[3]["id"]}], 2, "line 4: id: this is not the question"),
        (lambda v: [*v[:3], {"id": v[3]["id"]}], 2, "line 4: 'state' is missing"),
        (lambda v: [*v[:3], 7], 2, "line 4: expected an object"),
        (
            lambda v: "\n".join(map(json.dumps, v))[:-40],
            2,
            "line 4: not valid JSON: it is cut short",
        ),
        (lambda v: b"\x80\x04", 2, "not text"),
    ],
)
def test_an_incomplete_file_never_passes(check, spoil, status, message):
    run = check(spoil(short()))
    assert run.status == status
    assert "port.jsonl: " in run.out + run.err
    assert message in run.out + run.err


def test_a_missing_file_and_flags_that_do_not_apply(cli, tmp_path):
    run = cli("vectors", "--check", tmp_path / "none", "--json")
    assert (run.status, "cannot be read" in run.lines[0]["error"]) == (2, True)
    assert cli("vectors", "--check", "-", "--players", "3").status == 2
    assert cli("vectors", "--players", "2").status == 2
