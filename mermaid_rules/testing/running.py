"""Plays random games, runs the checks on them, and reports the shortest failure that it finds."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Final, Literal, NamedTuple

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.formats.records import format_sections
from mermaid_rules.formats.toml import pipes_kept
from mermaid_rules.games import load_game
from mermaid_rules.testing import circuit, coverage, forms, rules
from mermaid_rules.testing.failures import Failure, message
from mermaid_rules.testing.secrets import secrets
from mermaid_rules.testing.visits import Step, Visit, Wrong, question_of
from mermaid_rules.workbench.vectors.cover import Scope


class _Check(NamedTuple):
    name: str
    run: Callable[[Visit], None]
    when: Literal["always", "often", "new", "last"]
    """When it runs in a game: at every state; at one in ten, and at each new kind of event or
    question; at each new kind of question; or only at the last state, where all checks run."""


_CHECKS: Final = (
    _Check("purity", rules.purity, "always"),
    _Check("odds", rules.odds, "always"),
    _Check("invariants", rules.invariants, "always"),
    _Check("refusals", rules.refusals, "often"),
    _Check("secrets", secrets, "often"),
    _Check("json", forms.json, "often"),
    _Check("pickle", forms.pickled, "new"),
    _Check("narration", forms.narration, "always"),
    _Check("pictures", forms.pictures, "new"),
    _Check("bot", forms.bot, "new"),
    _Check("purity", rules.purity_later, "last"),
    _Check("records", forms.records, "last"),
)
_NAMES: Final = (*dict.fromkeys(check.name for check in _CHECKS), "coverage", "circuit")
_OFTEN: Final = 0.1
_RETRIES: Final = 30
"""How many more games are played in search of a shorter failure."""


@frozen
class Report:
    """What `check_game` did. Random games can show a fault; they do not prove that none is left."""

    game: str
    games: int
    """How many games were played."""
    finished: int
    """How many of them came to their end."""
    steps: int
    passed: tuple[str, ...]
    """The names of the checks that ran."""
    not_run: Mapping[str, str]
    """Each other check, with the reason."""

    def __str__(self) -> str:
        played = f"games: {self.games}, finished: {self.finished}, steps: {self.steps}"
        lines = [f"{self.game} ({played})", f"passed: {', '.join(self.passed) or 'nothing'}"]
        return "\n".join(lines + [f"not run: {name}: {why}" for name, why in self.not_run.items()])


def check_game(
    game: str | os.PathLike[str],
    *,
    games: int = 8,
    steps: int = 300,
    seed: int = 0,
    players: int | None = None,
    rulings: Mapping[str, str] | None = None,
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    rare: Iterable[str] = (),
    skip: Iterable[str] = (),
) -> Report:
    """Run the tests that any game should pass, on `games` random games of at most `steps` steps.

    `game` is a name, or the path of a folder. The player count, the rulings and the numbers vary,
    unless `players`, `rulings` or `house` fixes them. `rare` names the rules, rulings and options
    (`"tie=discard"`) that random play need not reach, and `skip` the checks to leave out.

    Raises `AssertionError` for the first check that fails, with a record that shows it; and
    `BadInput` for a bad argument, or a game that does not load.
    """
    is_folder = isinstance(game, os.PathLike) or "/" in str(game) or os.sep in str(game)
    definition = definition_of(load_game(game) if is_folder else game)
    games, steps = (
        Node(v, path=(k,)).integer(1, 10**6) for k, v in [("games", games), ("steps", steps)]
    )
    scope = _scope(definition, players, Terms(rulings, None, house))
    goals = coverage.goals_of(scope, _names(rare, "rare", _excusable(scope)))
    not_run = dict.fromkeys(_names(skip, "skip", _NAMES), "skipped")
    checks = [check for check in _CHECKS if check.name not in not_run]
    player = _Player(scope, Random(seed), varies_numbers=house is None, known={})
    try:
        visits = player.play_all(checks, games, steps)
        if "coverage" not in not_run and not goals:
            not_run["coverage"] = "there is no rule or ruling to look for"
        elif "coverage" not in not_run:
            _cover(scope, goals, Random(seed))
        if "circuit" not in not_run and (why := circuit.compare(visits)):
            not_run["circuit"] = why
    except Failure as failure:
        raise AssertionError(message(definition, failure)) from failure.cause
    finished = sum(visit.state.is_over for visit in visits)
    played = sum(len(visit.steps) for visit in visits)
    passed = tuple(name for name in _NAMES if name not in not_run)
    return Report(definition.name, games, finished, played, passed, not_run)


@pipes_kept()
def _scope(game: Definition[Any], players: int | None, terms: Terms) -> Scope:
    base, spec = game.edition(terms), game.spec
    fixed = fixed_by(terms, game.standard())
    counts = game.counts(base)
    if players is not None:
        node = Node(players, path=("players",))
        counts = (base.numbers.seating(node.integer(0, 999), node),)
    free = tuple(name for name in spec.rulings if name not in fixed)
    houses = game.wire.rare_houses if terms.house is None else ()
    return Scope(game, base, counts, free, spec.ids("variant"), houses)


def _excusable(scope: Scope) -> list[str]:
    game = scope.definition
    options = [f"{r.id}={option}" for r in game.spec.rulings.values() for option in r.options]
    return [*scope.base.numbers.rule_ids, *game.spec.rulings, *options]


def _names(given: Iterable[str], argument: str, known: Sequence[str]) -> list[str]:
    node = Node([given] if isinstance(given, str) else list(given), path=(argument,))
    return [item.name(Text("name", "名称"), known) for item in node.items()]


def _cover(scope: Scope, goals: list[Any], rng: Random) -> None:
    try:
        missed = coverage.unreached(scope, goals, rng)
    except Exception as error:
        raise Failure("coverage", error) from None
    if missed:
        cause = (
            f"in random play, {'; '.join(missed)}. This does not prove that it cannot happen: if "
            "it is only rare, name the rule or the ruling in rare=[...]"
        )
        raise Failure("coverage", Wrong(cause))


@frozen
class _Player:
    """Plays games in a scope, under checks."""

    scope: Scope
    rng: Random
    varies_numbers: bool
    known: dict[Action, None]

    def play_all(self, checks: Sequence[_Check], games: int, steps: int) -> list[Visit]:
        try:
            return [self._play(self._start(index), checks, steps) for index in range(games)]
        except Failure as failure:
            raise self._shortest(failure) from None

    def _shortest(self, failure: Failure) -> Failure:
        """Look for the same failure in a shorter game, checking at every step."""
        name = failure.check
        checks = [check._replace(when="always") for check in _CHECKS if check.name == name]
        for index in range(_RETRIES):
            try:
                if failure.visit and failure.visit.steps:
                    self._play(self._start(index), checks, min(len(failure.visit.steps) - 1, 100))
            except Failure as shorter:
                failure = shorter if shorter.check == name and shorter.visit else failure
        return failure

    def _start(self, index: int) -> Any:
        """The fewest players and then the most, with the usual numbers; then anything."""
        scope, rng = self.scope, self.rng
        edition = scope.edition(rng, rare=index > 1 and index % 2 == 1) if index else scope.base
        players = rng.choice(scope.counts) if index > 1 else scope.counts[-index]
        if index > 1 and index % 2 == 0 and self.varies_numbers:
            with suppress(BadInput):  # The game may refuse some numbers together.
                edition = edition.changed(house=scope.definition.random_house(rng))
        if players not in scope.definition.counts(edition):
            edition = scope.base
        try:
            return scope.definition.start(scope.cast(players, edition, rng), edition)
        except Exception as error:
            raise Failure("play", error, record=format_sections(edition, players)) from None

    def _play(self, start: Any, checks: Sequence[_Check], limit: int) -> Visit:
        game, rng = self.scope.definition, Random(self.rng.random())
        visit, met = Visit(game, start, [], self.known, Random(rng.random())), set[object]()
        while True:
            state = visit.state
            is_last = len(visit.steps) >= limit or not state.legal_actions()
            asked, told = question_of(state), {type(e) for s in visit.steps[-1:] for e in s.events}
            is_new = is_last or asked not in met
            is_often = rng.random() < _OFTEN or is_new or not told <= met
            due = {"always": True, "often": is_often, "new": is_new, "last": is_last}
            met |= {asked, *told}
            for check in checks:
                try:
                    if due[check.when]:
                        check.run(visit)
                except Failure:
                    raise
                except Exception as error:
                    raise Failure(check.name, error, visit) from None
            if is_last:
                return visit
            self._step(visit, rng)

    def _step(self, visit: Visit, rng: Random) -> None:
        state, picked = visit.state, []
        try:
            self.known.update(dict.fromkeys(state.legal_actions()))
            picked.append(visit.game.steer(state, rng))
            kept = dict(vars(state))
            visit.steps.append(Step(state, picked[0], *state.step(picked[0])))
        except Exception as error:
            raise Failure("play", error, visit, then=tuple(picked)) from None
        if not kept.items() <= vars(state).items():
            cause = f"`{picked[0]}` changed the state that it was given; use attrs.evolve"
            raise Failure("purity", Wrong(cause, question_of(state)), visit)
