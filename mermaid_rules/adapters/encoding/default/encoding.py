"""The ids, bounds and planes of a game that has no encoding of its own."""

from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

from mermaid_rules.adapters.encoding.base import MOST_TURNS, BaseEncoding
from mermaid_rules.adapters.encoding.default.actions import greatest, picks, questions
from mermaid_rules.adapters.encoding.default.domain import Domain, hints_of
from mermaid_rules.adapters.encoding.default.sampling import samples
from mermaid_rules.adapters.encoding.default.sight import Viewer, heard, secret_fields, sight
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, Deadlock, Lottery, State, Task, picks_own_winners
from mermaid_rules.core.text import Text
from mermaid_rules.define import state as authored
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.source import classes_of, texts_in_functions

_BUDGET: Final = 2000
"""The steps of sampled play that go into one estimate."""
_MARGIN: Final = 4
"""How many times the greatest sampled length, or score, is allowed for."""
_LEAST_TURNS: Final = 1000
_LEAST_POINTS: Final = 25


class Survey(NamedTuple):
    """What came up in sampled games."""

    table: dict[str, Domain]
    events: Domain
    best: float
    """The greatest size of any score."""


class DefaultEncoding(BaseEncoding[Any]):
    """Every step counts toward `max_turns`, so that it bounds the length of any game."""

    default_turns = 0

    def __init__(self, start: Any, max_turns: int | None) -> None:
        super().__init__(start, max_turns or _usual_turns(start))
        self.game = game = definition_of(start.game)
        self.actions, self.outcomes, _ = picks(game, start.edition.numbers)
        if not self.actions:
            idle = Text("{game}: no player ever decides anything", "{game}：玩家从不做任何决定")
            raise BadInput(idle.format(game=game.name))
        self.most_decisions = self.max_turns or 0
        self.most_chances = self.most_decisions if self.outcomes else 0
        self._pays_scores = not picks_own_winners(type(start))

    @staticmethod
    def usual_players(game: Definition[Any]) -> int:
        counts = game.counts(game.standard())
        return min(counts, key=lambda count: (count == 1, count))

    @staticmethod
    def has_chance(game: Definition[Any]) -> bool:
        return bool(questions(game, Lottery))

    @staticmethod
    def has_secrets(game: Definition[Any]) -> bool:
        events = classes_of(game.modules, Event)
        return (
            any(question.secret for question in questions(game))
            or any(event.redacted is not Event.redacted for event in events)
            or authored.keeps_secrets(game.state_class)
            or game.state_class.view is not authored.State.view
        )

    def ends_turn(self, action: Action, after: Any) -> bool:
        return True

    def payoffs(self, state: Any) -> list[float]:
        """The scores; or if the game picks its winners in its own way, the winning and losing.

        Then the winners share 1, and the others share -1. With no winner, nobody is paid.
        """
        if self._pays_scores:
            return super().payoffs(state)
        won = set(state.winners()) if state.is_over else set()
        lost = set(range(self.players)) - won if won else set()
        return [
            1 / len(won) if seat in won else -1 / len(lost) if lost else 0.0
            for seat in range(self.players)
        ]

    @cached_property
    def payoff_range(self) -> tuple[float, float]:
        if not self._pays_scores:
            return -1, 1
        most = _MARGIN * max(self.survey.best, greatest(self.start.edition.numbers), _LEAST_POINTS)
        least, most = declared_scores(self.start) or (-most, most)
        return least, most + self.tie_bonus

    @cached_property
    def survey(self) -> Survey:
        """What the planes must have room for."""
        return _survey(self.start, self.most_decisions)

    @cached_property
    def is_secretive(self) -> bool:
        """Whether the steps of this game, as a seat knows them, may not tell all that it saw."""
        return self.has_secrets(self.game)


def declared_scores(state: State) -> tuple[int, int] | None:
    """The least and the greatest score, if `scores` is annotated with their range."""
    domain = Domain()
    domain.declare(hints_of(type(state).scores).get("return"))
    bounds = domain.items().bounds
    return bounds and (bounds[0], max(bounds[1], 1))


@lru_cache(maxsize=64)
def _usual_turns(start: State) -> int:
    """A limit well beyond the longest of some random games, of those that end.

    Unless they are all of one length, good play may go on for far longer than any of them.
    """
    played = list(samples([start], _BUDGET, MOST_TURNS, is_even=True))
    lengths = {each.steps for each in played if not each.state.legal_actions()}
    least = 1 if len(lengths) == 1 and played[-1].game > 1 else _LEAST_TURNS
    return min(MOST_TURNS, max(least, _MARGIN * max(lengths, default=0)))


@lru_cache(maxsize=64)
def _survey(start: Any, max_turns: int) -> Survey:
    game, best = definition_of(start.game), 0
    table, events = _declared_table(game, start), _declared_events(game)
    viewers: list[Viewer] = ["all"]
    if DefaultEncoding.has_secrets(game):
        viewers += ["none", *range(len(start.scores()))]
    for n, sample in enumerate(samples([start], _BUDGET, max_turns)):
        best = max(best, *map(abs, sample.state.scores()))
        for viewer in dict.fromkeys([viewers[0], viewers[n % len(viewers)]]):
            events.add(heard(sample.events, viewer)[1:])
            for name, value in sight(sample.state, viewer).items():
                (table.get(name) or table.setdefault(name, Domain())).add(value)
    _share_words(game, [part for each in (*table.values(), events) for part in each.within()])
    return Survey(table, events, best)


def _share_words(game: Definition[Any], domains: list[Domain]) -> None:
    """Let each field that is just a `str` hold any word that one has held, or that the code has."""
    texts = [domain for domain in domains if domain.is_text]
    words = {word for word in texts_in_functions(game.modules) if " " not in word}
    words.update(label for domain in texts for label in domain.labels if isinstance(label, str))
    for domain in texts:
        domain.labels |= dict.fromkeys(sorted(words))


def _declared_table(game: Definition[Any], start: Any) -> dict[str, Domain]:
    """What the annotations say of each thing in a sight, with `None` wherever it may be masked."""
    kind: Any = type(start)
    table = {name: Domain() for name in sight(start, "all")}
    for each in authored.own_fields(kind):
        table[f"table.{each.name}"].declare(hints_of(kind).get(each.name, object))
    for name in secret_fields(kind, "private"):
        table[name].items().add(None)
    for name in secret_fields(kind, "hidden") if kind.view is authored.State.view else table:
        table[name].add(None)
    for task in (*classes_of(game.modules, Task), Deadlock):
        table["agenda"].items().declare(task)
    return table


def _declared_events(game: Definition[Any]) -> Domain:
    events = Domain()
    events.declare(tuple[Event, ...])
    for kind in classes_of(game.modules, Event):
        events.items().declare(kind)
    rule = events.items().field("rule")
    rule.labels, rule.is_text = dict.fromkeys(game.spec.rules), False
    for domain in events.items().fields.values():
        domain.add(None)  # What is redacted.
    return events
