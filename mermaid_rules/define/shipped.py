"""What the shipped games' definitions share, and all that lets an author derive a game from one.

A shipped game has its own notation, records, sentences, picture and bot. They know only the book's
rules, so whatever a derived game adds is left to the defaults.
"""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any, Final, NamedTuple, TypeVar

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.state import Action, Position, State
from mermaid_rules.core.text import Language, Text, as_text
from mermaid_rules.core.ties import TieBreak
from mermaid_rules.core.wording import MALFORMED
from mermaid_rules.define import notation, records, replacing
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import is_authored, place_in, refuse
from mermaid_rules.define.options import Words
from mermaid_rules.define.spec import numbers_for
from mermaid_rules.formats.records import Cells, Replay
from mermaid_rules.formats.toml import parse_toml

S = TypeVar("S", bound=State)

_INHERITED: Final = ("players", "setup", "closing", "first_state", "parts", "original")
"""What a derived game cannot set: the circuits and the records take these from the shipped game."""
_NOT_YOURS: Final = Text(
    "a derived game cannot set `{name}`; replace a rule, or use a house rule",
    "派生的游戏不能设置 `{name}`；请替换规则，或使用自定规则",
)
_NO_SUBCLASS: Final = Text("`{name}` must derive from {base}", "`{name}` 须派生自 {base}")
_NOT_INHERITED: Final = Text(
    "`waives` must be a tuple of invariants from {package}.invariants",
    "`waives` 须为 {package}.invariants 中的不变式组成的元组",
)
_DOES_NOT_FIT: Final = Text(
    "this game's rules ask for something that a record in the form of {game} cannot say; "
    "write it as a list of `moves`",
    "{game} 的记录格式写不出本游戏的规则所要求的内容；请改用“走法”列表",
)
_LOST: Final = (*MALFORMED, LookupError, StopIteration, AssertionError)
"""What a shipped game's referee or writer may raise at a question that it does not expect."""


class Parts(NamedTuple):
    """A shipped game's own versions of the members of `Definition` that have these names."""

    parse_action: Callable[[str, Any], Action]
    action_text: Callable[[Any, Any], Text]
    refusal: Callable[[Any, object], IllegalAction]
    question: Callable[[Any], Text]
    label: Callable[[Any, Any], Text]
    narrate: Callable[[Event, Any], Text]
    """Like `parse_action`, it also takes the edition."""
    sentences: Container[tuple[type[Event], str]]
    """Each kind of event that `narrate` knows, with its rule."""
    draw: Callable[[Any, Language], str]
    svg: Callable[[Any, Language], str]
    placeholders: Callable[[Any], dict[str, object]]
    bot: Callable[[Any, Random], Action]
    steer: Callable[[Any, Random], Action]
    random_house: Callable[[Random], dict[str, Any]]
    read_record: Callable[[Definition[Any], Node, Any], Any]
    referee_record: Callable[[Any], Replay[Any]]
    write_record: Callable[[Any, Sequence[Action], Language], str]
    record_cells: Callable[[Any, Sequence[Action]], Cells]
    summary: Callable[[Any], dict[str, Any]]
    invariants: Sequence[Invariant[...]]


