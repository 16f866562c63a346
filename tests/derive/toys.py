"""Tiny games, each with a twist that neither shipped game has."""

from attrs import frozen

from mermaid_rules.core.events import Event, ignore
from mermaid_rules.core.state import DONE, Action, Choice, Deadlock, State, Task, proceed
from mermaid_rules.core.values import evolve


@frozen
class Say(Action):
    yes: bool


@frozen
class Pass(Action):
    pass


@frozen
class Closed(Event):
    pass


@frozen(slots=False)
class Toy(State):
    edition: object
    a: bool = False
    b: bool = False
    n: int = 0
    agenda: tuple = ()


def is_other_edition(state):
    return state.edition.rulings.first_seat == "rotating"


@frozen
class AskA(Choice):
    def options(self, state):
        return Say(True), Say(False)

    def answer(self, state, action, tell):
        return evolve(state, a=action.yes), DONE


@frozen
class AskB(AskA):
    def answer(self, state, action, tell):
        return evolve(state, b=action.yes), DONE


@frozen
class Count(Task):
    def run(self, state, tell):
        return evolve(state, n=state.n + 1), DONE


@frozen
class CountIfA(Task):
    def run(self, state, tell):
        return state, (Count(),) if state.a else DONE


@frozen
class Close(Task):
    def run(self, state, tell):
        tell(Closed, "close", None)
        return state, DONE


@frozen
class NeverClose(Task):
    """Closes the round on a path that no game takes."""

    def run(self, state, tell):
        both = state.a and state.b
        if state.a:  # noqa: SIM102
            if state.b:  # noqa: SIM102
                if not both:
                    tell(Closed, "close", None)
        return state, DONE


@frozen
class MayPass(Choice):
    def options(self, state):
        return (Say(True),) if is_other_edition(state) and state.a else (Say(True), Pass())

    def answer(self, state, action, tell):
        return state, DONE


@frozen
class Again(Choice):
    def options(self, state):
        is_narrow = is_other_edition(state) and state.n and not state.a
        return (Say(True),) if is_narrow else (Say(True), Say(False))

    def answer(self, state, action, tell):
        return evolve(state, n=1), DONE


@frozen
class AskTwice(Task):
    """Of three like questions, each game is asked the second and one other."""

    def run(self, state, tell):
        early, late = ((Again(0),), ()) if state.a else ((), (Again(0),))
        return state, (*early, Again(0), *late)


@frozen
class MayStick(Task):
    def run(self, state, tell):
        return state, (Deadlock(0),) if is_other_edition(state) and state.a else DONE


AGENDAS = {
    "a close that never comes": (AskA(0), AskB(0), NeverClose(), Count(), Close()),
    "a task that only some games have": (AskA(0), CountIfA(), AskB(0), Close()),
    "a pass that is not on offer": (AskA(0), MayPass(0), Close()),
    "one question asked twice": (AskA(0), AskTwice(), Close()),
    "a deadlock in one edition": (AskA(0), Close(), MayStick(), AskA(0), Close()),
}


def starter(name):
    agenda = AGENDAS[name]

    def start(players, edition):
        return proceed(Toy(edition), agenda, ignore)

    return start
