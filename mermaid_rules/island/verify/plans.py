"""What Mermaid Island supplies to the search for plans and counter-plans."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from attrs import fields_dict

from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.state import Action, Seat, letter
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.island.actions import Draw, Flip, Roll
from mermaid_rules.island.notation import action_text
from mermaid_rules.island.state import Position, State
from mermaid_rules.island.verify.cues import cues
from mermaid_rules.verify.best_play.plans.plan import Cue
from mermaid_rules.verify.best_play.plans.support import Support
from mermaid_rules.verify.derive.unrolling import Engine

_PLAYS: Final = Text("{seat} is {character}", "{seat} 是{character}")
_TREASURE: Final = Text("Treasure, by column: {cards}", "各列的宝物：{cards}")
_MONSTERS: Final = Text("Monsters: {monsters}", "海怪：{monsters}")
_AT: Final = Text("{monster} at {column}-{row}", "{column}-{row} 的{monster}")
_FIRST_TIDE: Final = Text("The first tide is {tide}", "第一张潮汐卡是{tide}")
_FLIP: Final = Text("flip {tide}", "翻出{tide}")
_DRAW: Final = Text("refill {n}", "补上 {n}")
_ROLL: Final = Text("roll {n}", "掷出 {n}")


class IslandSupport(Support):
    can_prove = True

    def __init__(self, engine: Engine, names: Glossary) -> None:
        self.engine, self._name = engine, names.name

    def cues(self, states: Sequence[State], seat: Seat) -> Iterable[Cue]:
        return cues(states[0], seat)

    def secrets(self) -> Mapping[str, bool]:
        return dict.fromkeys(fields_dict(State).keys() - fields_dict(Position).keys(), False)

    def hides(self, state: State, seat: Seat) -> bool:
        return any(card and owner != seat for owner, card in enumerate(state.committed))

    def label(self, action: Action) -> Text:
        match action:
            case Flip(tide):
                return _FLIP.format(tide=self._name("tide", tide))
            case Draw(value):
                return _DRAW.format(n=value)
            case Roll(pips):
                return _ROLL.format(n=pips)
        return action_text(action)

    def opening(self, state: State) -> Sequence[Text]:
        if state.round != 1 or state.tide is None:
            return ()
        cast = [
            _PLAYS.format(seat=letter(seat), character=self._name("character", player.character))
            for seat, player in enumerate(state.players)
        ]
        cards = [
            " ".join("+".join(map(str, cell.treasure)) or "-" for cell in cells)
            for cells in state.board
        ]
        monsters = [
            _AT.format(monster=self._name("monster", cell.monster), column=column, row=row)
            for column, cells in enumerate(state.board, 1)
            for row, cell in enumerate(cells, 1)
            if cell.monster
        ]
        return [
            COMMA.join(cast),
            _TREASURE.format(cards=SEMICOLON.join(cards)),
            *([_MONSTERS.format(monsters=COMMA.join(monsters))] if monsters else []),
            _FIRST_TIDE.format(tide=self._name("tide", state.tide)),
        ]
