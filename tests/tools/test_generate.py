"""The command, on a copy of the stored files and a ledger of a few claims."""

import shutil

import pytest
from attrs import evolve

from mermaid_rules.core.files import shipped
from mermaid_rules.island.solo import ratings
from mermaid_rules.verify import ledger
from mermaid_rules.verify import stored as stored_verdicts
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.workbench import cache_key, sampled
from mermaid_rules.workbench.readings import stored
from tools.generate import divergences, figures, golden, lines, rows, verdicts
from tools.generate.command import BY_GAME, NAMES, main
from tools.generate.findings import Stale
from tools.generate.writing import write

GAME = "mermaid-island"
CLAIMS = ("temple-earliest-arrival-solo", "temple-shortest-trip-solo", "solo-best", "tide-mix")


@pytest.fixture
def proofs(tmp_path, monkeypatch):
    """A folder of current files. A claim's id stands in for the digest of its question."""
    claims = ledger.select(list(CLAIMS), ledger.shipped_claims(GAME))
    folder = tmp_path / "proofs" / GAME
    shutil.copytree(shipped("proofs", GAME), folder, ignore=shutil.ignore_patterns("witnesses"))
    by_id = {line["claim"]: line for line in lines.load(folder / "matrix.jsonl")}
    digests = {name: by_id[name]["question"] and name for name in CLAIMS}
    matrix = lines.dump(by_id[name] | {"question": digests[name]} for name in CLAIMS)
    (folder / "matrix.jsonl").write_text(matrix)
    (folder / "matrix.sha256").write_text(cache_key.key("inputs", matrix))
    for module in (cache_key, figures, stored, stored_verdicts, verdicts):
        monkeypatch.setattr(module, "shipped", tmp_path.joinpath)
    monkeypatch.setattr(cache_key, "inputs", lambda _: "inputs")
    monkeypatch.setattr(rows, "shipped_claims", lambda _: claims)
    monkeypatch.setattr(rows, "question", lambda claim, _: digests[claim.id])
    yield folder
    for remembered in (stored.stored_rows, stored._read, cache_key.is_current):
        remembered.cache_clear()


