"""`solve` for any game: the exact worth of each move."""

import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Final, NamedTuple, NoReturn, get_args

from mermaid_rules.cli.figures import show_terms
from mermaid_rules.cli.output import Printer, emit, progress
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import word_spellings, word_text
from mermaid_rules.core.names import fold
from mermaid_rules.core.state import Action, Seat, State, letter
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.game import Game
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import TRUTH
from mermaid_rules.verify.backend import DEFAULT_MEMORY, MOST_MEMORY, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play import words
from mermaid_rules.verify.best_play.analysis import Problem, Value
from mermaid_rules.verify.best_play.arena import Opposition
from mermaid_rules.verify.best_play.draws import Unlistable
from mermaid_rules.verify.best_play.limits import STEPS
from mermaid_rules.verify.best_play.moves import Advice, TooEarly, Unsolved, advise, usual_limit
from mermaid_rules.verify.best_play.outset import TooManySecrets
from mermaid_rules.verify.claims import Others
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.naming import read_policy
from mermaid_rules.verify.wording import figure
from mermaid_rules.workbench.simulate import edition_json

SCORE, _WINS = "score", "p.wins"
_WINNING: Final = Text(_WINS, "获胜")
_LONGEST_WAIT: Final = 200
_LONGEST_FRACTION: Final = 24

OVER: Final = Text("The game is over.", "对局已结束。")
_NO_PICK: Final = Text("{seat} has no pick left that matters.", "{seat} 已没有会影响结果的选择。")
_NOT_YET: Final = Text(
    "it is not yet {seat}'s pick. Give a later record, or the steps up to it: "
    'say, --then "{steps}"',
    '还没轮到 {seat} 选择。请给出更靠后的记录，或此前的步骤，如 --then "{steps}"',
)
_NO_STEP: Final = Text("expected a step", "应写出一个步骤")
_TOO_LARGE: Final = {
    "budget": Text(
        "an exact answer needs more than {limit} positions; --limit allows more",
        "精确求解需要的局面超过 {limit} 个；可用 --limit 提高上限",
    ),
    "memory": Text(
        "an exact answer needs more than {memory} MB; --memory allows more",
        "精确求解需要的内存超过 {memory} MB；可用 --memory 增加",
    ),
    None: Text(
        "an expected score has no bounds here, since play can go round in circles and a score "
        "can be below zero",
        "对局可能循环且得分可能为负，无法确定期望得分的范围",
    ),
}
_OFFER: Final = Text(
    "{why}. For an estimate from trial games, use --effort 2000",
    "{why}。如需根据试玩得到的估计值，请用 --effort 2000",
)
_INSTEAD: Final = Text(
    "The chance of winning turns on what {seat} cannot see, so moves are ranked by score instead.",
    "获胜概率取决于 {seat} 看不到的信息，因此改按得分排列。",
)
_FOR_SCORE: Final = Text(
    "{seat}'s best expected final score ({label}).", "{seat} 的最优期望终局得分（{label}）。"
)
_FOR_CHANCE: Final = Text(
    "{seat}'s best chance of {aim} ({label}).", "{seat} 达成“{aim}”的最大把握（{label}）。"
)
_LABELS: Final = {
    "exact": Text("exact", "精确值"),
    "bounded": Text("with a guaranteed error", "误差范围有保证"),
}
_OTHERS: Final = {
    "hostile": Text(
        "The others see all that is hidden, {seat}'s plan too, and play only against {seat}.",
        "其他玩家看得到所有隐藏信息和 {seat} 的打算，且只求阻止 {seat}。",
    ),
    "helpful": Text("The others do all they can to help.", "其他玩家全力相助。"),
}
_BY_POLICY: Final = Text("The others play by {name}.", "其他玩家按策略“{name}”行动。")
_TOOK: Final = Text(
    "{n} positions, in {s} s of processor time.", "共 {n} 个局面，处理器用时 {s} 秒。"
)
_SOLVED: Final = Text(
    "Moves solved (--effort gives a quick estimate)", "已求解的行动（--effort 可快速估计）"
)
MOVE: Final = Text("Move, best first", "行动（最佳在前）")
_EXPECTED, _CHANCE = Text("Expected score", "期望得分"), Text("Chance", "把握")


