"""Plays many seeded games, and counts scores and wins by seat, by character and by mission."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of, definition_under
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.define.definition import Definition
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.naming import by_seat, read_policies, read_policy
from mermaid_rules.verify.policies.playout import MOST_SEED
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.sampling import samples
from mermaid_rules.verify.sampling.estimates import CONFIDENCE, Estimate, Scores, pooled, share
from mermaid_rules.verify.sampling.samples import GAMES as GAMES
from mermaid_rules.verify.sampling.samples import MAX_TURNS as MAX_TURNS
from mermaid_rules.workbench.tallying import Key, tally
from mermaid_rules.workbench.usage import Length, Mission, RuleUse

Policies: TypeAlias = str | Policy | Sequence[str | Policy]

_NOT_THE_RECORDS: Final = Text(
    "{name} fixes the rules, the players and any characters; give its own, or leave them out",
    "{name} 已定下规则、人数和角色；请与之一致，或不要另行指定",
)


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
    origin: Origin | None = field(default=None, kw_only=True, repr=False)
    """The record that every game continues."""

    @seated.default
    def _named(self) -> tuple[Policy, ...]:
        return read_policies(Node(self.policies), self.game)

    @property
    def game(self) -> str:
        return str(self.edition.numbers.spec.game)

    @property
    def sample(self) -> samples.Sample:
        how = self.games, self.seed, self.max_turns
        return samples.Sample(self.edition, self.seated, *how, self.characters, self.origin)

    def character_name(self, character: str) -> Text:
        """What this edition calls a character."""
        name: Text = self.edition.numbers.glossary.name(
            role_of(definition_of(self.game)), character
        )
        return name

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
            **({"from": self.origin.name} if self.origin else {}),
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
    length: Length | None = None
    """`None` if no game finished."""
    rules: tuple[RuleUse, ...] = ()
    missions: tuple[Mission, ...] = ()
    """Those that were dealt. The intervals of their wins hold together, as do their means'."""

    @property
    def finished(self) -> int:
        return self.method.games - self.unfinished

    @property
    def fair_share(self) -> float:
        """The share of the finished games that each player would win if all did alike."""
        return (1 - self.unwon / self.finished) / self.method.players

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
            "missions": [mission.as_json(len(self.missions)) for mission in self.missions],
            "length": self.length and self.length.as_json(),
            "rules": [use.as_json() for use in self.rules],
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
    """How many games to play if the user does not say. The bots that search get fewer."""
    read = [read_policy(Node(each), definition.name) for each in policies]
    return samples.usual_games(definition, read)


def role_of(definition: Definition[Any]) -> str:
    """The kind of name that a game's characters have. Raises `BadInput` if it has none."""
    if (role := definition.character_kind) is None:
        lacking = Text("{game} has no characters", "{game}没有角色")
        raise BadInput(lacking.format(game=game_name(definition.spec)))
    return role


def simulate(
    edition: Edition[Any, Any],
    players: int | Sequence[str],
    *,
    policies: Policies = "bot",
    games: int = GAMES,
    seed: int = 0,
    max_turns: int = MAX_TURNS,
    executor: Executor | None = None,
    progress: Progress | None = None,
    origin: Origin | None = None,
) -> Simulation:
    """Play `games` games. The result does not depend on the executor.

    `players` is a character for each seat; or a count, and then every game draws its characters,
    and their seats, afresh. `policies` is one for all, or one for each seat: a name, a strategy
    file, or a `Policy`. With an `origin`, which must have this edition and these players, every
    game continues its record.
    """
    method = method_of(edition, players, policies, games, seed, max_turns, origin)
    return simulate_each([method], executor, progress)[0]


def method_of(
    edition: Edition[Any, Any],
    players: int | Sequence[str],
    policies: Policies = "bot",
    games: int = GAMES,
    seed: int = 0,
    max_turns: int = MAX_TURNS,
    origin: Origin | None = None,
) -> Method:
    """The arguments of `simulate`, checked."""
    rules = definition_under(edition)
    role = role_of(rules) if isinstance(players, Iterable) else ""
    count = len(rules.start(players, edition).scores())
    names = edition.numbers.glossary
    cast = tuple(names.find(role, p) for p in players) if isinstance(players, Iterable) else ()
    if origin:
        own = tuple(rules.seated(origin.game.start)) if rules.character_kind else ()
        if (origin.edition, origin.players) != (edition, count) or cast not in ((), own):
            raise BadInput(_NOT_THE_RECORDS.format(name=origin.name))
        cast = own
    seated = by_seat(read_policies(Node(policies), rules.name), count)
    return Method(
        edition,
        count,
        tuple(each.name for each in seated),
        cast,
        Node(games, path=("games",)).integer(1, 10**7),
        Node(seed, path=("seed",)).integer(0, MOST_SEED),
        Node(max_turns, path=("max turns",)).integer(1, 10**7),
        seated=seated,
        origin=origin,
    )


def simulate_each(
    methods: Sequence[Method], executor: Executor | None = None, progress: Progress | None = None
) -> list[Simulation]:
    """A simulation by each method, in one sweep."""
    counted = samples.tallies([(method.sample, tally) for method in methods], executor, progress)
    return list(map(_summary, methods, counted))


def _summary(method: Method, counted: Counter[Key]) -> Simulation:
    rules, numbers = definition_of(method.game), method.edition.numbers
    counts = defaultdict[tuple[str, str], dict[Any, int]](dict)
    for (what, whose, value), games in sorted(counted.items()):
        counts[what, whose][value] = games

    def groups(names: Iterable[str]) -> tuple[Group, ...]:
        return tuple(
            Group(name, Scores(scores), Fraction(sum(Fraction(n, k) for k, n in wins.items())))
            for name in names
            for scores, wins in [(counts["score", name], counts["win", name])]
            if scores
        )

    def mission(name: str) -> Mission:
        wins = sum(part * games for part, games in counts["mission win", name].items())
        return Mission(name, FrozenDict(counts["mission score", name]), Fraction(wins))

    def use(rule: str) -> RuleUse:
        seen = counts["rule", rule]
        return RuleUse(rule, Scores({0: finished - sum(seen.values())} | seen))

    finished = sum(counts["win", ""].values())
    dealt = [whose for what, whose in counts if what == "mission score"]
    return Simulation(
        method,
        unfinished=method.games - finished,
        ties=sum(n for sharing, n in counts["win", ""].items() if sharing > 1),
        seats=groups(map(letter, range(method.players))),
        characters=groups(numbers.glossary.ids(kind) if (kind := rules.character_kind) else ()),
        winning=Scores(won) if (won := counts["winning", ""]) else None,
        totals=Scores(counts["total", ""]) if finished else None,
        stuck=counted["stuck", "", 0],
        unwon=counted["win", "", 0],
        length=Length(rules.unit.en, Scores(counts["length", ""])) if finished else None,
        rules=tuple(map(use, numbers.told_rules)) if finished else (),
        missions=tuple(map(mission, dealt)),
    )
