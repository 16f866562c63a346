"""The forms that a player's options take in a game, so that a slip in naming one is caught.

They are those of some seeded games, the same with their parts mixed, and whatever else the
annotations of an author's actions allow. Numbers are not told apart: house rules change them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import cycle, islice, product
from random import Random
from typing import Any, Final, Literal, TypeAlias, get_args, get_origin, get_type_hints

import attrs

from mermaid_rules.core.names import snake_case
from mermaid_rules.core.state import CHANCE, Action, spelled
from mermaid_rules.define import Definition
from mermaid_rules.define.notation import words
from mermaid_rules.define.source import classes_of

Form: TypeAlias = tuple[str, ...]
"""An option's words, with `NUMBER` for each number, and `ANY` for words that are not known."""
ANY: Final = "*"
NUMBER: Final = "0"

_STEPS: Final = 30_000
_LONGEST: Final = 500
"""The steps of all the seeded games, and of any one."""
_MOST_DECLARED: Final = 5000


def form_of(option: Sequence[str]) -> Form:
    """The form of these words."""
    return tuple(NUMBER if word.lstrip("-").isdigit() else word for word in option)


def forms(game: Definition[Any]) -> Iterator[tuple[Form, str]]:
    """Each form, with any example. Some come twice, since a few games are tried before many."""
    yield from _listed(game, False).items()
    yield from _listed(game, True).items()


@cache
def _listed(game: Definition[Any], is_thorough: bool) -> dict[Form, str]:
    found: dict[Form, str] = {}
    for text, is_example in _texts(game, is_thorough):
        found.setdefault(form_of(words(text)), text if is_example else "")
    return {form: text for form, text in found.items() if form}


def _texts(game: Definition[Any], is_thorough: bool) -> Iterator[tuple[str, bool]]:
    offered: dict[type[Action], dict[Action, None]] = {}
    drawn = set[type]()
    for state in islice(_states(game), _STEPS if is_thorough else _LONGEST):
        for action in state.legal_actions():
            if state.actor is CHANCE:
                drawn.add(type(action))
            else:
                offered.setdefault(type(action), {})[action] = None
    yield from ((str(action), True) for actions in offered.values() for action in actions)
    if not is_thorough:
        return
    for kind in classes_of(game.modules, Action):
        if kind in offered or not (kind in drawn or kind.__subclasses__()):
            yield from ((text, text != ANY) for text in _declared(kind, kind in offered))
    for kind, actions in offered.items():
        yield from ((text, False) for text in _recombined(kind, list(actions)))


def _states(game: Definition[Any]) -> Iterator[Any]:
    """The states of endless games under any rulings, for the most players and the fewest."""
    rng, standard = Random(0), game.standard()
    counts = game.counts(standard)
    for players in cycle([max(counts), min(counts)]):
        rulings = {key: rng.choice([*each.options]) for key, each in game.spec.rulings.items()}
        state = game.start(players, standard.changed(rulings))
        for _ in range(_LONGEST):
            yield state
            if not state.legal_actions():
                break
            state = state.apply(game.steer(state, rng))


def _recombined(kind: type[Action], seen: list[Action]) -> Iterator[str]:
    """Each field's values with each other field's, as other components may allow."""
    values = [dict.fromkeys(getattr(a, each.name) for a in seen) for each in attrs.fields(kind)]
    for parts in islice(product(*values), _MOST_DECLARED):
        with suppress(Exception):  # An author's class need not take what no rule would give it.
            yield str(kind(*parts))


def _declared(kind: type[Action], was_offered: bool) -> list[str]:
    """What a class of actions allows. If that is open, the games' word is taken, if any."""
    if kind.__str__ is not Action.__str__:
        return [] if was_offered else [ANY]
    hints: dict[str, Any] = {}
    with suppress(NameError, TypeError):
        hints = get_type_hints(kind)
    values = [_spellings(hints.get(each.name)) for each in attrs.fields(kind)]
    if was_offered and [ANY] in values:
        return []
    verb = snake_case(kind.__name__).replace("_", " ")
    return [" ".join([verb, *rest]) for rest in islice(product(*values), _MOST_DECLARED)]


def _spellings(hint: Any) -> list[str]:
    if hint is int:
        return [NUMBER]
    if hint is bool:
        return [spelled(True), spelled(False)]
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [spelled(member) for member in hint]
    return [spelled(each) for each in get_args(hint)] if get_origin(hint) is Literal else [ANY]
