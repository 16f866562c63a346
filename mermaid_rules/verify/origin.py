"""The record from which a question is asked."""

import os
from collections.abc import Iterable
from typing import Any, Final

from attrs import field, frozen

from mermaid_rules.core.choices import game_name, option_name, rule_name, setting, variant_name
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.game import Game

_ILLEGAL: Final = Text(
    "{fault} (rule {rule}). Only a legal record can be continued; replay lists its faults",
    "{fault}（规则 {rule}）。只有合法的记录才能续下；可用 mermaid-rules replay 列出违规之处",
)
_NOT_WHOLE: Final = Text(
    "start: the game must begin at a state from new_game, since claims see its past",
    "起点：对局须从 new_game 给出的状态开始，因为断言要看此前的经过",
)
_FIXED: Final = Text(
    "{name}: the record fixes the game, its players and its rules: {why}",
    "{name}：记录已确定游戏、人数和规则：{why}",
)
_OTHER_GAME: Final = Text("it is of {ours}, not {theirs}", "它是 {ours} 的记录，不是 {theirs}")
_OTHER_COUNT: Final = Text("it seats {ours}, not {theirs}", "它是 {ours} 人局，不是 {theirs} 人")
_OTHER_RULING: Final = Text("it has {ours}, not {theirs}", "它采用 {ours}，不是 {theirs}")
_OTHER_VARIANT: Final = Text("it lacks the variant {name}", "它没有采用变体 {name}")
_OTHER_NUMBERS: Final = Text("it has other numbers for {keys}", "它的 {keys} 数值不同")


@frozen(unsafe_hash=False)
class Origin:
    """A game so far. A question from it ranges over the games that continue it."""

    game: Game[Any]
    name: str = field(eq=False)
    """What the user called its file."""

    def __hash__(self) -> int:
        """An author's states and actions need not be hashable."""
        return hash((self.edition, self.players, len(self.game.actions)))

    @property
    def players(self) -> int:
        return len(self.game.start.scores())

    @property
    def edition(self) -> Edition[Any, Any]:
        return self.game.start.edition  # type: ignore[no-any-return]

    def is_continued_by(self, game: Game[Any]) -> bool:
        """Whether a game begins with all of this one."""
        played = self.game.actions
        return game.start == self.game.start and game.actions[: len(played)] == played

    def disagreement(
        self, terms: Terms, players: Iterable[int] = (), game: str | None = None
    ) -> Text | None:
        """How the record differs from what is asked for, if it does."""
        rules, ours = definition_of(self.game.start.game), self.edition
        spec = rules.spec
        if game is not None and (other := definition_of(game).name) != rules.name:
            return _OTHER_GAME.format(
                ours=game_name(spec), theirs=game_name(definition_of(other).spec)
            )
        theirs: Edition[Any, Any] = rules.edition(terms, ours)
        counts = [count for count in players if count != self.players]
        said = [_OTHER_COUNT.format(ours=self.players, theirs=COMMA.join(counts))] if counts else []
        asked = theirs.rulings.as_dict()
        said += [
            _OTHER_RULING.format(
                ours=setting(spec, name, option), theirs=option_name(spec, name, asked[name])
            )
            for name, option in ours.rulings.as_dict().items()
            if asked[name] != option
        ]
        lacking = (variant_name(spec, v) for v in theirs.variants if v not in ours.variants)
        said += [_OTHER_VARIANT.format(name=variant) for variant in lacking]
        numbers = theirs.numbers.as_table()
        if keys := [key for key, own in ours.numbers.as_table().items() if numbers[key] != own]:
            said.append(
                _OTHER_NUMBERS.format(keys=COMMA.join(spec.term("number", k) for k in keys))
            )
        return SEMICOLON.join(said) if said else None

    def require(self, terms: Terms, players: Iterable[int] = (), game: str | None = None) -> None:
        """Raise `BadInput` if there is a `disagreement`."""
        if why := self.disagreement(terms, players, game):
            raise BadInput(_FIXED.format(name=self.name, why=why))


def as_origin(game: Game[Any]) -> Origin:
    """A game that was played in Python. It must have begun at a state from `new_game`."""
    rules, start = definition_of(game.start.game), game.start
    if start != rules.start(rules.seated(start), start.edition):
        raise BadInput(_NOT_WHOLE)
    return Origin(game, "start")


def load_origin(path: str | os.PathLike[str], name: str | None = None) -> Origin:
    """The game in a record, which may be a set-up alone. An illegal one raises `BadInput`."""
    try:
        return Origin(Game.load(path), name or os.fspath(path))
    except IllegalAction as error:
        rule = rule_name(definition_for(load_toml(path)).spec, error.rule)
        raise BadInput(_ILLEGAL.format(fault=error.reason, rule=rule)) from None