class ShippedGame(Definition[S]):
    """A game that comes with the package, or that an author has derived from one."""

    first_state: Callable[[Any, Any], S]
    """The state before anything is dealt, from what `seating` gave and the edition."""

    @cached_property
    def parts(self) -> Parts:
        """Loaded on demand: a program that only plays needs none of them."""
        raise NotImplementedError

    @cached_property
    def original(self) -> "type[ShippedGame[S]]":
        """The class of the shipped game."""
        return next(kind for kind in type(self).__mro__ if ShippedGame in kind.__bases__)

    @cached_property
    def numbers_class(self) -> type[Numbers]:
        """Every edition needs this, so it is where a derived game is checked and switched in."""
        if self.is_shipped:
            return self.numbers
        own, original = type(self), self.original
        for name in _INHERITED:
            if any(name in vars(kind) for kind in own.__mro__ if is_authored(kind)):
                refuse(place_in(own, name), _NOT_YOURS.format(name=name))
        package = original.__module__.rpartition(".")[0]
        for name in ("rulings", "numbers"):
            given, base = getattr(own, name), getattr(original, name)
            if not issubclass(given, base):
                wrong = _NO_SUBCLASS.format(name=name, base=f"{package}.{base.__name__}")
                refuse(place_in(own, name), wrong)
        known = self.parts.invariants
        if not (isinstance(self.waives, Sequence) and all(w in known for w in self.waives)):
            refuse(place_in(own, "waives"), _NOT_INHERITED.format(package=package))
        numbers = numbers_for(self.spec, self.numbers, self.player_counts)
        place = place_in(own, "replaces")
        numbers.replaced = replacing.switched(place, self.replaces, package, [original.seating])
        return numbers

    def start(self, players: int | Sequence[str], edition: Any) -> S:
        return self.first_state(self.seating(players, edition.numbers), edition)

    def _is_usual(self, position: Position) -> bool:
        """Whether the shipped game's own question is being asked, with its own options."""
        if not (self.replaces and position.agenda):
            return True
        kind: Any = type(position.agenda[0])
        return kind.__module__.startswith("mermaid_rules.") and kind.options not in self.replaces

    # Words and pictures.

    def check_readable(self, text: Any, edition: Any) -> None:
        try:
            self.parts.parse_action(text, edition)
        except BadInput:
            with suppress(BadInput):
                return super().check_readable(text, edition)
            raise

    def parse_action(self, state: S, text: str) -> Action:
        if not self._is_usual(state) and isinstance(text, str):
            for action in state.legal_actions():
                names = (str(action), self.action_text(action, state.edition).zh)  # type: ignore[attr-defined]
                if notation.words(text) in map(notation.words, names):
                    return action
        position: Any = state
        with suppress(BadInput):
            return self.parts.parse_action(text, position.edition)
        self.check_readable(text, position.edition)
        return super().parse_action(state, text)

    def action_text(self, action: Action, edition: Any = None) -> Text:
        if is_authored(type(action)):
            return super().action_text(action, edition)
        return self.parts.action_text(action, edition)

    def refusal(self, state: S, action: object) -> IllegalAction:
        return (self.parts.refusal if self._is_usual(state) else super().refusal)(state, action)

    def question(self, view: Any) -> Text:
        return (self.parts.question if self._is_usual(view) else super().question)(view)

    def label(self, view: Any, action: Any) -> Text:
        return (self.parts.label if self._is_usual(view) else super().label)(view, action)

    def narrate(self, event: Event) -> Words:
        return self._narrate(event, self.standard())

    def sentence(self, event: Event, edition: Any = None) -> Text:
        if type(self).narrate is not ShippedGame.narrate:
            own = super().sentence(event)
            if own != self._narrate(event, self.standard()):
                return own
        return self._narrate(event, edition or self.standard())

    def _narrate(self, event: Event, edition: Any) -> Text:
        if isinstance(event, TieBreak):
            from mermaid_rules.define import tie_break

            return tie_break.narrate(event, edition.numbers)
        is_known = (type(event), event.rule) in self.parts.sentences
        if is_known or event.rule in edition.numbers.new_rules:
            return self.parts.narrate(event, edition)
        return as_text(super().narrate(event))

    def draw(self, position: Any, language: Language) -> str:
        return self.parts.draw(position, language)

    def svg(self, position: Any, language: Language) -> str:
        return self.parts.svg(position, language)

    def placeholders(self, edition: Any) -> dict[str, object]:
        return super().placeholders(edition) | self.parts.placeholders(edition)

    # Play.

    def guess(self, view: Any, rng: Random) -> S:
        state: S = view.sample(rng)
        return state

    def bot(self, view: Any, rng: Random) -> Action:
        return (self.parts.bot if self._is_usual(view) else super().bot)(view, rng)

    def steer(self, state: S, rng: Random) -> Action:
        return (self.parts.steer if self._is_usual(state) else super().steer)(state, rng)

    def random_house(self, rng: Random) -> dict[str, Any]:
        return self.parts.random_house(rng) | super().random_house(rng)

    @cached_property
    def all_invariants(self) -> tuple[Invariant[...], ...]:
        """`agenda_fits` lists the agendas of the book's rules, so it goes if any is replaced."""
        kept = (each for each in self.parts.invariants if each not in self.waives)
        kept = (each for each in kept if not (self.replaces and each.name == "agenda_fits"))
        return (*kept, *self.invariants)

    # Records. A game that replaces a rule takes the default form too, which can say anything.

    def read_record(self, document: Node, override: Callable[[Any], Any] | None = None) -> Any:
        if self.replaces and isinstance(document.value, dict) and not document.get("setup"):
            return super().read_record(document, override)
        return self.parts.read_record(self, document, override)

    def referee_record(self, record: Any) -> Replay[S]:
        if isinstance(record, records.Record):
            return super().referee_record(record)
        if not self.replaces:
            return self.parts.referee_record(record)
        with suppress(*_LOST):  # That referee could pass over a question, so the engine checks it.
            replay = self.parts.referee_record(record)
            state = replay.start
            for action in () if replay.faults else replay.actions:
                state = state.apply(action)
            if replay.faults or state == replay.scenes[-1].state:
                return replay
        raise BadInput(_DOES_NOT_FIT.format(game=self.original.name))

    def write_record(self, start: S, actions: Sequence[Action], language: Language = "en") -> str:
        if self._fits_record(start, actions):
            return self.parts.write_record(start, actions, language)
        return super().write_record(start, actions, language)

    def record_cells(self, start: S, actions: Sequence[Action]) -> Cells:
        if self._fits_record(start, actions):
            return self.parts.record_cells(start, actions)
        return super().record_cells(start, actions)

    def _fits_record(self, start: S, actions: Sequence[Action]) -> bool:
        """Whether a record in the shipped game's form can say all of this game."""
        if not self.replaces:
            return True
        with suppress(*_LOST):
            text = self.parts.write_record(start, actions, "en")
            replay = self.referee_record(self.read_record(parse_toml(text, "record")))
            return not replay.faults and replay.actions == tuple(actions)
        return False

    def summary(self, state: S) -> dict[str, Any]:
        return self.parts.summary(state)
