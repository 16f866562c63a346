"""Why best play gives no value, in words that `check` and `solve` share."""

from fractions import Fraction
from math import ceil, floor
from typing import Final

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Text
from mermaid_rules.verify.best_play.draws import MOST_WAYS, Unlistable
from mermaid_rules.verify.best_play.forks import Number

_SECRETS: Final = Text(
    "no exact answer is given, since it may turn on what {seat} cannot see: a secret that chance "
    "dealt, that the record holds, or that is kept past a step of chance",
    "无法给出精确答案，因为它可能取决于 {seat} 看不到的信息：随机发出的、记录里已有的，"
    "或在随机步骤之后仍未公开的秘密",
)
_MANY_SECRETS: Final = Text(
    "no exact answer is given, since the record hides too much from {seat} to list every way in "
    "which the game may stand",
    "无法给出精确答案，因为记录里 {seat} 看不到的信息太多，无法列出所有可能的局面",
)
_UNLISTABLE: Final = Text(
    "the odds of the policy {name} cannot be worked out exactly: it draws with `random()`, or in "
    "more than {n} ways for one pick. Use a policy that draws only with `choice`, `choices` or "
    "`randrange`, such as `random`",
    "无法精确算出策略“{name}”的概率：它抽取了随机小数，或一次选择有 {n} 种以上的抽法。"
    "请改用只从有限几项中抽取的策略，如“随机”",
)
_BETWEEN: Final = Text("The chance is from {low} to {high}.", "概率介于 {low} 与 {high} 之间。")
_PLACES: Final = 10**6


def secrets(seat: Seat) -> Text:
    return _SECRETS.format(seat=letter(seat))


def many_secrets(seat: Seat) -> Text:
    return _MANY_SECRETS.format(seat=letter(seat))


def unlistable(error: Unlistable) -> Text:
    return _UNLISTABLE.format(name=error.policy.called, n=f"{MOST_WAYS:,}")


def between(low: Fraction, high: Fraction) -> Text:
    """Where a chance lies. A long fraction is shown as a decimal, rounded outward."""
    least = str(low) if low.denominator < 1000 else f"{floor(low * _PLACES) / _PLACES:.6f}"
    most = str(high) if high.denominator < 1000 else f"{ceil(high * _PLACES) / _PLACES:.6f}"
    return _BETWEEN.format(low=least, high=most)


def readable(low: Number, high: Number) -> tuple[Fraction, Fraction]:
    """Bounds as fractions. One with a long denominator is rounded outward, to six places."""
    least, most = Fraction(low), Fraction(high)
    if least.denominator > _PLACES:
        least = Fraction(floor(least * _PLACES), _PLACES)
    if most.denominator > _PLACES:
        most = Fraction(ceil(most * _PLACES), _PLACES)
    return least, most