@pytest.fixture
def generate(capsys):
    def run(*arguments):
        status = main([*arguments, "--game", GAME, "--workers", "1"])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def solved(proofs, monkeypatch):
    """The ids that go to the solver, for which the rows as first stored stand in."""
    ids, true = [], {line["claim"]: line for line in lines.load(proofs / "matrix.jsonl")}

    def run(tasks, _):
        ids.extend(task.claim.id for task in tasks)
        return [stored.row_of(task.claim, true[task.claim.id]) for task in tasks]

    monkeypatch.setattr(rows.matrix, "run", run)
    return ids


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def replace(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def test_a_wrong_row_with_the_right_digest_is_caught_by_solving_it(proofs, generate):
    replace(proofs / "matrix.jsonl", '"verdict": "proved"', '"verdict": "refuted"')
    before = contents(proofs)
    status, _, err = generate("--check", "matrix")
    assert status == 1 and contents(proofs) == before
    assert f"{CLAIMS[0]}: solved afresh, it comes out differently" in err
    assert CLAIMS[1] not in err
    assert f"renew it with: python -m tools.generate matrix --game {GAME} --fresh" in err


def test_such_a_row_is_mended_only_with_all_the_others(proofs, generate, solved):
    right = (proofs / "matrix.jsonl").read_text()
    replace(proofs / "matrix.jsonl", '"verdict": "proved"', '"verdict": "refuted"')
    before = contents(proofs)
    status, _, err = generate("matrix")
    assert (status, contents(proofs)) == (1, before) and "--fresh" in err
    assert generate("matrix", "--fresh")[0] == 0
    assert (proofs / "matrix.jsonl").read_text() == right


def test_the_sample_rotates_is_printed_and_spares_the_slow_rows(generate, solved):
    picked = set()
    for seed in "abcdef":
        status, out, _ = generate("--check", "matrix", "--sample", "1", "--seed", seed)
        bare, one = solved
        assert (status, bare) == (0, "tide-mix")
        assert f"--seed {seed}: {one}\n" in out and "minutes: solo-best\n" in out
        picked.add(one)
        solved.clear()
    assert picked == set(CLAIMS[:2])
    assert generate("--check", "matrix", "--fresh")[0] == 0 and solved == list(CLAIMS)


def test_a_part_rotates_and_reaches_every_question(generate, solved, monkeypatch):
    asked, digest = [], rows.question
    monkeypatch.setattr(rows, "question", lambda each, n: asked.append(each.id) or digest(each, n))
    for seed in "abcdef":
        assert generate("--check", "matrix", "--parts", "2", "--seed", seed)[0] == 0
    assert (len(asked), set(asked)) == (6 * len(CLAIMS) // 2, set(CLAIMS))
    with pytest.raises(SystemExit):  # No file is written on the strength of a part.
        generate("matrix", "--parts", "2")


def test_a_part_still_misses_no_absent_divergence(proofs, generate, monkeypatch):
    path = proofs / "divergences.jsonl"
    true = {(line["ruling"], line["option"]): line for line in lines.load(path)}
    monkeypatch.setattr(divergences, "_found", lambda _, choice: true[choice])
    assert f"found 1 of {len(true)}" in generate("--check", "divergences", "--parts", "99")[1]
    path.write_text(lines.dump([*true.values()][2:]))
    assert generate("--check", "divergences", "--parts", "99")[0] == 1


def test_a_stale_key_fails_the_check_until_it_is_renewed(proofs, generate, solved, monkeypatch):
    monkeypatch.setattr(cache_key, "inputs", lambda _: "other code")
    status, _, err = generate("--check", "key")
    assert status == 1 and "matrix.sha256" in err and "tools.generate key" in err
    assert generate("key")[0] == 0 and solved == []
    assert generate("--check", "key")[0] == 0 and cache_key.is_current.__wrapped__(GAME)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"question": "solo-best"', '"question": "another"'),
        ('{"claim": "solo-best"', '<<<<<<< {"claim": "solo-best"'),
        ('"witness": "', '"witness": "no record'),
    ],
)
def test_a_row_that_is_out_of_date_gets_no_key_until_it_is_solved(
    proofs, generate, solved, old, new
):
    right = (proofs / "matrix.jsonl").read_text()
    replace(proofs / "matrix.jsonl", old, new)
    before = contents(proofs)
    assert "solo-best: missing, or out of date" in generate("--check", "matrix")[2]
    status, _, err = generate("key")
    assert (status, contents(proofs)) == (1, before) and "tools.generate matrix" in err
    assert "solo-best" not in solved
    assert generate("matrix")[0] == 0 and "solo-best" in solved
    assert (proofs / "matrix.jsonl").read_text() == right
    assert generate("--check", "matrix")[0] == 0


def test_a_parting_keeps_its_game_unless_a_fact_differs(proofs, generate, monkeypatch):
    path = proofs / "divergences.jsonl"
    true = {(line["ruling"], line["option"]): line for line in lines.load(path)}
    monkeypatch.setattr(divergences, "_found", lambda _, choice: true[choice] | {"rule": "another"})
    assert generate("--check", "divergences")[0] == 0
    replace(path, '"status": "parts"', '"status": "same"')
    assert "divergences.jsonl" in generate("--check", "divergences")[2]
    assert generate("divergences")[0] == 0
    assert path.read_text().count('"another"') == 1 and generate("--check", "divergences")[0] == 0


