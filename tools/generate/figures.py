"""The figures in `sampled/`. The rest of those files is written by hand, and stays as it is."""

import re
from collections.abc import Sequence
from pathlib import Path

from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.solo import ratings
from mermaid_rules.workbench import sampled
from tools.generate.findings import Fault, Findings, Run, compare, read


def statements(game: str, run: Run) -> Findings:
    """Each statement's `figures`. A new verdict needs new words, so it is a fault."""
    if not sampled.statements(game):
        return
    path = shipped("proofs", game, "sampled", "statements.toml")
    found = list(sampled.settle(definition_of(game).standard(), executor=run.executor))
    print(f"  tested {len(found)} statements")
    for each in found:
        if each.surprise:
            yield Fault(f"{each.statement.id} is now {each.verdict}: change its expect and finding")
    yield from _replaced(path, r"(?m)^figures = \{.*\}$", [_figures(each) for each in found])


def solo_ratings(game: str, run: Run) -> Findings:
    """The sample's `setups`: as many as are stored, with the stored seed."""
    path = shipped("proofs", game, "sampled", "ratings.toml")
    if not path.is_file():
        return
    stored = ratings.shipped_ratings()
    found = ratings.rate(
        stored.edition, len(stored.setups), seed=stored.seed, executor=run.executor
    )
    print(f"  solved {len(found.setups)} set-ups")
    block = f"setups = [\n{''.join(map(_setup, found.setups))}]"
    yield from _replaced(path, r"(?ms)^setups = \[$.*?^\]$", [block])


def _replaced(path: Path, pattern: str, parts: Sequence[str]) -> Findings:
    first, *rest = re.split(pattern, read(path))
    if len(rest) == len(parts):
        yield from compare(path, first + "".join(a + b for a, b in zip(parts, rest, strict=True)))
    else:
        yield Fault(f"{path.name} should have {len(parts)} places that match {pattern}")


def _figures(finding: sampled.Finding) -> str:
    pairs = (f"{name} = {figure.value:.4f}" for name, figure in finding.figures.items())
    return f"figures = {{ {', '.join(pairs)} }}"


def _setup(setup: ratings.Setup) -> str:
    counts = setup.scores.counts
    scores = [counts.get(score, 0) for score in range(max(counts) + 1)]
    return (
        f'    {{ character = "{setup.character}", exact = "{setup.expected}", '
        f"scores = {scores} }},\n"
    )
