"""The `solve` command: the exact best play of a solo position, or ratings across set-ups."""

import time
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from mermaid_rules.cli.figures import INTERVALS, show_scores, show_terms
from mermaid_rules.cli.output import Printer, emit, progress
from mermaid_rules.cli.workers import open_executor
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.island.solo.ratings import Ratings, rate
from mermaid_rules.island.solo.solving import Solution, solve
from mermaid_rules.island.state import State
from mermaid_rules.workbench.editor import SolveOptions

_EXPECTED = Text("Expected score", "期望得分")


def show_ratings(
    rules: Definition[Any], asked: SolveOptions, terms: Terms, lang: Language, json: bool
) -> None:
    """Solve many deals, and print the ratings that they suggest."""
    assert asked.setups is not None
    options = _given(
        character=asked.character, games=asked.games, seed=asked.seed, limit=asked.limit
    )
    began = time.monotonic()
    with (
        open_executor(asked.workers, asked.scheduler) as executor,
        progress(Text("Set-ups solved", "已求解的布置"), lang) as tell,
    ):
        edition = rules.edition(terms)
        rated = rate(edition, asked.setups, executor=executor, progress=tell, **options)
    seconds = round(time.monotonic() - began, 2)
    if json:
        return emit(rated.as_json() | {"seconds": seconds})
    return _rated(Printer(lang), rated, seconds)


def show_solution(
    rules: Definition[Any], state: State, limit: int | None, lang: Language, json: bool
) -> None:
    """Solve a solo position for its score, and print the result."""
    with progress(Text("Branches solved", "已求解的分支"), lang) as tell:
        solution = solve(state, progress=tell, **_given(limit=limit))
    return emit(solution.as_json()) if json else _solved(Printer(lang), rules, solution)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _decimal(value: Fraction) -> str:
    return f"{float(value):.4f}"


def _solved(out: Printer, rules: Definition[Any], solution: Solution) -> None:
    state, cases = solution.state, solution.cases

    def written(actions: Iterable[Action]) -> Text:
        return Text(", ", "，").join(rules.action_text(each, state.edition) for each in actions)

    out.verbatim(rules.draw(state, out.language))
    show_terms(out, state.edition)
    out.say()
    best = Text(
        "Best expected final score (exact): {fraction}, or {decimal}",
        "最优期望终局得分（精确值）：{fraction}，约 {decimal}",
    )
    out.say(best.format(fraction=solution.expected, decimal=_decimal(solution.expected)), "bold")
    out.say()
    if cases[0].chance:
        out.table(
            [Text("If", "若"), Text("Odds", "概率"), Text("Best move", "最佳行动"), _EXPECTED],
            (
                (
                    written(c.chance),
                    c.odds,
                    written(c.moves[0].actions) if c.moves else "-",
                    _decimal(c.expected),
                )
                for c in cases
            ),
        )
    elif cases[0].moves:
        rows = ((written(move.actions), _decimal(move.expected)) for move in cases[0].moves)
        out.table([Text("Move, best first", "行动（最佳在前）"), _EXPECTED], rows)
    else:
        out.say(Text("The game is over.", "对局已结束。"))
    took = Text("{n} positions, in {s} s of processor time.", "共 {n} 个局面，处理器用时 {s} 秒。")
    out.say(took.format(n=f"{solution.positions:,}", s=f"{solution.seconds:.1f}"), "dim")


def _rated(out: Printer, rated: Ratings, seconds: float) -> None:
    title = Text(
        "Solo, best play: {setups} set-ups, {games} games, seed {seed} (sampled)",
        "单人局，最优打法：{setups} 种布置，{games} 局，种子 {seed}（抽样）",
    )
    out.say(
        title.format(setups=len(rated.setups), games=rated.scores.size, seed=rated.seed), "bold"
    )
    show_terms(out, rated.edition)
    out.say(INTERVALS)
    out.say()
    show_scores(out, rated.scores)
    average = Text(
        "Best expected score: {mean} on average; exact for each set-up, from {low} to {high}.",
        "最优期望得分：平均 {mean}；各布置的精确值介于 {low} 至 {high}。",
    )
    exact = sorted(setup.expected for setup in rated.setups)
    low, high = _decimal(exact[0]), _decimal(exact[-1])
    out.say(average.format(mean=rated.expected.points(), low=low, high=high))
    out.say()
    earned = Text("Earned in", "达成率")
    out.table(
        [Text("Rating", "评价"), Text("Book", "原书"), earned, Text("Proposed", "建议"), earned],
        (
            (r.title, f"{r.book}+", r.book_share.percent())
            + ((f"{r.proposed}+", r.proposed_share.percent()) if r.proposed_share else ("-", "-"))
            for r in rated.table
        ),
    )
    out.say(Text("Took {s} s.", "用时 {s} 秒。").format(s=f"{seconds:.1f}"), "dim")
