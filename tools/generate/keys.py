"""`matrix.sha256`: the cache key, which vouches that the stored rows answer today's questions."""

from mermaid_rules.workbench import cache_key
from mermaid_rules.workbench.readings.stored import stored_path
from tools.generate import rows
from tools.generate.findings import Fault, Findings, Run, Stale, read


def generate(game: str, run: Run) -> Findings:
    """The key alone. It is renewed only once every row's question is seen to be unchanged."""
    stale = list(_key(game, run, read(stored_path(game, "matrix"))))
    if stale and not run.check:
        asked = rows.questions(game, run)
        current = rows.current_lines(game, asked)
        if outdated := [task.claim.id for task in asked if task not in current]:
            yield Fault(
                f"{len(outdated)} rows are out of date, such as {outdated[0]}; "
                f"run `python -m tools.generate matrix --game {game}`"
            )
    yield from stale


def with_matrix(game: str, run: Run) -> Findings:
    """The matrix; and when it is written, the key that goes with it."""
    found = list(rows.generate(game, run))
    yield from found
    if not run.check:
        new = next((each.text for each in found if isinstance(each, Stale)), None)
        yield from _key(game, run, new or read(stored_path(game, "matrix")))


def _key(game: str, run: Run, matrix: str) -> Findings:
    key = cache_key.key(run.inputs[game], matrix)
    if read(cache_key.path(game)).strip() != key:
        why = "the matrix has changed, or code or data that it depends on"
        yield Stale(cache_key.path(game), (why,), f"{key}\n")
