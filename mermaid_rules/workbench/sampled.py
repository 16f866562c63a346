"""The book's statements that only a sample can settle. They are data in `proofs/GAME/sampled/`."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, Literal

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.files import shipped, shipped_toml
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.claim_files import claim
from mermaid_rules.verify.claims import Support
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.sampling.estimates import Estimate, share
from mermaid_rules.verify.wording import SUPPORTS
from mermaid_rules.workbench.simulate import Simulation, role_of, simulate


@frozen
class Statement:
    """What the book says, how we test it, and what that test found in the standard game."""

    id: str
    says: Text
    source: str
    test: Text
    measure: Literal["player scores", "table totals", "character wins"]
    bounds: tuple[int, int]
    """A range of points; or for wins, a range in per cent of a fair share."""
    players: int
    policy: str
    games: int
    seed: int
    expect: Support
    finding: Text
    figures: FrozenDict[str, float]


@frozen
class Finding:
    """A statement, put to the test. Each figure is a share, which `band` must hold."""

    statement: Statement
    verdict: Support
    figures: FrozenDict[str, Estimate]
    band: tuple[float, float]
    simulation: Simulation

    @property
    def surprise(self) -> Text | None:
        """That the standard game gives another verdict, if it does."""
        usual = Text("In the standard game it is {verdict}.", "标准规则下的结论：{verdict}。")
        expected = self.statement.expect
        return None if self.verdict == expected else usual.format(verdict=SUPPORTS[expected])

    def as_json(self) -> dict[str, Any]:
        return {
            "statement": self.statement.id,
            "label": "sampled",
            "verdict": self.verdict,
            "expected": self.statement.expect,
            "source": self.statement.source,
            "band": list(self.band),
            "figures": {name: figure.as_json() for name, figure in self.figures.items()},
            **self.simulation.method.as_json(),
        }


def measured(said: Statement, game: str) -> Result:
    """What a statement measures, as an undecided claim, so that its rules can be found."""
    asked: dict[str, Any] = {"average": "p.score"}
    if said.measure == "character wins":
        cast = definition_of(game).spec.ids("character")
        asked = {"frequency": " or ".join(f'p.wins and p.character == "{c}"' for c in cast)}
    edition = definition_of(game).standard()
    return Result(claim(game, **asked), said.players, edition, "unknown", "none")


def statements(game: str) -> tuple[Statement, ...]:
    """A game's sampled statements, if it has any."""
    path = "proofs", game, "sampled", "statements.toml"
    entries = shipped_toml(*path)["statement"] if shipped(*path).is_file() else ()
    return tuple(
        Statement(
            **entry
            | {key: Text(**entry[key]) for key in ("says", "test", "finding")}
            | {"bounds": tuple(entry["bounds"]), "figures": FrozenDict(entry["figures"])}
        )
        for entry in entries
    )


def settle(
    edition: Edition[Any, Any],
    *,
    policies: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Finding]:
    """Test each statement whose player count the edition allows, by its own method if not told."""
    runs: dict[object, Simulation] = {}
    for said in statements(edition.numbers.spec.game):
        if said.players not in edition.numbers.players:
            continue
        if (key := (said.players, said.policy, said.games, said.seed)) not in runs:
            runs[key] = simulate(
                edition,
                said.players,
                policies=policies or said.policy,
                games=said.games if games is None else games,
                seed=said.seed if seed is None else seed,
                executor=executor,
                progress=progress,
            )
        yield judge(said, runs[key])


def judge(statement: Statement, run: Simulation) -> Finding:
    """Supported if every interval lies within the band; contradicted if one lies outside it."""
    low, high = statement.bounds
    figures, band = {}, (0.5, 1.0)
    if statement.measure == "character wins":
        rules = definition_of(run.method.game)  # The book speaks only of its own characters.
        own = [group for group in run.characters if group.name in rules.spec.ids(role_of(rules))]
        figures = {group.name: group.win_share(len(own)) for group in own}
        band = low / 100 / run.method.players, high / 100 / run.method.players
    elif scores := run.scores if statement.measure == "player scores" else run.totals:
        figures = {
            "within": share(scores.between(low, high) / scores.size * run.finished, run.finished)
        }
    verdict: Support = "undecided"
    if any(figure.high < band[0] or figure.low > band[1] for figure in figures.values()):
        verdict = "contradicted"
    elif figures and all(band[0] <= f.low and f.high <= band[1] for f in figures.values()):
        verdict = "supported"
    return Finding(statement, verdict, FrozenDict(figures), band, run)
