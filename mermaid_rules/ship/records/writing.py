"""Writes a game as a record, and sums up where it stands."""

from collections.abc import Iterator, Sequence
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action, letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.formats.records import Cells, Section, cells_of, format_sections
from mermaid_rules.ship.actions import Cheese, Deal, Move, Roll, Sink
from mermaid_rules.ship.events import TurnEnded
from mermaid_rules.ship.notation import face_text, use_text
from mermaid_rules.ship.pieces import SPEC, Die, Face
from mermaid_rules.ship.rules import setup
from mermaid_rules.ship.state import State

_NOT_DEALT = Text(
    "a record needs the whole set-up: the game must start at a state from new_game, "
    "and go on until every mission is dealt",
    "记录须包含完整的布置：游戏须从 new_game 给出的状态开始，并发完所有任务",
)


def write_record(start: State, played: Sequence[Action], language: Language = "en") -> str:
    """A legal game's finished turns, as the text of a record."""
    missions = _missions(start, played, language)
    key = SPEC.term("key", "missions")[language]
    if language == "en":
        dealt: dict[str, object] = {f"{key}.{seat}": rats for seat, rats in missions.items()}
    else:
        dealt = {key: missions}
    body = [("[setup]", dealt), *_turns(start, played, language)]
    return format_sections(start.edition, start.players, body, language)


def record_cells(start: State, played: Sequence[Action]) -> Cells:
    """The same, as cells for a table."""

    def body(language: Language) -> list[Section]:
        dealt = {SPEC.term("key", "missions")[language]: _missions(start, played, language)}
        return [("[setup]", dealt), *_turns(start, played, language)]

    return cells_of(body("en"), body("zh"))


def _missions(start: State, played: Sequence[Action], language: Language) -> dict[str, list[str]]:
    missions = [action.mission for action in played if isinstance(action, Deal)]
    if start != setup.start(start.players, start.edition) or len(missions) < start.players:
        raise BadInput(_NOT_DEALT)
    names = start.edition.numbers.glossary
    return {
        letter(seat): [names.name("colour", rat)[language] for rat in mission]
        for seat, mission in enumerate(missions)
    }


def _turns(state: State, played: Sequence[Action], language: Language) -> Iterator[Section]:
    names = state.edition.numbers.glossary
    keys = {key: SPEC.name("key", key)[language] for key in SPEC.ids("key")}
    entries: dict[str, object] = {}
    faces: dict[Die, Face] = {}
    for action in played:
        match action:
            case Sink(floors):
                entries[keys["sink"]] = floors
            case Roll(die, face):
                faces[die] = face
            case Move(die, rat):
                entries[letter(state.turn)] = use_text(die, faces.pop(die), rat, names)[language]
            case Cheese(value):
                entries[keys["cheese"]] = value
        state, events = state.step(action)
        no_rat = state.is_stuck and bool(state.rolled)  # That turn never ends, but it is the last.
        if no_rat or any(isinstance(event, TurnEnded) for event in events):
            # The referee gives an unnoted die its first face, so such dice need not be invented.
            if no_rat or any(
                face != state.edition.rolls[die][0].face for die, face in faces.items()
            ):
                entries[keys["roll"]] = {
                    names.name("colour", die)[language]: face_text(face)[language]
                    for die, face in faces.items()
                }
            yield "[[turn]]", entries
            entries, faces = {}, {}


def summary(state: State) -> dict[str, Any]:
    """What `replay --json` says of a legal record that ends in this state."""
    holdings = zip(state.missions, state.cheese, state.scores(), strict=True)
    return {
        "finished": state.is_over,
        "stuck": state.is_stuck,
        "winners": [letter(seat) for seat in state.winners()],
        "water": state.water,
        "rats": dict(state.rats),
        "deck": list(state.deck),
        "rescued": list(state.rescued),
        "drowned": list(state.drowned),
        "players": [
            {"seat": letter(seat), "mission": list(mission), "cheese": list(cheese), "score": score}
            for seat, (mission, cheese, score) in enumerate(holdings)
        ],
        "stand_ins": list(state.edition.stand_ins),
    }
