"""Which rules never take effect.

A live rule has a game that the engine has replayed. A dead one has a proof.
"""

import operator
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial, reduce
from itertools import groupby
from typing import Any, Final, Literal

from attrs import evolve, field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.events import Log
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.settings import edition_rule_name
from mermaid_rules.core.state import proceed
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify import wording
from mermaid_rules.verify.backend import NO_REPLAY, TOO_LARGE, Backend, Scope, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.checking import plan
from mermaid_rules.verify.claim_files import claim
from mermaid_rules.verify.claim_terms import under
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.logic.solver_process import SolverLost
from mermaid_rules.verify.witness import Played, best_witness, from_record, play
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.polishing import polished

Status = Literal["dead", "bounded", "unknown", "not_in_force", "live"]

STATUSES: Final[dict[Status, Text]] = {
    "dead": Text("dead", "从不生效"),
    "bounded": Text("bounded", "有界"),
    "unknown": Text("unknown", "未知"),
    "not_in_force": Text("not in force", "不适用"),
    "live": Text("live", "会生效"),
}
_SAMPLES: Final = 60


@frozen
class Life:
    """Whether a rule, or one tier of it, ever takes effect with so many players."""

    rule: str
    tier: int | None
    """The level, if this is about one of a rule's several levels."""
    title: Text
    players: int
    status: Status
    witness: str | None = field(default=None, repr=False)
    """A record that stops at the round in which it takes effect."""
    depth: int | None = None
    """For `bounded`: the rounds within which it does not."""
    remark: Text | None = None
    unit: Text = field(kw_only=True, repr=False)
    """What a round is called."""

    @property
    def id(self) -> str:
        return self.rule if self.tier is None else f"{self.rule}.{self.tier}"

    def as_json(self) -> dict[str, Any]:
        """The line that `dead --json` prints."""
        keys = ("rule", "tier", "players", "status", "depth", "witness")
        return {"id": self.id, **{key: getattr(self, key) for key in keys}}