def test_verdicts_and_witnesses(proofs, generate, monkeypatch):
    results = stored_verdicts.stored_results(GAME)

    def decided(jobs, *_, **__):
        asked = {(job.claim.id, job.scope.players) for job in jobs}
        return [result for result in results if (result.claim.id, result.players) in asked]

    monkeypatch.setattr(verdicts.checking, "run", decided)
    monkeypatch.setattr(verdicts, "is_shortest", lambda *_: True)
    monkeypatch.setattr(ledger, "shipped", proofs.parents[1].joinpath)
    assert generate("verdicts")[0] == 0
    assert len(list(proofs.glob("witnesses/*"))) == sum(bool(r.witness) for r in results)
    right = contents(proofs)

    (proofs / "witnesses" / "stray-3.toml").write_text("")
    replace(proofs / "verdicts.jsonl", '"proved"', '"unknown"')
    status, _, err = generate("--check", "verdicts")
    assert status == 1 and err.count("stale: ") == 2 and "stray-3.toml" in err
    assert generate("verdicts")[0] == 0 and contents(proofs) == right

    with monkeypatch.context() as patch:
        patch.setattr(verdicts, "is_shortest", lambda *_: False)
        status, _, err = generate("--check", "verdicts")
        assert status == 1 and "verdicts.jsonl" in err

    results[0] = evolve(results[0], verdict="refuted")
    status, _, err = generate("verdicts")
    assert (status, contents(proofs)) == (1, right) and "not as expected" in err


def test_only_the_sampled_figures_are_rewritten(proofs, generate, monkeypatch):
    def finding(said):
        found = {name: Estimate(value, 0, 1) for name, value in said.figures.items()}
        return sampled.Finding(said, said.expect, found, (0, 1), None)

    monkeypatch.setattr(sampled, "settle", lambda *_, **__: map(finding, sampled.statements(GAME)))
    monkeypatch.setattr(ratings, "rate", lambda *_, **__: ratings.shipped_ratings())
    right = contents(proofs)
    replace(proofs / "sampled" / "statements.toml", "within = 0.", "within = 1.")
    replace(proofs / "sampled" / "ratings.toml", "scores = [", "scores = [1, ")
    assert generate("--check", "statements", "ratings")[2].count("stale: ") == 2
    assert generate("statements", "ratings")[0] == 0 and contents(proofs) == right


def test_a_golden_file_is_checked_and_written(tmp_path, generate, monkeypatch):
    (tmp_path / "tests").mkdir()
    shutil.copy(golden.ROOT / "tests" / "golden.py", tmp_path / "tests")
    test, pinned = tmp_path / "tests" / "test_it.py", tmp_path / "it.txt"
    test.write_text(
        "import pytest\nfrom golden import ROOT, assert_golden\n@pytest.mark.golden\n"
        "def test_it():\n    assert_golden(ROOT / 'it.txt', 'new')\n"
    )
    pinned.write_text("old")
    monkeypatch.setattr(golden, "ROOT", tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    status, _, err = generate("--check", "golden")
    assert (status, pinned.read_text()) == (1, "old") and "-old\n  +new" in err
    assert (generate("golden")[0], pinned.read_text()) == (0, "new")
    replace(test, "'new')", "'newer'); assert False")
    assert (generate("golden")[0], pinned.read_text()) == (1, "new")


def test_a_failed_write_leaves_all_as_it_was(tmp_path):
    for name in ("changed", "removed", "file"):
        (tmp_path / name).write_text("old")
    before = contents(tmp_path)
    texts = {"changed": "new", "removed": None, "added": "new", "file/inside": "new"}
    with pytest.raises(OSError):
        write(Stale(tmp_path / name, (), text) for name, text in texts.items())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("arguments", [["matrx"], ["--sample", "-1"], ["--game", "chess"]])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


@pytest.mark.parametrize(
    ("arguments", "left_out"),
    [([], ["key"]), (["--check"], ["ratings"]), (["--check", "--fresh"], [])],
)
def test_what_runs_when_nothing_is_named(generate, monkeypatch, arguments, left_out):
    monkeypatch.setattr(golden, "generate", lambda _: iter(()))
    for name in BY_GAME:
        monkeypatch.setitem(BY_GAME, name, lambda *_: iter(()))
    status, out, _ = generate(*arguments)
    begun = {line.split(" ")[0] for line in out.splitlines()}
    assert (status, [name for name in NAMES if name not in begun]) == (0, left_out)
    assert ("minutes: ratings" in out) == ("ratings" in left_out)
