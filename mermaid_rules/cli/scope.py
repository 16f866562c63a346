"""Says, above the verdicts, which games a proof covers."""

from collections.abc import Sequence
from typing import Any

from mermaid_rules.cli.output import Printer
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.language.chinese import expression_text
from mermaid_rules.language.now import round_number
from mermaid_rules.verify import wording
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.claims import SAMPLED
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.past import Past
from mermaid_rules.verify.results import Result

_UNDER = Text("Under {terms}.", "按{terms}。")
_FROM = Text(
    "From {name}, which stops {stop}, under {terms}.", "自 {name} 起（记录止于{stop}），按{terms}。"
)
_COVERS = Text("Under {terms}. A proof covers {covers}.", "按{terms}。证明覆盖{covers}。")
_COVERS_UNLESS = Text(
    "Under {terms}. Unless its claim has `from`, a proof covers {covers}.",
    "按{terms}。断言若不指定起始记录，证明覆盖{covers}。",
)
_COVERS_FROM = Text(
    "From {name}, which stops {stop}, under {terms}. A proof covers only the games that continue "
    "it: every legal play and every outcome of chance from there on.",
    "自 {name} 起（记录止于{stop}），按{terms}。"
    "证明只覆盖接续它的对局：此后的所有合法走法和随机结果。",
)
_COVERS_ONE = Text(
    "From {name}, which stops {stop}, under {terms}. Its game cannot go on, so a proof covers "
    "that game alone.",
    "自 {name} 起（记录止于{stop}），按{terms}。这局无法再继续，所以证明只覆盖这一局。",
)
_STOPS = {
    False: Text("after {unit} {n}", "第 {n} {unit}结束"),
    True: Text("within {unit} {n}", "第 {n} {unit}中途"),
}
_IN_THE_FIRST = Text("before any {unit} has ended", "第 1 {unit}结束之前")
_PAST_COUNTS = Text("The record's own {unit}s count too.", "记录里的各{unit}也算在内。")
_ONLY_LATER = Text(
    "To ask only about later ones, a claim can require `{later}`.",
    "若只问此后的各{unit}，可在断言里加上条件 `{later}`。",
)


def show_scope(
    printer: Printer, prover: Backend, edition: Edition[Any, Any], results: Sequence[Result]
) -> None:
    """What the proofs range over: every game of the edition, or those that continue a record."""
    origins = dict.fromkeys(result.start for result in results if result.start)
    is_general = not origins or any(not r.start and r.claim.kind != "holds" for r in results)
    has_proofs = any(result.claim.kind not in SAMPLED for result in results)
    if is_general:
        covers = (_COVERS_UNLESS if origins else _COVERS) if has_proofs else _UNDER
        printer.say(covers.format(terms=wording.terms(edition), covers=prover.covers), wrap=True)
    for origin in origins:
        printer.say(_covers_from(prover, origin, has_proofs), wrap=True)
    editions = [edition] * is_general + [origin.edition for origin in origins]
    for caveat in dict.fromkeys(each.caveat for each in editions if each.caveat):
        printer.say(caveat)


def _covers_from(prover: Backend, origin: Origin, has_proofs: bool) -> Text:
    past, unit = Past(prover.vocabulary, prover.closing, origin.game), prover.definition.unit
    stop = _STOPS[past.is_midway] if past.rounds else _IN_THE_FIRST
    said = [_COVERS_FROM if origin.game.state.legal_actions() else _COVERS_ONE]
    said = said if has_proofs else [_FROM]
    if past.rounds:
        said.append(_PAST_COUNTS)
    counters = (key for key, name in prover.vocabulary.names.items() if name.read is round_number)
    later = expression_text(f"{next(counters, unit.en)} > {past.rounds}", prover.vocabulary)
    if past.rounds and origin.game.state.legal_actions():
        said.append(_ONLY_LATER)
    return GAP.join(said).format(
        name=origin.name,
        stop=stop.format(unit=unit, n=past.rounds + past.is_midway),
        terms=wording.terms(origin.edition),
        unit=unit,
        later=later,
    )