def dead_rules(
    game: str,
    terms: Terms = Terms(),  # noqa: B008
    players: Sequence[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
    polish: bool = False,
) -> list[Life]:
    """A `Life` for each count and each rule that an event names, in the rulebook's order.

    With `polish`, the witnesses are made fit for a person to read, which takes longer.
    """
    counts = Node(list(players), path=("--players",)) if players else None
    scopes = [job.scope for job in plan([claim(game, possible="True")], terms, counts, budget)]
    by_count = list(sweep(partial(_survey, polish=polish), scopes[::-1], executor, progress))[::-1]
    return [life for lives in zip(*by_count, strict=True) for life in lives]


def unjudged(numbers: Numbers) -> Text | None:
    """A sentence about the rules of which nothing can be said, if there are any."""
    ids = [rule for rule in numbers.rule_ids if rule not in numbers.told_rules]
    names = COMMA.join(edition_rule_name(numbers, rule) for rule in ids)
    said = Text(
        "Not judged, since no event names {them}: {ids}.", "没有事件提到，因而未作判断：{ids}。"
    )
    return said.format(them="them" if ids[1:] else "it", ids=names) if ids else None


def sections(lives: Iterable[Life]) -> dict[str, list[list[Life]]]:
    """Each rule's lives, under `dead`, `some`, `open`, `live` or `not_in_force`.

    A rule is under `some` if it is dead for some counts and live for the others.
    """
    found: dict[str, list[list[Life]]] = {
        section: [] for section in ("dead", "some", "open", "live", "not_in_force")
    }
    for group in (list(group) for _, group in groupby(lives, lambda life: life.id)):
        statuses = {life.status for life in group} - {"not_in_force"}
        if statuses & {"bounded", "unknown"}:
            found["open"].append(group)
        else:
            found["some" if len(statuses) > 1 else min(statuses, default="not_in_force")].append(
                group
            )
    return found


def line(lives: Sequence[Life]) -> Text:
    """One rule, and how it fares."""
    return Text("{id} ({title}): {outcome}", "{title}：{outcome}").format(
        id=lives[0].id, title=lives[0].title, outcome=outcome(lives)
    )


def summary(lives: Iterable[Life]) -> Text:
    """How many rules fall in each section."""
    return Text(
        "Dead: {dead}. Dead for some counts: {some}. Undecided: {open}. Live: {live}.",
        "从不生效 {dead} 条，部分人数下不生效 {some} 条，未定 {open} 条，会生效 {live} 条。",
    ).format(**{section: len(groups) for section, groups in sections(lives).items()})


def outcome(lives: Sequence[Life]) -> Text:
    """One rule's lives in words, as in `dead for 1 player; live for 3-6 players`."""
    return SEMICOLON.join(
        Text("{status} for {counts}", "{counts}：{status}").format(
            status=_status(alike[0]), counts=wording.counts(life.players for life in alike)
        )
        for status in STATUSES
        if (alike := [life for life in lives if life.status == status])
    )


def _status(life: Life) -> Text:
    if life.status == "bounded":
        within = Text("bounded (not within {n} {unit}{s})", "只查到 {n} {unit}，其间不生效")
        return within.format(n=life.depth, unit=life.unit, s="s" * (life.depth != 1))
    return STATUSES[life.status]


def _candidates(game: Backend, scope: Scope) -> Iterator[tuple[Life, Claim]]:
    """Each rule, and each of its tiers, with the claim that it can take effect."""
    definition, tools = game.definition, tools_of(game.definition)
    texts = definition.rulebook(scope.edition)

    def possible(expression: str) -> Claim:
        return under(claim(definition.name, possible=expression), scope.edition)

    for rule in scope.edition.numbers.told_rules:
        applies = texts[rule].in_force and tools.applies(rule, scope.players)
        status: Status = "unknown" if applies else "not_in_force"
        life = Life(rule, None, texts[rule].rule.title, scope.players, status, unit=definition.unit)
        yield life, possible(f'fired("{rule}")')
        for tier in tools.tiers(rule, scope.edition):
            yield evolve(life, tier=tier.level, title=tier.title), possible(tier.reached)


@frozen
class _Survey:
    """The candidates for one count, and what is known of them so far."""

    game: Backend
    scope: Scope
    lives: dict[str, Life]
    open: dict[str, Claim]

    def witness(self, played: Played) -> None:
        """Settle every open rule that takes effect in a game, if it does again from the record."""
        records: dict[int, tuple[str, Played | None]] = {}
        for name, asked in list(self.open.items()):
            if shown := best_witness(asked, [played], self.scope.players):
                if shown.rounds not in records:
                    text = shown.game.dumps()
                    again = from_record(self.game, parse_toml(text, "witness"), self.scope)
                    records[shown.rounds] = text, again
                text, again = records[shown.rounds]
                if again and best_witness(asked, [again], self.scope.players):
                    self.settle(name, status="live", witness=text)

    def witness_start(self) -> None:
        """Settle the rules that take effect before the first step, where no claim sees them."""
        definition, told = self.game.definition, Log()
        with suppress(NotImplementedError):  # A shipped game sets up by steps.
            start = proceed(*definition.setup(self.scope.players, self.scope.edition), told)
            for rule in {event.rule for event in told} & self.open.keys():
                self.settle(rule, status="live", witness=definition.write_record(start, ()))

    def settle(self, name: str, **known: Any) -> None:
        del self.open[name]
        self.lives[name] = evolve(self.lives[name], **known)

    def ask(self, names: list[str]) -> None:
        """Ask for a game with any of these rules, until none is left. If undecided, ask of each."""
        while names := [name for name in names if name in self.open]:
            target = reduce(operator.or_, (self.open[name].target() for name in names))
            try:
                search = self.game.search(target, self.scope)
            except TooLarge:
                search = Search(remark=TOO_LARGE)
            except SolverLost as error:
                search = Search(remark=error.message)
            if search.game:
                self.witness(play(self.game, search.game))
                if any(name not in self.open for name in names):
                    continue
                search = Search(remark=NO_REPLAY)
            for name in names:
                if search.impossible:
                    self.settle(name, status="dead")
                elif len(names) > 1:
                    self.ask([name])
                else:
                    status = "unknown" if search.depth is None else "bounded"
                    self.settle(name, status=status, depth=search.depth, remark=search.remark)


def _survey(scope: Scope, polish: bool) -> list[Life]:
    game = backend_of(scope.edition.numbers.spec.game)
    candidates = list(_candidates(game, scope))
    survey = _Survey(
        game,
        scope,
        {life.id: life for life, _ in candidates},
        {life.id: asked for life, asked in candidates if life.status == "unknown"},
    )
    survey.witness_start()
    in_play = dict(survey.open)
    for seed in range(_SAMPLES):
        if survey.open:
            survey.witness(play(game, game.sample(scope, seed)))
    survey.ask(list(survey.open))
    for name, asked in in_play.items():
        if polish and (record := survey.lives[name].witness):
            record, _ = polished(asked, record, scope)
            survey.lives[name] = evolve(survey.lives[name], witness=record)
    return list(survey.lives.values())
