"""The rules that each claim turns on, and how each was found.

A proof covers every rule at once, and does not tell which of them it needed. So these links come
from what the claim reads, from games that the engine replays, and from the matrix of readings.
They are not claimed to be all the rules that matter.
"""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from types import FrameType
from typing import Any, Final, Literal, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.text import Text
from mermaid_rules.define.vocabulary import OVER, STUCK
from mermaid_rules.game import Game
from mermaid_rules.language.now import Now, round_number
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Name
from mermaid_rules.verify.backend import Backend, Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.bearing.figures import keys_behind
from mermaid_rules.workbench.bearing.slicing import Slicer
from mermaid_rules.workbench.bearing.tracing import Reading, Trace, trace, value
from mermaid_rules.workbench.explaining import explain

How = Literal[
    "named",
    "bent",
    "witness",
    "changes",
    "computes",
    "number",
    "ruling",
    "ending",
    "asks",
    "decides",
    "twin",
    "behind",
]
HOWS: Final[dict[How, Text]] = {
    "named": Text(
        "The claim names them, or sets a ruling or variant of theirs.",
        "断言提到了它们，或指定了相关的裁定、变体。",
    ),
    "bent": Text(
        "A card whose effect the claim asks about bends them.", "断言提到的角色或潮汐会改变它们。"
    ),
    "witness": Text(
        "In the claim's witness, their steps change something that the claim reads.",
        "在这条断言的见证对局里，它们改变了断言所读取的量。",
    ),
    "changes": Text(
        "In other games that were replayed, their steps change something that the claim reads.",
        "在重放过的其他对局里，它们改变了断言所读取的量。",
    ),
    "computes": Text(
        "Their code works out something that the claim reads.",
        "断言所读取的量由它们的代码算出。",
    ),
    "number": Text(
        "They state a number from which something that the claim reads is worked out.",
        "断言所读取的量由它们给出的数值算出。",
    ),
    "ruling": Text(
        "Another answer to one of their rulings can change the verdict or the value.",
        "它们的裁定换一个答案，结论或数值就可能改变。",
    ),
    "ending": Text(
        "They end the game, and so decide how long it can last.",
        "它们结束游戏，因而决定了一局能有多长。",
    ),
    "asks": Text(
        "They have a player choose, and a game is stuck when a player must and cannot.",
        "它们要求玩家作出选择；玩家必须选却无可选时，游戏就卡死了。",
    ),
    "decides": Text(
        "They take effect in the step that decides the claim's witness.",
        "它们在见证对局起决定作用的那一步生效。",
    ),
    "twin": Text("The claim that it is compared with names them.", "与它对照的断言提到了它们。"),
    "behind": Text(
        "Less directly: in replayed games they lead up to such a step, or it comes out otherwise "
        "if what they did is undone.",
        "间接相关：在重放的对局里，这样的步骤由它们引出，或者撤销它们的效果后结果就不同。",
    ),
}
"""Each way in which a rule is found, the most direct first."""
_FEW: Final = 3
"""A claim with fewer rules keeps even those that take effect in nearly every round."""
_MOST_SAMPLES: Final = 8
_MOST_STEPS: Final = 600
"""Random games are played, alone and in company, until there are so many games or steps."""


class Link(NamedTuple):
    rule: str
    how: How


def links_of(
    backend: Backend,
    edition: Edition[Any, Any],
    results: Mapping[str, Sequence[Result]],
    turns_on: Mapping[str, Sequence[str]],
    bends: Sequence[tuple[str, str]],
    game_of: Callable[[str], Game[Any]],
) -> dict[str, list[Link]]:
    """By claim, its links in the order of `HOWS` and then of the rules.

    The `results` are by claim and were decided under `edition`; `turns_on` has the rulings that
    the matrix found to matter; `bends` has each card's rule with one that it bends; and
    `game_of` replays a witness.
    """
    finder = _Finder(backend, edition, results, game_of)
    return {name: finder.links(own, turns_on.get(name, ()), bends) for name, own in results.items()}


