"""`matrix.jsonl`: every shipped claim, decided under every reading."""

from collections.abc import Sequence

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.readings import matrix
from mermaid_rules.workbench.readings.matrix import Task
from mermaid_rules.workbench.readings.rows import Row
from mermaid_rules.workbench.readings.stored import Line, question, row_of, stored_path
from tools import rotation
from tools.generate import lines
from tools.generate.findings import Fault, Findings, Run, Stale, read

Questions = dict[Task, str | None]


def generate(game: str, run: Run) -> Findings:
    """Solves each row that has no digest, a sample of the others, and any that is out of date.

    A check only names a row that is out of date. `--fresh` solves every row.
    """
    path, asked = stored_path(game, "matrix"), questions(game, run)
    kept = current_lines(game, asked)
    outdated = [task for task in asked if task not in kept]
    reasons = [f"{task.claim.id}: missing, or out of date" for task in outdated]
    chosen = _chosen({task: asked[task] for task in kept}, run)
    tasks, options = chosen if run.check else [*outdated, *chosen], set()
    for task, row in zip(tasks, matrix.run(tasks, run.executor), strict=True):
        line = _line(row, asked[task])
        if task in kept and not lines.agree(kept[task], line):
            reasons.append(f"{task.claim.id}: solved afresh, it comes out differently")
            # Its question is unchanged, so the rows outside the sample may be as wrong.
            options |= {"--fresh"} if asked[task] else set()
            del kept[task]
        kept.setdefault(task, line)
    print(f"  solved {len(tasks)} of {len(asked)} rows")
    if options and not (run.check or run.fresh):
        yield Fault(f"{'; '.join(reasons)}. Other rows may too: run this again with --fresh")
    text = lines.dump(kept[task] for task in asked if task in kept)
    if reasons or text != read(path):
        reasons = reasons or ["it has stray lines, or lines out of order"]
        yield Stale(path, (*reasons,), text, (*options,))


def questions(game: str, run: Run) -> Questions:
    """Each row to be stored, in order, with the digest of today's question if it has one.

    A row outside the run's part keeps its stored digest, for which the key vouches.
    """
    tasks = matrix.plan(shipped_claims(game), Terms(), None, DEFAULT_BUDGET)
    work = sorted(run.part_of(tasks, _name), key=matrix.circuit_of)
    found = sweep(_question, work, run.executor, group=matrix.circuit_of)
    digests = dict(zip(work, found, strict=True))
    stored = {
        line.get("claim"): line.get("question") for line in lines.load(stored_path(game, "matrix"))
    }
    return {task: digests.get(task, stored.get(task.claim.id)) for task in tasks}


def current_lines(game: str, asked: Questions) -> dict[Task, Line]:
    """The stored lines that are for today's questions, and whose games still make their point."""
    stored = {line.get("claim"): line for line in lines.load(stored_path(game, "matrix"))}
    return {
        task: line
        for task, digest in asked.items()
        if (line := stored.get(task.claim.id))
        and (line.get("players"), line.get("question")) == (task.scope.players, digest)
        and _is_sound(task, line)
    }


def replays(row: Row) -> bool:
    """Whether the engine plays each of the row's games to the same effect."""
    return all(
        matrix.shows(
            outcome.witness,
            row.claim,
            Scope(row.players, row.edition.changed(outcome.changes), DEFAULT_BUDGET),
            outcome.value,
        )
        for outcome in row.outcomes
        if outcome.witness
    )


def _is_sound(task: Task, line: Line) -> bool:
    try:
        return replays(row_of(task.claim, line))
    except (BadInput, KeyError):
        return False


def _chosen(current: Questions, run: Run) -> list[Task]:
    if run.fresh:
        return list(current)
    bare = [task for task, digest in current.items() if not digest]
    slow = [task for task, digest in current.items() if digest and _takes_minutes(task)]
    others = [task for task in current if task not in bare and task not in slow]
    sample = rotation.pick(others, run.sample, run.seed, _name)
    due = run.part_of(bare, _name)
    print(f"  {len(bare)} rows have no digest; with --seed {run.seed}, {len(due)} are solved")
    if sample:
        print(f"  sample of {len(others)} rows, with --seed {run.seed}: {_names(sample)}")
    if slow:
        print(f"  left to --fresh, as they take minutes: {_names(slow)}")
    return [*due, *sample]


def _takes_minutes(task: Task) -> bool:
    circuits = tools_of(definition_of(task.claim.game)).circuits()
    return bool(circuits and circuits.is_costly(task.claim.showing(0)))


def _name(task: Task) -> str:
    return task.claim.id


def _names(tasks: Sequence[Task]) -> str:
    return ", ".join(map(_name, tasks))


def _question(task: Task) -> str | None:
    return question(task.claim, task.scope.players)


def _line(row: Row, digest: str | None) -> Line:
    """A claim that never varies keeps no witness here: the ledger has one."""
    line = row.as_json()
    if not row.varies:
        line["outcomes"] = [entry | {"witness": None} for entry in line["outcomes"]]
    return line | {"question": digest}