class Asked(NamedTuple):
    """What the command was given, under the names of its flags. `None` is not given."""

    seat: str | None
    aim: str | None
    others: str | None
    limit: int | None
    memory: int | None


def continued(game: Game[Any], flag: str, steps: str) -> Game[Any]:
    """A game after more steps, with commas between them."""
    for step in steps.replace("，", ",").split(","):
        node = Node(step, flag)
        if not step.strip():
            node.fail(_NO_STEP)
        try:
            with node.blamed():
                game = game.apply(game.state.parse_action(step.strip()))
        except IllegalAction as error:
            node.fail(error.reason)
    return game


def show_exact(origin: Origin, asked: Asked, lang: Language, json: bool) -> None:
    """Print what each move is worth with best play. Where that is out of reach, refuse."""
    state, began = origin.game.state, time.process_time()
    seat = seat_named(state, asked.seat)
    others, opposition = _opposition(origin, seat, asked.others)
    aim = SCORE if is_score(asked.aim or "") else asked.aim
    aims = [aim] if aim is not None else [SCORE] if origin.players == 1 else [_WINS, SCORE]
    aim, advice = _first_solved(origin, asked, seat, opposition, aims, lang)
    values = [move.value for case in advice.cases for move in case.moves]
    label = "bounded" if any(value.error for value in values) else "exact"
    seconds = round(time.process_time() - began, 2)
    if json:
        head = {"label": label, **edition_json(origin.edition), "seat": letter(seat), "aim": aim}
        tail = {"positions": advice.positions, "seconds": seconds}
        emit(head | {"others": others.en, "cases": _cases_json(advice)} | tail)
        return
    out, who = begin(state, lang), letter(seat)
    if not advice.cases:
        out.say(_NO_PICK.format(seat=who) if state.legal_actions() else OVER)
        return
    if aim != aims[0]:
        out.say(_INSTEAD.format(seat=who), "yellow")
    title = _FOR_SCORE if aim == SCORE else _FOR_CHANCE
    out.say(
        title.format(seat=who, aim=_WINNING if aim == _WINS else aim, label=_LABELS[label]), "bold"
    )
    if origin.players > 1:
        is_policy = isinstance(opposition, tuple)
        out.say((_BY_POLICY if is_policy else _OTHERS[others.en]).format(seat=who, name=others))
    out.say()
    _table(out, advice, writer(state), is_chance=aim != SCORE)
    out.say(_TOOK.format(n=f"{advice.positions:,}", s=f"{seconds:.1f}"), "dim")


def _first_solved(
    origin: Origin,
    asked: Asked,
    seat: Seat,
    opposition: Opposition,
    aims: Sequence[str],
    lang: Language,
) -> tuple[str, Advice]:
    """The first aim that no secret puts out of reach."""
    limit = usual_limit(origin, seat) if asked.limit is None else asked.limit
    limit = Node(limit, "--limit").integer(1, 10**12)
    memory = DEFAULT_MEMORY if asked.memory is None else asked.memory
    memory = Node(memory, "--memory").integer(1, MOST_MEMORY)
    scope = Scope(origin.players, origin.edition, limit / STEPS, memory=memory, origin=origin)
    backend = backend_of(origin.game.start.game)
    vocabulary = backend.vocabularies(origin.edition).play
    for aim in aims:
        with Node(aim, "--aim").blamed():
            target = None if aim == SCORE else parse(aim, vocabulary, TRUTH)
        try:
            with progress(_SOLVED, lang) as tell:
                return aim, advise(Problem(backend, scope, seat, target, opposition), tell)
        except TooEarly:
            not_yet(origin.game.state, seat)
        except Unlistable as error:
            raise BadInput(words.unlistable(error)) from None
        except TooManySecrets:
            why = words.many_secrets(seat)
        except Unsolved as error:
            why = _TOO_LARGE[error.lack].format(limit=f"{limit:,}", memory=memory)
            if not error.has_secrets:
                break
            why = why if error.lack else words.secrets(seat)
    raise BadInput(_OFFER.format(why=why))


