"""Has a second solver, cvc5, check z3's proofs."""

from importlib.util import find_spec

from attrs import evolve

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import GAP, Text, sentences
from mermaid_rules.verify.logic.solver import second_opinion
from mermaid_rules.verify.logic.solver_process import SolverLost
from mermaid_rules.verify.results import Result

_AGREES = Text("cvc5 confirms the proof.", "cvc5 确认了这个证明。")
_NOTHING = Text(
    "cvc5 has nothing to confirm: a proof by search has no obligations.",
    "cvc5 没有可确认的内容：搜索得出的证明没有待证公式。",
)
_DOUBT = Text("cvc5 does not confirm z3's proof.", "cvc5 没有确认 z3 的证明。")
_CONTRADICTS = Text(
    "It finds the opposite. This is a fault: please report it.",
    "它的结论相反。这是程序错误，请报告。",
)
_GIVES_UP = Text("It gave up without an answer.", "它没有得出结论就放弃了。")


def require_cvc5() -> None:
    """Refuse to go on without the second solver."""
    if find_spec("cvc5") is None:
        install = "pip install 'mermaid-rules[cvc5]'"
        raise BadInput(Text(f"--confirm needs cvc5: {install}", f"--confirm 需要 cvc5：{install}"))


def confirmed(result: Result) -> Result:
    """A result whose obligations cvc5 has also checked. If it does not agree, nothing is known."""
    if not result.has_proof:
        return result
    if result.method == "search":
        return evolve(result, warnings=(*result.warnings, _NOTHING))
    if not (why := _objection(result)):
        return evolve(result, remark=sentences((result.remark, _AGREES)))
    doubt = GAP.join([_DOUBT, why])
    return evolve(result, verdict="unknown", grounds="none", value=None, witness=None, remark=doubt)


def _objection(result: Result) -> Text | None:
    if not result.obligations:
        raise ValueError("a proof can be confirmed only if its obligations were kept")
    try:
        for text in result.obligations:
            if (said := second_opinion(text)) != "unsat":
                return _CONTRADICTS if said == "sat" else _GIVES_UP
    except SolverLost as error:
        return error.message
    return None
