"""What `simulate` and `solve` both print."""

from typing import TYPE_CHECKING, Any

from mermaid_rules.cli.output import Printer
from mermaid_rules.core import choices
from mermaid_rules.core.text import COMMA, Text

if TYPE_CHECKING:
    from mermaid_rules.core.edition import Edition
    from mermaid_rules.verify.sampling.estimates import Scores

INTERVALS = Text("Brackets hold 95% confidence intervals.", "括号内为 95% 置信区间。")
_BEST = Text("Best seen", "样本最高分")
_BAR = 40


def changes(edition: "Edition[Any, Any]") -> list[Text]:
    """How the rules differ from the standard game's."""
    spec = edition.numbers.spec
    return [
        *(choices.setting(spec, *choice) for choice in _chosen(edition)),
        *(choices.variant_name(spec, variant) for variant in edition.variants),
        *(Text(f"house.{key}", spec.term("number", key).zh) for key in edition.numbers.changes()),
    ]


def answers(edition: "Edition[Any, Any]") -> list[Text]:
    """The question and the answer of each ruling that is not the default."""
    return [choices.answered(edition.numbers.spec, *choice) for choice in _chosen(edition)]


def _chosen(edition: "Edition[Any, Any]") -> list[tuple[str, str]]:
    known = edition.numbers.spec.rulings
    return [(k, v) for k, v in edition.rulings.as_dict().items() if v != known[k].default]


def show_terms(out: Printer, edition: "Edition[Any, Any]", shown: str = "") -> None:
    """Say how the rules differ from the standard game's. A caveat in `shown` is not repeated."""
    if changed := changes(edition):
        out.say(Text("Rules changed: {all}.", "规则改动：{all}。").format(all=COMMA.join(changed)))
    for answer in answers(edition):
        out.say(answer, indent=2)
    if edition.caveat and edition.caveat[out.language] not in shown:
        out.say(edition.caveat, "yellow")


def show_scores(out: Printer, scores: "Scores", best: Text = _BEST) -> None:
    """A histogram, and the typical range."""
    bands = scores.bands()
    tallest = max(bands.values())
    out.table(
        [Text("Score", "得分"), Text("Share", "占比"), ""],
        (
            (score, f"{count / scores.size:6.1%}", "#" * round(_BAR * count / tallest))
            for score, count in bands.items()
        ),
    )
    typical = Text(
        "Typical score (10th to 90th percentile): {range}. {name}: {best}.",
        "典型得分（第 10 至 90 百分位）：{range}。{name}：{best}。",
    )
    out.say(typical.format(range=scores.span(), name=best, best=scores.best))