class _Finder:
    """Solo games are kept apart from the others, since many rules need company."""

    def __init__(
        self,
        backend: Backend,
        edition: Edition[Any, Any],
        results: Mapping[str, Sequence[Result]],
        game_of: Callable[[str], Game[Any]],
    ) -> None:
        self.backend, self.definition = backend, backend.definition
        self.claims = {name: own[0].claim for name, own in results.items()}
        self.rulebook = cache(self.definition.rulebook)
        every = [result for own in results.values() for result in own]
        play = backend.vocabulary
        known = {**play.names, **{f"p.{name}": entry for name, entry in play.fields.items()}}
        known |= backend.chance.names if backend.chance else {}
        self.known: dict[str, Name] = known
        about_play = [result for result in every if result.claim.kind != "holds"]
        self.names = {name: known[name] for r in about_play for name in self._read(r.claim)}
        records = (r.witness for own in results.values() for r in _fewest(own) if r.witness)
        self.traces = {record: self._trace(game_of(record)) for record in dict.fromkeys(records)}
        self.slicers: dict[bool, Slicer] = {}
        for alone in {result.players == 1 for result in about_play}:
            first = min((r for r in about_play if (r.players == 1) == alone), key=_players)
            allowed = first.players in self.definition.counts(edition)
            samples = self._samples(Scope(first.players, edition if allowed else first.edition, 0))
            own = (each for each in self.traces.values() if (each.players == 1) == alone)
            self.slicers[alone] = Slicer([*own, *samples], self.names)
        self.fixed_keys = cache(self._fixed_keys)
        self.stated = cache(self._stated)
        self.computing = cache(self._computing)

    def links(
        self, results: Sequence[Result], rulings: Sequence[str], bends: Sequence[tuple[str, str]]
    ) -> list[Link]:
        claim, edition = results[0].claim, results[0].edition
        rules = {id: it for id, it in self.rulebook(edition).items() if it.in_force}
        found = {Link(rule, "named") for rule in self._named(claim, self.rulebook(edition))}
        found |= {Link(bent, "bent") for card, bent in bends if card in _labels(claim, "fired")}
        found |= {Link(id, "ruling") for id, it in rules.items() if {*it.rule.rulings} & {*rulings}}
        if claim.kind == "holds":
            found.update(_stating(rules, self._figure_keys(results[0])))
        else:
            for result in _fewest(results):
                found.update(self._of_play(result, rules), self._deciding(result))
        if twin := self.claims.get(claim.twin or ""):
            found |= {Link(rule, "twin") for rule in _labels(twin, "fired")}
        order = {id: at for at, id in enumerate(self.rulebook(edition))}
        best: dict[str, Link] = {}
        for how in HOWS:
            own = (link for link in found if link.how == how and link.rule in order)
            for link in sorted(own, key=lambda link: order[link.rule]):
                if how == "named" or link.rule in rules:
                    best.setdefault(link.rule, link)
        return list(best.values())

    def _of_play(self, result: Result, rules: Mapping[str, RuleText]) -> Iterator[Link]:
        """A verdict that rests on one game is traced through it; any other, through them all."""
        claim, slicer = result.claim, self.slicers[result.players == 1]
        witness = self.traces[result.witness].deeds if result.witness else []
        seats = {None, *(range(result.players) if result.seat is None else [result.seat])}
        is_all = result.grounds != "witness"
        names, fired = self._read(claim), _labels(claim, "fired")
        found: set[Link] = set()
        behind: set[str] = set()
        for name in names:
            entry = self.names[name]
            if entry is OVER:
                found |= {Link(rule, "ending") for rule in slicer.endings}
            elif entry is STUCK and not slicer.changing(name):
                found |= {Link(rule, "asks") for rule in slicer.choices}
            elif not slicer.changing(name):
                found.update(_stating(rules, self.fixed_keys(name, result.players, result.edition)))
            elif entry.read is not round_number and name != self.definition.unit.en:
                readings = {Reading(name, seat) for seat in seats}
                own = [deed for deed in witness if not readings.isdisjoint(deed.changes)]
                changers = slicer.changers(name)
                found |= {Link(r, "witness") for d in own for r in changers.intersection(d.rules)}
                if is_all or not own:
                    found |= {Link(rule, "changes") for rule in changers}
                found |= {Link(rule, "computes") for rule in self.computing(name, slicer)}
                behind |= slicer.behind(name, slicer.changing(name) if is_all else own)
        for rule in fired:
            own = [d for d in witness if any(e.rule == rule and e.seat in seats for e in d.events)]
            behind |= slicer.behind(rule, slicer.telling(rule) if is_all else own)
        if not (found or fired):
            found = {Link(rule, "ending") for rule in slicer.endings}
        yield from found
        direct = {link.rule for link in found} | fired
        if len(direct | behind - slicer.routine) >= _FEW:
            behind -= slicer.routine
        yield from (Link(rule, "behind") for rule in behind)

    def _deciding(self, result: Result) -> Iterator[Link]:
        """What first befalls the player to follow, in the witness's deciding step."""
        told = explain(result) if result.grounds == "witness" else None
        if told and told.beat and told.seat is not None:
            routine = self.slicers[result.players == 1].routine
            own = [event.rule for event in told.beat.events if event.seat == told.seat]
            yield from (Link(rule, "decides") for rule in own[:1] if rule not in routine)

    def _read(self, claim: Claim) -> set[str]:
        """The names that a claim about play reads. Who wins turns on the scores."""
        names = _labels(claim, "name") | {f"p.{name}" for name in _labels(claim, "field")}
        names &= self.known.keys()
        return names | ({"p.score"} if any(self.known[n].reads_winners for n in names) else set())

    def _named(self, claim: Claim, rules: Mapping[str, RuleText]) -> Iterator[str]:
        """The rules of `fired`, of the claim's own terms, and of the cards that it speaks of."""
        yield from _labels(claim, "fired")
        yield from (f"variant.{name}" for name in claim.variants)
        yield from (id for id, it in rules.items() if claim.rulings.keys() & {*it.rule.rulings})
        for term in _terms(claim, "same_word"):
            for side, other in (term.parts, term.parts[::-1]):
                name = f"p.{side.label}" if side.operation == "field" else str(side.label)
                if side.operation != "constant" and other.operation == "constant":
                    words = self.known[name].type.words if name in self.known else None
                    yield from _cards(str(other.label), set((words or {}).values()), rules)

    def _trace(self, game: Game[Any]) -> Trace:
        return trace(game, self.names, self.backend.closing)

    def _samples(self, scope: Scope) -> Iterator[Trace]:
        steps = 0
        for seed in range(_MOST_SAMPLES):
            if steps < _MOST_STEPS:
                game = self.backend.sample(scope, seed)
                steps += len(game.actions)
                yield self._trace(game)

    def _figure_keys(self, result: Result) -> set[str]:
        """The numbers behind the figures that a `holds` claim reads."""

        def figures(edition: Edition[Any, Any]) -> object:
            figure = self.backend.figure(Scope(result.players, edition, 0)).name
            return [figure(name) for name in sorted(result.claim.term.names())]

        return keys_behind(result.edition, self.stated(result.edition), figures)

    def _fixed_keys(self, name: str, players: int, edition: Edition[Any, Any]) -> set[str]:
        """The numbers behind a name that no step was seen to change."""

        def at_start(edition: Edition[Any, Any]) -> object:
            start = self.definition.start(players, edition)
            reading = Reading(name, 0 if name.startswith("p.") else None)
            return value(self.names, reading, Now(1, start, start, ()), {})

        return keys_behind(edition, self.stated(edition), at_start)

    def _stated(self, edition: Edition[Any, Any]) -> frozenset[str]:
        return frozenset(key for it in self.rulebook(edition).values() for key in it.numbers)

    def _computing(self, name: str, slicer: Slicer) -> set[str]:
        """The rules whose functions run when a name is read, but for any of other player counts.

        It is read in a thread of its own, so that a profiler of this one is left alone.
        """
        deed, called = slicer.changing(name)[-1], set()

        def note(frame: FrameType, event: str, argument: object) -> None:
            called.add(frame.f_code)

        reading = next(each for each in deed.changes if each.name == name)
        with ThreadPoolExecutor(1, initializer=partial(sys.setprofile, note)) as apart:
            apart.submit(value, self.names, reading, deed.after, deed.earlier).result()
        return {
            rule
            for rule, function in TAGGED
            if getattr(inspect.unwrap(function), "__code__", None) in called
            if slicer.telling(rule) or not any(s.telling(rule) for s in self.slicers.values())
        }


