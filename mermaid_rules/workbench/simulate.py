"""Plays many seeded games, and counts scores and wins by seat, and by character if any."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from functools import partial
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.policies.naming import by_seat, read_policies, read_policy
from mermaid_rules.verify.policies.playout import MOST_SEED, play, stream
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.sampling.estimates import CONFIDENCE, Estimate, Scores, pooled, share

GAMES: Final = 1000
MAX_TURNS: Final = 2000
_GAMES_OF_DEFAULT_BOT: Final = 100
_BATCH = 50

_Tally: TypeAlias = Counter[tuple[str, str, int]]
"""Counts, by what is counted, whose it is, and its value: a score, or how many shared a win."""


@frozen
class Method:
    """All that decides a simulation's result."""

    edition: Edition[Any, Any]
    players: int
    policies: tuple[str, ...]
    """One for each seat."""
    characters: tuple[str, ...]
    """One for each seat; or none, where each game draws its own or the game has none."""
    games: int
    seed: int
    max_turns: int
    seated: tuple[Policy, ...] = field(kw_only=True, repr=False)
    """The policies themselves. By default, those that `policies` names."""

    @seated.default
    def _named(self) -> tuple[Policy, ...]:
        return read_policies(Node(self.policies), self.game)

    @property
    def game(self) -> str:
        return str(self.edition.numbers.spec.game)

    @property
    def best(self) -> Text:
        """What the top score is called. In an author's game it may be the one that loses."""
        is_shipped = definition_of(self.game).is_shipped
        return Text("Best seen" if is_shipped else "Highest seen", "样本最高分")

    def as_json(self) -> dict[str, Any]:
        return {
            **edition_json(self.edition),
            "players": self.players,
            "policies": list(self.policies),
            "fixed_characters": list(self.characters) or None,
            "games": self.games,
            "seed": self.seed,
            "max_turns": self.max_turns,
        }


@frozen
class Group:
    """How one seat, or one character, did in the finished games that it played."""

    name: str
    scores: Scores
    wins: Fraction
    """A win shared by k players counts 1/k to each, so a fair share is one game in `players`."""

    def win_share(self, comparisons: int = 1) -> Estimate:
        return share(float(self.wins), self.scores.size, comparisons)

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "games": self.scores.size,
            "mean": self.scores.mean().as_json(),
            "win_share": self.win_share().as_json(),
            "scores": self.scores.as_json(),
        }


@frozen
class Simulation:
    """Sampled figures. They leave out the `unfinished` games, which were cut off or got stuck."""

    method: Method
    unfinished: int
    ties: int
    """The games whose win was shared."""
    seats: tuple[Group, ...]
    characters: tuple[Group, ...]
    winning: Scores | None
    """The winner's score in each game that has one; `None` if none has."""
    totals: Scores | None
    """The sum of all the players' scores in each game; `None` if no game finished."""
    stuck: int = 0
    """Those of the unfinished games in which nobody could go on."""
    unwon: int = 0
    """The games that ended with no winner."""

    @property
    def finished(self) -> int:
        return self.method.games - self.unfinished

    @property
    def scores(self) -> Scores | None:
        """Every player's score."""
        return pooled(seat.scores for seat in self.seats) if self.seats else None

    @property
    def mean(self) -> Estimate | None:
        """A player's mean score. The interval counts games, as the players of one are linked."""
        if self.totals is None:
            return None
        total, n = self.totals.mean(), self.method.players
        return Estimate(total.value / n, total.low / n, total.high / n)

    def as_json(self) -> dict[str, Any]:
        figures = {key: getattr(self, key) for key in ("mean", "scores", "winning", "totals")}
        return {
            "label": "sampled",
            **self.method.as_json(),
            "confidence": CONFIDENCE,
            "unfinished": self.unfinished,
            "stuck": self.stuck,
            "unwon": self.unwon,
            "ties": self.ties,
            **{key: figure and figure.as_json() for key, figure in figures.items()},
            "seats": [group.as_json() for group in self.seats],
            "characters": [group.as_json() for group in self.characters],
        }


def edition_json(edition: Edition[Any, Any]) -> dict[str, Any]:
    """The rules under which a figure was found."""
    return {
        "game": edition.numbers.spec.game,
        "rulings": edition.rulings.as_dict(),
        "variants": list(edition.variants),
        "house": edition.numbers.changes(),
        "stand_ins": list(edition.stand_ins),
    }


