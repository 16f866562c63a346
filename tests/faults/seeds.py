"""Faults to seed, one at a time: the rule, the file, some of its text, and a wrong version of it."""

from typing import NamedTuple


class Fault(NamedTuple):
    rule: str
    file: str
    right: str
    wrong: str


def engine(rule, file, right, wrong):
    return Fault(rule, f"mermaid_rules/island/{file}.py", right, wrong)


def model(rule, file, right, wrong):
    return Fault(rule, f"mermaid_rules/verify/island/model/{file}.py", right, wrong)


# fmt: off
FAULTS = [
    engine("setup.board", "rules/trek", "(column, row - 1), (column, row + 1)", "(column, row - 1), (column + 1, row + 1)"),
    model("setup.board", "movement", "steps - abs(row - place.row)", "steps"),
    model("setup.treasure", "setup", "draw(left, dealt)", "pass"),
    model("setup.monsters", "setup", "left & ~table.sites[cell].guarded", "left"),
    model("setup.players", "setup", 'Number.of(character["hachiware"])', 'Number.of(character["otter"])'),
    engine("setup.hand", "edition", '*["prank"] * extra', '*["trek"] * extra'),
    engine("setup.solo", "rules/setup", "len(state.players) == 1", "len(state.players) <= 2"),
    model("variant.prank_fest", "setup", 'table.copies["prank"] +=', 'table.copies["gather"] +='),
    engine("variant.prank_fest", "edition", "self.numbers.rounds + extra", "self.numbers.rounds"),
    engine("variant.small_boat", "edition", "small_boat_size if small", "small_boat_size + 1 if small"),
    model("tide.flip", "water", "draw(table.deck, table.tide)", "pass"),
    engine("tide.shell", "rules/tides", 'column = 1 if state.tide == "shell"', 'column = 2 if state.tide == "shell"'),
    model("tide.shell", "water", "~placed.reaches(most)", "most.reaches(placed)"),
    model("tide.fish", "water", "fish & table.dry(column) & ~table.dry(column + 1)", "fish & table.dry(column) & ~table.dry(column + 1) & table.dry(3)"),
    engine("tide.dawn", "rules/gather", "card.value >= state", "card.value > state"),
    model("tide.dawn", "treasure", '& dawn_counts &', "&"),
    engine("tide.moonlit", "rules/cargo", 'state.tide == "moonlit"', 'state.tide == "calm"'),
    model("tide.mischief", "movement", "marked(table, card, mischief)", "card"),
    engine("tide.armor", "rules/subdue", "return own + tide", "return own"),
    model("tide.bento", "rest", "(home | picnic)", "home"),
    engine("tide.rip", "rules/round", '"after_flood": (Flood(), Drift())', '"after_flood": (Drift(), Flood())'),
    model("tide.rip", "water", "(pawn.spot.column - 1)", "(pawn.spot.column - 2)"),
    model("round.commit", "round", "draw(pawn.hand, pawn.played)", "pass"),
    model("round.pass", "round", "table.live & ~plays", "FALSE"),
    engine("round.resolve", "rules/round", "(state.round - 1) % len(played)", "state.round % len(played)"),
    model("round.resolve", "round", "(rest, trek, prank, subdue, gather)", "(rest, prank, trek, subdue, gather)"),
    engine("round.fatigue", "rules/round", 'fatigue_timing == "on_reveal"', 'fatigue_timing == "on_resolve"'),
    model("round.fatigue", "rest", "(pawn.hand[card] + on_table)", "pawn.hand[card]"),
    model("round.end", "round", "pawn.reached.max(pawn.spot.column)", "pawn.spot.column"),
    engine("action.rest", "rules/rest", "hand=hand, fatigue=(), bento", "hand=hand, bento"),
    model("action.rest", "rest", "pawn.tired_rests.unless(when, 0)", "pawn.tired_rests.unless(when, 1)"),
    engine("rest.card", "rules/rest", 'fatigue=plus(player.fatigue, "rest")', 'spent=plus(player.spent, "rest")'),
    model("rest.card", "rest", '("returns", "fatigued")', '("fatigued", "returns")'),
    engine("rest.bento", "rules/rest", "player.bento + earns_bento(state, seat, tell)", "2 * earns_bento(state, seat, tell)"),
    engine("rest.shared", "rules/rest", "player.place == place", "player.place.column == place.column"),
    model("rest.shared", "rest", '"island_only") & ~rester.spot.at_dock', '"island_only")'),
    engine("character.chiikawa", "rules/rest", 'chiikawa == "receives"', 'chiikawa == "gives"'),
    engine("action.trek", "rules/trek", "ends |= frontier", "ends = frontier"),
    model("action.trek", "movement", "(out_and_back & room_to_turn)", "FALSE"),
    model("trek.dock", "movement", "past_dock & close", "close"),
    engine("trek.dock", "rules/trek", "state = arrive(state, self.seat, DOCK, tell)", "pass"),
    engine("action.prank", "rules/prank", "if other.place != DOCK]", "if other.carry]"),
    model("action.prank", "movement", '"on_island") & ~other.spot.at_dock', '"on_island")'),
    engine("prank.step", "rules/prank", "player.carry and other != seat", "player.carry"),
    model("prank.steal", "movement", "part_with(other, given, when & bit)", "pass"),
    engine("character.usagi", "rules/prank", 'usagi_bonus == "card"', 'usagi_bonus == "player"'),
    engine("action.subdue", "rules/subdue", "total >= state", "total > state"),
    model("subdue.nothing", "treasure", "pawn, when & ~fights", "pawn, when"),
    model("subdue.success", "treasure", "site.guarded &= ~(wins & pawn.spot.at(place))", "site.guarded &= ~wins"),
    engine("subdue.take", "rules/subdue", "pick_up(state, seat, True, tell)", "DONE"),
    engine("subdue.failure", "rules/subdue", "return state, (DropCard(self.seat),)", "return state, DONE"),
    model("subdue.drop", "treasure", "Litter(drops,", "Litter(when,"),
    engine("character.hachiware", "rules/subdue", "drops and player.keeps", "player.keeps"),
    model("character.armor", "treasure", "+ own + tide", "+ tide"),
    model("action.gather", "treasure", "item.there &= ~taken[number]", "pass"),
    model("gather.blocked", "treasure", "when & ~blocked, TRUE", "when, TRUE"),
    engine("gather.empty", "rules/gather", 'tell(Idled, "gather.empty", seat)', "pass"),
    engine("carry.limit", "rules/cargo", "if over > own + tonight", "if over > own + tonight + 1"),
    model("character.momonga_carry", "cargo", "times(numbers.momonga_carry)", "times(0)"),
    engine("dock.unload", "rules/cargo", "place == DOCK and (carry", "place.column <= 1 and (carry"),
    engine("boat.limit", "rules/cargo", "(card.points, card.value)", "(-card.points, card.value)"),
    model("boat.limit", "scoring", "held.max(points), held.min(points)", "held.min(points), held.max(points)"),
    model("flood.advance", "water", "site.guarded &= table.dry(place.column)", "pass"),
    engine("flood.wash", "rules/flood", "safe = max(state.shore, spared)", "safe = state.shore"),
    engine("flood.loss", "rules/flood", "(load + 1) // 2", "load // 2"),
    model("flood.loss", "water", "load.map({n: n // 2 for", "load.map({n: n // 3 for"),
    model("character.otter", "water", ".unless(otter, 0)", ""),
    engine("character.momonga_wash", "rules/flood", "return half + more", "return half"),
    model("end.flood", "round", "table.live & (~table.dry(1) | last)", "table.live & (~table.dry(2) | last)"),
    engine("end.rounds", "rules/ending", "len(state.players) == 1 and", ""),
    model("end.carry", "round", "unload(pawn, kept)", "pawn.load = pawn.load.unless(kept, 0)"),
    engine("end.carry", "rules/ending", 'case "half":', 'case "half" if carry:'),
    engine("score.treasure", "rules/scoring", "card.points for", "card.value for"),
    model("score.certificates", "scoring", "certificates.times(numbers.certificate_points)", "certificates"),
    engine("score.tiers", "rules/scoring", "certificates >= count", "certificates == count"),
    model("score.bento", "scoring", "bento.times(numbers.bento_points)", "bento.times(0)"),
    engine("score.thefts", "rules/scoring", "player.bonus,", "min(player.bonus, 0),"),
    model("score.treasure", "scoring", "pawn.gained.marks,", ""),
    model("end.winner", "frames", "ours.reaches(self.score(index, s))", "~self.score(index, s).reaches(ours)"),
]
# fmt: on