def _players(result: Result) -> int:
    return result.players


def _fewest(results: Sequence[Result]) -> Iterable[Result]:
    """Of a claim's results that rest on the same kind of grounds, that for the fewest players."""
    return {(r.players == 1, r.grounds): r for r in sorted(results, key=_players)[::-1]}.values()


def _terms(claim: Claim, operation: str) -> Iterator[Term]:
    return (term for term in (claim.term & claim.condition).walk() if term.operation == operation)


def _labels(claim: Claim, operation: str) -> set[str]:
    return {str(term.label) for term in _terms(claim, operation)}


def _stating(rules: Mapping[str, RuleText], keys: set[str]) -> Iterator[Link]:
    return (Link(id, "number") for id, it in rules.items() if keys.intersection(it.numbers))


def _cards(word: str, words: set[str], rules: Mapping[str, RuleText]) -> list[str]:
    """The rules of a card. Its fellow words tell whether `armor` is a tide or a character."""
    cards = {id: (it.rule.card_of or id).rpartition(".") for id, it in rules.items()}
    kinds = Counter(kind for kind, _, card in set(cards.values()) if card in words)
    own = {id: kinds[kind] for id, (kind, _, card) in cards.items() if card == word}
    return [id for id, fellows in own.items() if fellows == max(own.values())]
