"""Slips in the derivation, one to a line: a name, the file, right text and wrong."""
# ruff: noqa: E501

from tests.faults.kinds import Fault


def slip(name, file, right, wrong):
    return Fault(name, f"mermaid_rules/verify/derive/{file}.py", right, wrong)


# fmt: off
FAULTS = (
    Fault("impossible path", "mermaid_rules/verify/derive/agenda.py", "path.whole is False or due.path.excludes(path)", "due.path.excludes(path)"),
    Fault("unguarded task", "mermaid_rules/verify/derive/agenda.py", "merging.update(due.path.whole, new, state, self._state)", "new"),
    Fault("one-sided deadlock", "mermaid_rules/verify/derive/miter.py", "[and_(leader.goes_on, not_(follower.goes_on))]", "[]"),
    Fault("circuit.mux", "mermaid_rules/verify/logic/circuit.py", "yes.code ^ 1, no.code ^ 1).negation", "yes.code ^ 1, no.code).negation"),
    slip("terms.masks", "terms", "yes_if_not & other.yes,", "other.yes,"),
    slip("terms.sum", "terms", "(a.most + b.most - 1, 0, 0) if yes & no", "(a.most + b.most - 1, 0, 0) if yes | no"),
    slip("terms.hull", "terms", "yes, no = yes & other[2], no & other[3]", "yes, no = yes | other[2], no & other[3]"),
    slip("terms.threshold", "terms", "max(bound + offset - 1, low)", "max(bound + offset - 2, low)"),
    slip("lowering.negate", "lowering", "at_least(args, 1 - bound, depth)", "at_least(args, -bound, depth)"),
    slip("lowering.reaches", "lowering", "min(a.most + 1, b.most))", "min(a.most, b.most))"),
    slip("lowering.any_cards", "lowering", "pick({False: TRUE, True: bit})", "pick({False: bit.negation, True: bit})"),
    slip("machine.range", "machine", "min(high, bound - 1)", "min(high, bound - 2)"),
    slip("machine.errors", "machine", "if (cond := self.path.decide(cond)) is not False: self.errors", "if (cond := self.path.decide(cond)) is True:\n            self.errors"),
    slip("machine.leak", "machine", " or _holds_symbolic([function, args, kwargs])", ""),
    slip("source.stale", "source", "_definitions(text, code.co_filename).get(code)", "{c.co_name: d for c, d in _definitions(text, code.co_filename).items()}.get(code.co_name)"),
    slip("source.aliases", "source", "return reads and name in self._bindings", "return name in self._bindings"),
    slip("variables.unset", "variables", "is_set = terms.either(cond, has, had)", "is_set = terms.or_(has, had)"),
    slip("statements.break", "statements", "for cond, theirs in reversed(parked):", "for cond, theirs in parked:"),
    slip("statements.return", "statements", "jump.returns if only_returns else and_(goes_on, jump.returns)", "jump.returns"),
    slip("expressions.walrus", "expressions", "if binds:", "if False:"),
    slip("patterns.alternatives", "patterns", "in reversed(alternatives):", "in alternatives:"),
    slip("native.changes", "native", "if type(each).__hash__ is None:", "if type(each) is dict:"),
    slip("operators.bool", "operators", "and {type(a), type(b)} <= {bool, Cond}", "and bool in (type(a), type(b))"),
    slip("library.ties", "library", "m.under(and_(cond, found), operators.less, m, *pair)", "m.under(and_(cond, found), operators.less, m, *pair, True)"),
    slip("helpers.some", "helpers", "isinstance(pile, Bag) and terms.least(pile.size)", "isinstance(pile, Bag) and terms.most(pile.size)"),
    slip("sequences.numbered", "sequences", "test == (previous[0], previous[1] + 1)", "test[1] >= previous[1]"),
    slip("sequences.spent", "sequences", "value.spent = True", "pass"),
    slip("merging.key", "merging", "if kind is int or kind is str or kind is bool: return kind, value", "if kind is int or kind is str or kind is bool:\n        return (value,)"),
    slip("merging.change", "merging", "else (and_(cond, not_(inner)), other)", "else (and_(cond, inner), other)"),
    slip("piles.size", "piles", "terms.fewer(bag.size, True)", "bag.size"),
    slip("rows.grown", "rows", "(one if one.grown_from is other else other)", "(other if one.grown_from is other else one)"),
    slip("rows.cut", "rows", " and row.grown_from.room <= row.room", ""),
    slip("rows.drawn", "rows", "taken[: index + 1]", "taken[:index]"),
    slip("rows.given", "rows", "if isinstance(guard, Cond) and terms.has_part(cond, guard, 3):", "if isinstance(guard, Cond) and terms.has_part(cond, guard.negation, 3):"),
    slip("rows.given_size", "rows", "row.made_from = first, partial(changed, size=size,", "row.made_from = first, partial(changed, size=first.size,"),
    slip("rows.closing", "rows", "at_least(row.size, index + 2)", "at_least(row.size, index + 3)"),
    slip("tables.constants", "tables", "(function, _shape(m, args))", "function"),
)
# fmt: on
