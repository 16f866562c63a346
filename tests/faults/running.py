"""A run: the judges pass with no fault, and then each fault is tried and reported."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from tests.faults.judging import ask, trial
from tests.faults.seeding import copy_of, misfits


def run(groups, root, workers=1):
    """Seed these groups' faults in copies of `root`. Returns what is amiss, as lines."""
    cases = [(group, fault) for group in groups for fault in group.faults]
    if stale := list(misfits((fault for _, fault in cases), root)):
        return stale
    began = monotonic()
    # Each seeded copy is made from the clean one, and so starts with its bytecode.
    with copy_of(root) as clean, ThreadPoolExecutor(workers) as pool:
        if unsound := list(_unsound_judges(groups, clean, pool)):
            return unsound
        verdicts = pool.map(lambda case: trial(case[1], case[0].judges, clean), cases)
        catches, problems = Counter(), []
        for (group, fault), verdict in zip(cases, verdicts, strict=True):
            line = f"{group.name}:{fault.name}: {_said(verdict)}"
            print(line, flush=True)
            if verdict.outcome == "failed":
                catches[verdict.judge] += 1
            else:
                change = f"  {fault.file}: {fault.right!r} -> {fault.wrong!r}"
                problems.append(f"{line}\n{change}\n{verdict.output}".rstrip())
    tally = "".join(f"; {count} by {judge}" for judge, count in catches.most_common())
    print(f"{catches.total()} of {len(cases)} faults caught in {monotonic() - began:.0f} s{tally}")
    return problems


def _unsound_judges(groups, clean, pool):
    panel = [(group, judge) for group in groups for judge in group.judges]
    verdicts = pool.map(lambda seat: ask(seat[1], clean), panel)
    for (group, judge), verdict in zip(panel, verdicts, strict=True):
        if verdict.outcome == "passed":
            print(f"{group.name}, with no fault: {judge.name} passed", flush=True)
        else:
            yield f"{group.name}, with no fault: {judge.name}: {verdict.detail}\n{verdict.output}"


def _said(verdict):
    return {
        "failed": f"caught by {verdict.judge} ({verdict.detail})",
        "passed": "SURVIVED",
        "broken": f"BROKE {verdict.judge} ({verdict.detail})",
    }[verdict.outcome]
