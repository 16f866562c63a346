"""A game's definition: what its author says of it, and the default for all else.

Every tool reaches every game through this class. Only the members in `PUBLIC` are promised to
authors; the others are for the tools, and for the games that ship.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, TypeVar, cast

from attrs import asdict

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Rulings, Terms
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event, ignore
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import Invariant, odds_sum_to_one, someone_can_act_or_is_stuck
from mermaid_rules.core.numbers import Numbers, whole
from mermaid_rules.core.rulebook import RuleText, extended, fill, readings, reworded
from mermaid_rules.core.spec import Rule, Spec
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import COMMA, Language, Text, as_text
from mermaid_rules.core.ties import tie_break_of, tie_break_words
from mermaid_rules.core.wording import span
from mermaid_rules.define import bot, narration, notation, picture, records, source, stepping, trial
from mermaid_rules.define.mistakes import refuse
from mermaid_rules.define.options import Words
from mermaid_rules.define.spec import WrittenSpec, declared, numbers_for
from mermaid_rules.define.state import Outcome, Played
from mermaid_rules.formats.house import House, load_house
from mermaid_rules.formats.records import Cells, Replay

if TYPE_CHECKING:
    from mermaid_rules.adapters.encoding.base import Encoding
    from mermaid_rules.adapters.site_parts import SiteParts
    from mermaid_rules.formats.wire import Wire
    from mermaid_rules.language.criteria import Criterion
    from mermaid_rules.language.vocabulary import Vocabulary
    from mermaid_rules.verify.backend import Backend
    from mermaid_rules.workbench.editor import EditorTools
    from mermaid_rules.workbench.explaining.teller import Teller
    from mermaid_rules.workbench.publish.parts import PublishParts
    from mermaid_rules.workbench.readings.survey import Methods

S = TypeVar("S", bound=State)

PUBLIC: Final = (
    *("name", "title", "players", "setup", "rulings", "numbers", "rules", "closing"),
    *("round_name", "names", "invariants", "guess", "bot", "narrate", "draw", "svg"),
    *("chinese", "replaces", "waives"),
)
_UNITS: Final = {"round": "轮", "turn": "回合", "step": "步", "trick": "墩"}
_TIES: Final = Text(
    "A tie for the win is decided by: {tie_break}. Players who are still tied share the win.",
    "并列领先时，这样分出胜负：{tie_break}。仍然并列则共同获胜。",
)
_UNTOLD: Final = Text(
    "`narrate` returned nothing for a {kind}; end it with `return super().narrate(event)`",
    "`narrate` 对 {kind} 没有返回文字；请在末尾加上 `return super().narrate(event)`",
)


class Definition(Generic[S]):
    """A game whose states are `S`. Derive one class from this, with a `name` and a `setup`."""

    name: ClassVar[str]
    """What files and `new_game` call the game: lower-case letters, digits and hyphens."""
    title: ClassVar[Words] = ""
    """What people call it."""
    players: ClassVar[int | Iterable[int]] = 2
    """How many may play: one count, or several."""
    rulings: ClassVar[type[Rulings]] = Rulings
    """A class with a `ruling` field for each ambiguity."""
    numbers: ClassVar[type[Numbers]] = Numbers
    """A class with a `number` field for each number that a house rule may change."""
    rules: Mapping[str, Words | tuple[Words, Words]] = {}
    """Rules' texts by id, in order, each alone or after its title. `{goal}` stands for a number.
    A rule that is left out takes the docstring of its question, or of its tagged function."""
    closing: ClassVar[tuple[type[Event], ...]] = (Played,)
    """The events that end a round. Claims are read after each step that tells one, and after the
    last step of a game. By default they are read after every step."""
    round_name: ClassVar[Words] = ""
    """What a round is called, such as "turn"."""
    names: ClassVar[Sequence[Callable[..., object]]] = ()
    """More names for claims. Each is a function of the state, or for a name such as `p.cards`, of
    the state and a seat. It is annotated to return an `int`, a `bool` or a `Literal`."""
    invariants: ClassVar[Sequence[Invariant[...]]] = ()
    """Facts about every state; or, with four parameters, about every step."""
    chinese: ClassVar[Mapping[str, str]] = {}
    """A Chinese name for any of its ids: the game's, a word of a move, a ruling, an option, a
    number, a rule, a field or a name in claims. Each is printed under `--lang zh`, and read
    wherever its id is. Options of the same id are told apart as `ruling.option`."""
    replaces: Mapping[Callable[..., Any], Callable[..., Any]] = {}
    """In a game derived from a shipped one: functions of its rules, each with the one that is
    called instead. That takes the usual function, and then the same arguments."""
    waives: ClassVar[Sequence[Invariant[...]]] = ()
    """In such a game: the shipped game's invariants that no longer hold."""

    def setup(self, players: int, edition: Any) -> Outcome[S]:
        """The state before anything is dealt, and the first tasks."""
        raise NotImplementedError

    def guess(self, view: Any, rng: Random) -> S | None:
        """A state that a view may be of, with its secrets filled in at random; or `None`.

        In a game with secrets, give this if the default bot is to do better than random play.
        """
        return cast(S | None, bot.plain_guess(view))

    def bot(self, view: Any, rng: Random) -> Action:
        """One of a view's legal actions. By default, that which does best in random playouts."""
        return bot.choose(view, self.guess, rng)

    def narrate(self, event: Event) -> Words:
        """An event as a sentence. By default, its `__str__` or else its rule and its fields."""
        return narration.narrate(event, self.spec)

    def draw(self, position: Any, language: Language) -> str:
        """What lies open in a state or a view, as plain text. By default, its fields."""
        return picture.draw(position, language)

    def svg(self, position: Any, language: Language) -> str:
        """The same as an SVG picture."""
        return picture.svg(position, self.spec.book.title[language], language)

    # What the definition comes to.

    def __reduce__(self) -> tuple[Any, ...]:
        return definition_of, (self.name,)

    @cached_property
    def is_shipped(self) -> bool:
        """Whether it comes with the package, and so has folders in `specs/` and `proofs/`."""
        return not self.modules

    @cached_property
    def modules(self) -> list[ModuleType]:
        """The modules that its author wrote; none for a shipped game."""
        return source.modules_of(type(self))

    @property
    def package(self) -> str:
        """The package that holds its code."""
        return type(self).__module__.rpartition(".")[0]

    @property
    def folder(self) -> Path:
        """The folder that holds its code, and an author's `claims.toml`."""
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def spec(self) -> Spec:
        """Its rules' texts and its rulings."""
        shipped: Spec | None = getattr(self.numbers, "spec", None)
        return shipped if shipped and self.is_shipped else WrittenSpec(self, shipped)

    @cached_property
    def player_counts(self) -> tuple[int, ...]:
        """`players`, as a tuple."""
        given = self.players
        return (given,) if isinstance(given, int) else tuple(sorted(set(given)))

    @cached_property
    def numbers_class(self) -> type[Numbers]:
        """The class of its editions' numbers."""
        if self.is_shipped:
            return self.numbers
        return numbers_for(self.spec, self.numbers, self.player_counts)

    @cached_property
    def state_class(self) -> type[S]:
        """The class of its states."""
        return type(self.start(self.counts(self.standard())[0], self.standard()))

    @cached_property
    def fields_by_seat(self) -> frozenset[str]:
        """The fields of its state that have an entry for each seat, to judge by a few games."""
        return frozenset(trial.fields_by_seat(self))

    @cached_property
    def unit(self) -> Text:
        """What a round is called."""
        name = self.round_name or ("step" if Played in self.closing else "round")
        return name if isinstance(name, Text) else Text(name, _UNITS.get(name, name))

    def scene_name(self, number: int) -> Text:
        """What one round of a record is called. The set-up is number 0."""
        if not number:
            return Text("Set-up", "布置")
        return Text(f"{self.unit.en.capitalize()} {number}", f"第 {number} {self.unit.zh}")

    # Editions.

    edition_class: ClassVar[type[Edition[Any, Any]]] = Edition

    def standard(self) -> Any:
        """The edition with the usual numbers, the default rulings and no variant."""
        return self._standard

    @cached_property
    def _standard(self) -> Edition[Any, Any]:
        numbers = self.numbers_class.standard()
        return self.edition_class(self.rulings.default(self.spec), (), numbers)

    def house(self, path: str | os.PathLike[str], base: Any = None) -> House[Any]:
        """A house-rule file, read on top of `base` or of the standard edition."""
        return load_house(path, base or self.standard())

    def edition(self, terms: Terms, base: Any = None) -> Any:
        """`base`, or the standard edition, under the house rules and then the other terms."""
        rulings = terms.chosen(self.spec) if terms.answers else terms.rulings
        if isinstance(terms.house, str | os.PathLike):
            return self.house(terms.house, base).edition.changed(rulings, terms.variants)
        return (base or self.standard()).changed(rulings, terms.variants, terms.house)

    def stated_edition(self, top: Mapping[str, Node], override: Callable[[Any], Any] | None) -> Any:
        """The edition that the head of a record states, or what `override` makes of that."""
        edition = self.standard().changed(top.get("rulings"), top.get("variants"), top.get("house"))
        return override(edition) if override else edition

    def counts(self, edition: Any) -> tuple[int, ...]:
        """The player counts that an edition allows."""
        return tuple(edition.numbers.players)

    def random_house(self, rng: Random) -> dict[str, Any]:
        """A valid `[house]` table. No number is far above its default, lest a game be long."""
        house = {}
        for key, each in declared(self.numbers):
            if isinstance(self.numbers_class.reader(key), whole):
                house[key] = rng.randint(each.least, min(each.most, abs(each.default) + 2))
        return house

    def rulebook(
        self, edition: Any, wording: Mapping[str, Text] | None = None
    ) -> dict[str, RuleText]:
        """Every rule by id, in order, as it reads under an edition or in a user's `wording`."""
        figures, own = self.placeholders(edition), wording or {}
        ours = readings(self.spec, figures, edition.rulings.as_dict(), edition.variants)
        return {
            name: reworded(reading, own[name]) if name in own else reading
            for name, reading in extended(ours, self.new_rules(edition, ours)).items()
        }

    def new_rules(self, edition: Any, rules: Mapping[str, RuleText]) -> Iterable[RuleText]:
        """What an edition adds to the game's own `rules`: a tie-break, if none of them tells it."""
        if tie_break_of(edition.numbers) and all(
            "tie_break" not in r.numbers for r in rules.values()
        ):
            name = "end.tie_break" if "end.winner" in rules else "end.winner"
            chapter = list(rules.values())[-1].rule.chapter
            rule = Rule(name, Text("Ties", "平局"), _TIES, "stated", "", (), (), True, chapter)
            yield RuleText(rule, fill(_TIES, self.placeholders(edition)), (), True)

    def rule_of(self, rule: str, edition: Any) -> Rule:
        """A rule by its id: one of the game's, or one that an edition adds."""
        return self.spec.rules.get(rule) or self.rulebook(edition)[rule].rule

    def placeholders(self, edition: Any) -> dict[str, object]:
        """What each placeholder in the sentence of a rule, or of a claim, stands for."""
        numbers = asdict(edition.numbers, recurse=False)
        figures = {k: COMMA.join(v) if isinstance(v, tuple) else v for k, v in numbers.items()}
        if isinstance(numbers.get("tie_break"), tuple):  # An author may have a number of that name.
            steps = tie_break_words(edition.numbers) or numbers["tie_break"]
            figures["tie_break"] = Text("; then ", "；其次").join(steps) if steps else ""
        return figures | {"players": span(edition.numbers.players)}

    @cached_property
    def claim_vocabulary(self) -> "Vocabulary":
        """The names that its claims, and so its tie-breaks, may use."""
        from mermaid_rules.define.vocabulary import vocabulary_of

        return vocabulary_of(self)

    def vocabulary_under(self, numbers: Any) -> "Vocabulary":
        """The same, with the names of the cards that an edition adds."""
        return self.claim_vocabulary

    def parse_tie_break(self, entry: str, numbers: Any) -> "Criterion":
        """What an entry of `tie_break` means. Raises `BadInput` if it cannot break a tie."""
        from mermaid_rules.define import tie_break

        return tie_break.parse(self, entry, numbers)

    # Play.

    character_kind: ClassVar[str | None] = None
    """The kind of thing, in `names.toml`, as which each seat plays, if there is one."""

    def start(self, players: int | Sequence[str], edition: Any) -> S:
        """A game before its first step. `players` is a user's input, and is checked."""
        count = self.seating(players, edition.numbers)
        state, tasks = stepping.outcome(self.setup, count, edition, kind=State)
        return cast(S, stepping.work_through(state, tasks, ignore))

    @staticmethod
    def seating(players: Any, numbers: Any) -> Any:
        """A user's `players`, checked: by default, a count."""
        node = players if isinstance(players, Node) else Node(players, path=("players",))
        return numbers.seating(node.integer(0, 999), node)

    def seated(self, state: S) -> Any:
        """The `players` with which a game was started."""
        return len(state.scores())

    def check_readable(self, text: object, edition: Any) -> None:
        """Raise `BadInput` unless some text could name one of its actions, legal or not."""
        notation.check_readable(text, self)

    def parse_action(self, state: S, text: str) -> Action:
        """The action that some text names. It may raise `IllegalAction` for an illegal one."""
        return notation.parse_action(state, text, self)

    def action_text(self, action: Action, edition: Any = None) -> Text:
        """An action as `parse_action` reads it, in each language."""
        return notation.action_text(action, self.spec)

    def refusal(self, state: S, action: object) -> IllegalAction:
        """The error for an action that is not legal. It cites a rule."""
        return notation.refusal(state, action, self.spec)

    def steer(self, state: S, rng: Random) -> Action:
        """A random legal action. A game may weight it, so that rare rules come up often."""
        return rng.choices(state.legal_actions())[0]

    def question(self, view: Any) -> Text:
        """What `play` asks of the person whose view this is."""
        return Text("{duty}:", "{duty}：").format(duty=notation.duty(view))

    def label(self, view: Any, action: Any) -> Text:
        """One of that person's options."""
        return self.action_text(action, getattr(view, "edition", None))

    def sentence(self, event: Event, edition: Any = None) -> Text:
        """What `narrate` gives, in both languages. An edition may have names of its own."""
        if (words := self.narrate(event)) is None:
            refuse(self.narrate, _UNTOLD.format(kind=type(event).__name__))
        return as_text(words)

    def is_told(self, event: Event) -> bool:
        """Whether the story of a game has this event."""
        return narration.is_worth_telling(event, self.closing)

    @cached_property
    def all_invariants(self) -> tuple[Invariant[...], ...]:
        """Its own invariants, and those that any game has."""
        return (*self.invariants, someone_can_act_or_is_stuck, odds_sum_to_one)

    @cached_property
    def state_invariants(self) -> tuple[Invariant[...], ...]:
        """Every invariant of a state."""
        return tuple(each for each in self.all_invariants if not each.is_of_steps)

    @cached_property
    def step_invariants(self) -> tuple[Invariant[...], ...]:
        """Every invariant of a step."""
        return tuple(each for each in self.all_invariants if each.is_of_steps)

    def check_state(self, state: S) -> None:
        """Raise `BrokenInvariant` unless every invariant holds of the state."""
        for check in self.state_invariants:
            check(state)

    def check_step(self, before: S, action: Action, after: S, events: Sequence[Event]) -> None:
        """Raise `BrokenInvariant` unless every invariant holds of the step."""
        for check in self.step_invariants:
            check(before, action, after, events)

    # Files.

    def referee(self, document: Node, terms: Terms) -> Replay[S]:
        """Read a record and play it through. Raises `BadInput` if it is unreadable."""
        return self.referee_record(self.read_record(document, lambda own: self.edition(terms, own)))

    def read_record(self, document: Node, override: Callable[[Any], Any] | None = None) -> Any:
        """What a record says, with its `edition`, or what `override` makes of that."""
        return records.read_record(self, document, override)

    def referee_record(self, record: Any) -> Replay[S]:
        """Play through what `read_record` gave."""
        return records.referee_record(self, record)

    def write_record(self, start: S, actions: Sequence[Action], language: Language = "en") -> str:
        """A legal game as a record."""
        return records.write_record(self, start, actions, language)

    def record_cells(self, start: S, actions: Sequence[Action]) -> Cells:
        """What that record says of the set-up and of each round, in each language."""
        return records.record_cells(self, start, actions)

    def summary(self, state: S) -> dict[str, Any]:
        """What `replay --json` says of a legal record that ends in this state."""
        return records.summary(state)

    @cached_property
    def wire(self) -> "Wire":
        """Its JSON form."""
        from mermaid_rules.define.wire import default_wire

        return default_wire(self)

    # Parts for the tools above this layer. `None` leaves each to that tool's default.

    def backend(self) -> "Backend | None":
        """How claims are decided."""
        return None

    def reading_methods(self) -> "Methods | None":
        """How questions about many readings at once are answered."""
        return None

    def encoding_class(self) -> "type[Encoding[Any, Any]] | None":
        """How its actions and views become numbers."""
        return None

    def editor_tools(self) -> "EditorTools | None":
        """What `repair`, `report`, `odds` and `solve` can do for this game alone."""
        return None

    def teller(self) -> "Teller | None":
        """How its witnesses are told."""
        return None

    def site_parts(self) -> "SiteParts | None":
        """What the site shows of this game alone."""
        return None

    def publish_parts(self) -> "PublishParts | None":
        """What `publish` prints of this game alone."""
        return None