def usual_games(definition: Definition[Any], policies: Iterable[str | Policy] = ("bot",)) -> int:
    """How many games to play if the user does not say. The slow default bot gets fewer."""
    names = (read_policy(Node(each), definition.name).name for each in policies)
    is_slow = type(definition).bot is Definition.bot and "bot" in names
    return _GAMES_OF_DEFAULT_BOT if is_slow else GAMES


def role_of(definition: Definition[Any]) -> str:
    """The kind of name that a game's characters have. Raises `BadInput` if it has none."""
    if (role := definition.character_kind) is None:
        lacking = Text("{game} has no characters", "{game} 没有角色")
        raise BadInput(lacking.format(game=definition.name))
    return role


def simulate(
    edition: Edition[Any, Any],
    players: int | Sequence[str],
    *,
    policies: str | Policy | Sequence[str | Policy] = "bot",
    games: int = GAMES,
    seed: int = 0,
    max_turns: int = MAX_TURNS,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games. The result does not depend on the executor.

    `players` is a character for each seat; or a count, and then every game draws its characters,
    and their seats, afresh. `policies` is one for all, or one for each seat: a name, a
    strategy file, or a `Policy`.
    """
    rules = definition_of(edition.numbers.spec.game)
    role = role_of(rules) if isinstance(players, Iterable) else ""
    count = len(rules.start(players, edition).scores())
    seated = by_seat(read_policies(Node(policies), rules.name), count)
    method = Method(
        edition,
        count,
        tuple(each.name for each in seated),
        tuple(rules.spec.find(role, p) for p in players) if isinstance(players, Iterable) else (),
        Node(games, path=("games",)).integer(1, 10**7),
        Node(seed, path=("seed",)).integer(0, MOST_SEED),
        Node(max_turns, path=("max turns",)).integer(1, 10**7),
        seated=seated,
    )
    size = min(_BATCH, 1 + method.games // 20)
    batches = [range(n, min(n + size, method.games)) for n in range(0, method.games, size)]
    tally: _Tally = Counter()
    for batch, counted in zip(
        batches, sweep(partial(_tally, method), batches, executor), strict=True
    ):
        tally += counted
        if progress:
            progress(batch.stop, method.games)
    return _summary(method, tally)


def _cast(method: Method) -> tuple[str, ...]:
    rules = definition_of(method.game)
    return rules.spec.ids(role) if (role := rules.character_kind) else ()


def _tally(method: Method, batch: range) -> _Tally:
    rules, everyone = definition_of(method.game), _cast(method)
    tally: _Tally = Counter()
    for number in batch:
        rng = stream(method.seed, method.players, number)
        cast = method.characters or (everyone and tuple(rng.sample(everyone, method.players)))
        start = rules.start(cast or method.players, method.edition)
        end = play(start, method.seated, rng, method.max_turns)
        if not end.is_over:
            tally["stuck", "", 0] += end.is_stuck
            continue
        scores, winners = end.scores(), end.winners()
        tally.update([("win", "", len(winners)), ("total", "", sum(scores))])
        if winners:
            tally["winning", "", max(scores[seat] for seat in winners)] += 1
        for seat, score in enumerate(scores):
            for who in (letter(seat), *cast[seat : seat + 1]):
                tally["score", who, score] += 1
                if seat in winners:
                    tally["win", who, len(winners)] += 1
    return tally


def _summary(method: Method, tally: _Tally) -> Simulation:
    def counts(*whose: str) -> dict[int, int]:
        return {key[2]: n for key, n in tally.items() if key[:2] == whose}

    def groups(names: Sequence[str]) -> tuple[Group, ...]:
        return tuple(
            Group(name, Scores(scores), Fraction(sum(Fraction(n, k) for k, n in wins.items())))
            for name in names
            for scores, wins in [(counts("score", name), counts("win", name))]
            if scores
        )

    finished = sum(counts("win", "").values())
    return Simulation(
        method,
        unfinished=method.games - finished,
        ties=sum(n for sharing, n in counts("win", "").items() if sharing > 1),
        seats=groups([letter(seat) for seat in range(method.players)]),
        characters=groups(_cast(method)),
        winning=Scores(won) if (won := counts("winning", "")) else None,
        totals=Scores(counts("total", "")) if finished else None,
        stuck=tally["stuck", "", 0],
        unwon=tally["win", "", 0],
    )