def seat_named(state: State, name: str | None) -> Seat:
    """The seat that is named, or else the next to pick."""
    seats = [letter(seat) for seat in range(len(state.scores()))]
    if name is not None:
        return seats.index(Node(name, "--seat").name(Text("seat", "座位"), seats))
    actor = _way_to(state, range(len(seats))).state.actor
    return actor if isinstance(actor, int) else 0


def _way_to(state: State, seats: Sequence[Seat]) -> Game[Any]:
    """One way in which play may go on, until one of these seats picks."""
    game = Game(state)
    while game.state.actor not in seats and (options := game.state.legal_actions()):
        if len(game.actions) == _LONGEST_WAIT:
            break
        game = game.apply(options[0])
    return game


def not_yet(state: Any, seat: Seat) -> NoReturn:
    steps = Text(", ", "，").join(map(writer(state), _way_to(state, [seat]).actions))
    raise BadInput(_NOT_YET.format(seat=letter(seat), steps=steps))


def writer(state: Any) -> Callable[[Action], Text]:
    """What writes a game's actions as `--then` takes them."""
    return partial(definition_of(state.game).action_text, edition=state.edition)


def is_score(aim: str) -> bool:
    """Whether `--aim` asks for the best score."""
    return fold(aim) in (SCORE, "得分")


def attitude(name: str) -> Others | None:
    """What `--others` names, unless that is a policy."""
    return next((each for each in get_args(Others) if fold(name) in word_spellings([each])), None)


def _opposition(origin: Origin, seat: Seat, name: str | None) -> tuple[Text, Opposition]:
    if others := attitude("hostile" if name is None else name):
        return word_text(others), others
    policy = read_policy(Node(name, "--others"), origin.game.start.game)
    return policy.called, tuple(None if each == seat else policy for each in range(origin.players))


def begin(state: Any, lang: Language) -> Printer:
    out = Printer(lang)
    out.verbatim(picture := definition_of(state.game).draw(state, out.language))
    show_terms(out, state.edition, picture)
    out.say()
    return out


def _table(
    out: Printer, advice: Advice, written: Callable[[Action], Text], is_chance: bool
) -> None:
    first, *others = advice.cases
    worth = _CHANCE if is_chance else _EXPECTED
    if not (others or first.seen):
        out.table(
            [MOVE, worth],
            ((written(m.action), _worded(m.value, is_chance)) for m in first.moves),
        )
        return
    out.table(
        [Text("If", "若"), Text("Odds", "概率"), Text("Best move", "最佳行动"), worth],
        (
            (
                COMMA.join(seen),
                odds or "-",
                written(best.action),
                _worded(best.value, is_chance),
            )
            for seen, odds, (best, *_) in advice.cases
        ),
    )


def _worded(value: Value, is_chance: bool) -> str:
    """A fraction that is too long to read is left to `--json`."""
    if is_chance and (value.error or len(str(value.figure)) <= _LONGEST_FRACTION):
        return figure(value.figure, value.error)
    return figure(value.figure, value.error) if value.error else f"{float(value.figure):.4f}"


def _cases_json(advice: Advice) -> list[dict[str, Any]]:
    def worth(value: Value) -> dict[str, Any]:
        if value.error:
            return {"value": value.figure, "error": value.error}
        return {"value": str(Fraction(value.low))}

    return [
        {
            "after": [step.en for step in case.seen],
            "odds": None if case.odds is None else str(case.odds),
            "moves": [{"action": str(move.action), **worth(move.value)} for move in case.moves],
        }
        for case in advice.cases
    ]
