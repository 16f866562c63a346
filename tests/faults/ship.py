"""Slips in Abandon Ship's engine, one to a line: the rule, the file, right text and wrong."""
# ruff: noqa: E501

from tests.faults.kinds import Fault


def slip(rule, file, right, wrong):
    return Fault(rule, f"mermaid_rules/ship/{file}.py", right, wrong)


# fmt: off
FAULTS = (
    slip("setup.players", "rules/setup", "numbers.seating(node.integer(0, 999), node)", "node.integer(1, max(numbers.players))"),
    slip("setup.ship", "rules/setup", "water=numbers.start_water", "water=0"),
    slip("setup.tokens", "rules/setup", "sinkings=numbers.sinkings", "sinkings=tuple(sorted(set(numbers.sinkings)))"),
    slip("setup.missions", "rules/setup", "(*state.missions, action.mission)", "(action.mission, *state.missions)"),
    slip("turn.order", "rules/turn", "(state.turn + 1) % state.players", "(state.turn - 1) % state.players"),
    slip("turn.roll", "rules/turn", "state.edition.sides[die]", "state.edition.rolls[die]"),
    slip("turn.choose", "rules/turn", "state.rolled[state.dice.index(action.die)]", "state.rolled[state.dice.index(action.rat if action.rat in state.dice else action.die)]"),
    slip("turn.choose", "rules/moving", "if end == start: return state, DONE", "pass"),
    slip("die.aside", "rules/moving", "if face.crossed:", "if face.crossed or face.circled:"),
    slip("face.number", "rules/moving", "min(floor + face.floors, state.edition.numbers.deck_floor)", "floor + face.floors"),
    slip("face.arrow", "rules/moving", "if other > floor], default=floor", "if other > floor], default=state.edition.numbers.deck_floor"),
    slip("face.arrow", "rules/moving", "return min([other", "return max([other"),
    slip("face.anchor", "rules/moving", "if other < floor]", "if state.water < other < floor]"),
    slip("face.circle", "rules/turn", "if face.circled else", 'if die == "white" else'),
    slip("face.cross", "rules/moving", "if face.crossed:", "if face.crossed and face.circled:"),
    slip("cheese.take", "rules/moving", "cheese=cheese, cheese_floors=floors", "cheese=cheese"),
    slip("cheese.take", "rules/moving", "plus(state.cheese[seat], action.value)", "(action.value,)"),
    slip("deck.board", "rules/leaving", "(*state.deck, rat)", "(rat, *state.deck)"),
    slip("die.box", "rules/leaving", "state.dice if die != rat]), aside=tuple([die for die in state.aside if die != rat])", "in_order(state.dice + state.aside) if die != rat]), aside=()"),
    slip("sink.when", "rules/sinking", "else dice <= few", "else dice == few"),
    slip("sink.rise", "rules/sinking", "min(state.water + floors,", "min(state.water + floors - 1,"),
    slip("sink.stop", "rules/sinking", "deck_floor - 1, *dry)", "deck_floor - 1)"),
    slip("sink.stop", "rules/sinking", "deck_floor - 1, *dry)", "deck_floor, *dry)"),
    slip("sink.lone", "rules/sinking", 'return drown(state, caught[0], "sink.lone", tell)', 'drown(state, caught[0], "sink.lone", tell)'),
    slip("sink.tread", "rules/sinking", "len(caught) == 1", "len(caught) in (1, 2)"),
    slip("water.last", "rules/moving", "if len(left) == 1 else", "if left else"),
    slip("sink.again", "rules/sinking", "state.rats | dict.fromkeys(floating, water)", "state.rats"),
    slip("sink.again", "rules/sinking", "in risen.treading if rat not in floating", "in risen.treading"),
    slip("sink.tokens", "rules/sinking", 'tokens_out == "reshuffle"', 'tokens_out == "no_more"'),
    slip("sink.recall", "rules/sinking", "dice=dice, aside=()", "dice=dice"),
    slip("end.deck", "rules/ending", "len(state.deck) == len(numbers.places)", "len(state.deck) == len(numbers.places) - 1"),
    slip("end.last", "rules/ending", "fleeing <= numbers.last_rats", "fleeing == numbers.last_rats"),
    slip("end.last", "rules/turn", 'sudden_end == "at_once"', 'sudden_end == "after_move"'),
    slip("end.share", "state", "max(places[len(self.deck) :])", "places[len(self.deck)]"),
    slip("score.mission", "state", "sum(map(state.points, mission))", "max(map(state.points, mission))"),
    slip("score.cheese", "state", "sum(values) for values", "len(values) for values"),
    slip("end.winner", "rules/ending", "if wins:", "if seat == scores.index(max(scores)):"),
)
# fmt: on
