"""A sampled claim's figure in words, and as JSON."""

import math
from collections.abc import Iterator
from typing import Any, Final

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.verify.results import Account
from mermaid_rules.verify.sampling.estimates import CONFIDENCE, Estimate
from mermaid_rules.verify.sampling.figures import Figure
from mermaid_rules.verify.sampling.intervals import assumed, clopper_pearson, seldom_varies
from mermaid_rules.verify.sampling.samples import Sample

_METHOD: Final = Text(
    "{games}, seed {seed}, policy {policy}", "{games}，种子 {seed}，策略 {policy}"
)
_INTERVAL: Final = Text(
    "95% interval {low} to {high}; {method}", "95% 置信区间 {low} 至 {high}；{method}"
)
_NO_FIGURE: Final = Text("no figure; {method}", "没有数值；{method}")
_NONE_GIVEN: Final = Text(
    'No game counts: "given" held in none.', "没有可计入的对局：前提从未成立。"
)
_NONE_ENDED: Final = Text("No game counts.", "没有可计入的对局。")
_GIVEN: Final = Text('"given" leaves {n} of the {games}.', "{games}里，满足前提的有 {n} 局。")
_SEEN: Final = Text("It was true in {n} of {games}.", "{games}里有 {n} 局成立。")
_NEVER: Final = Text(
    "It was never seen in {games}, yet its true share may be up to {high}.",
    "{games}里从未出现，但真实占比仍可能高达 {high}。",
)
_ALWAYS: Final = Text(
    "It was true in every game of {n}, yet its true share may be as low as {low}.",
    "{n} 局里局局成立，但真实占比仍可能低至 {low}。",
)
_SELDOM: Final = Text(
    "It was {usual} in {n} of {games}, yet up to {share} of all games may differ.",
    "{games}里有 {n} 局的值是 {usual}，但全部对局中仍可能有多达 {share} 与此不同。",
)
_ASSUMED: Final = Text(
    "The sample cannot show how far it can go. The interval assumes values from {least} to {most}.",
    "样本看不出其值能偏离多远。置信区间假定其值介于 {least} 与 {most} 之间。",
)
_STUCK: Final = Text(
    "{games} got stuck. A stuck game is read as it stood when it stopped.",
    "{games}陷入僵局，按停下时的局面取值。",
)
_OPEN: Final = Text(
    "{games} passed {turns} picks with no answer yet. The interval allows for either.",
    "{games}超过 {turns} 步仍无答案。置信区间已把两种答案都考虑在内。",
)
_LEFT_OUT: Final = Text(
    "{games} passed {turns} picks with no end. The figure is only about those that end sooner.",
    "{games}超过 {turns} 步仍未结束，未计入。数值只适用于在此之前结束的对局。",
)
_SUPPORTS: Final = {
    "supported": Text(
        "The sample supports the stated figure: every value in the interval meets it.",
        "样本支持所列数值：区间内的每个值都符合。",
    ),
    "contradicted": Text(
        "The sample contradicts the stated figure: no value in the interval meets it.",
        "样本与所列数值不符：区间内没有一个值符合。",
    ),
    "undecided": Text(
        "The stated figure is undecided: some values in the interval meet it, and some do not.",
        "所列数值尚无定论：区间内有的值符合，有的不符合。",
    ),
}
_FITS: Final = Text(
    "The sample fits the stated figure, as it does any in the interval. It need not be exact.",
    "样本与所列数值相容，但与区间内的其他值同样相容：这并不说明它是精确值。",
)
_TOO_WIDE: Final = Text(
    "The stated figure is undecided: it lies in the interval, but the interval is wide.",
    "所列数值尚无定论：它落在区间内，但区间太宽。",
)
_SILENT: Final = Text("So the stated figure is undecided.", "因此对所列数值尚无定论。")


def account(figure: Figure) -> Account:
    """All that a reader needs to judge the figure, and to find it again."""
    sample, found = figure.sample, figure.estimate
    method = _METHOD.format(games=games(sample.games), seed=sample.seed, policy=_policy(sample))
    grounds = _NO_FIGURE.format(method=method)
    if found:
        low, high = ends_of(found, figure.claim.kind == "frequency")
        grounds = _INTERVAL.format(low=low, high=high, method=method)
    lines = [*_counts(figure, found), *_unfinished(figure), *_support(figure, found)]
    return Account(grounds, tuple((0, line) for line in lines), _json(figure))


def games(count: int) -> Text:
    """As in `1,000 games`."""
    return Text(f"{count:,} game{'s' * (count != 1)}", f"{count:,} 局")


def _policy(sample: Sample) -> Text:
    if len(set(sample.policies)) == 1:
        return sample.policies[0].called
    return COMMA.join(
        Text("=", "=").join([letter(seat), each.called])
        for seat, each in enumerate(sample.policies)
    )


def ends_of(found: Estimate, is_share: bool) -> tuple[str, str]:
    """An interval's ends, rounded outward, with enough places to show two digits of its width."""
    scale, unit = (100, "%") if is_share else (1, "")
    low, high = found.low * scale, found.high * scale
    places = max(2 - is_share, 1 - math.floor(math.log10(high - low or 1)))
    low, high = (f(round(end * 10**places, 6)) for f, end in ((math.floor, low), (math.ceil, high)))
    return f"{low / 10**places:.{places}f}{unit}", f"{high / 10**places:.{places}f}{unit}"


def _counts(figure: Figure, found: Estimate | None) -> Iterator[Text]:
    counted = figure.counted
    if found is None:
        yield _NONE_ENDED if figure.open else _NONE_GIVEN
        return
    if figure.claim.given is not None:
        yield _GIVEN.format(n=f"{counted:,}", games=games(figure.sample.games))
    if figure.claim.kind == "frequency":
        low, high = ends_of(found, True)
        said = _NEVER if not figure.hits else _ALWAYS if figure.hits == counted else _SEEN
        yield said.format(n=f"{figure.hits:,}", games=games(counted), low=low, high=high)
    elif seldom_varies(values := figure.values):
        usual, n = max(sorted(values.items()), key=lambda each: each[1])
        _, share = ends_of(clopper_pearson(counted - n, counted), True)
        if (span := assumed(values, figure.span)) != figure.span:
            if n > max(counted - n, 1):  # Otherwise the games are just too few.
                yield _SELDOM.format(usual=usual, n=f"{n:,}", games=games(counted), share=share)
            yield _ASSUMED.format(least=span.least, most=span.most)


def _unfinished(figure: Figure) -> Iterator[Text]:
    if stuck := figure.ended("stuck"):
        yield _STUCK.format(games=games(stuck))
    if figure.open:
        said = _LEFT_OUT if figure.is_partial else _OPEN
        yield said.format(games=games(figure.open), turns=f"{figure.sample.max_turns:,}")


def _support(figure: Figure, found: Estimate | None) -> Iterator[Text]:
    if (support := figure.support) is None:
        return
    if found is None or figure.is_partial:
        yield _SILENT
    elif "equals" in figure.claim.bounds and support == "supported":
        yield _FITS
    elif set(figure.claim.bounds) == {"equals"} and support == "undecided":
        yield _TOO_WIDE
    else:
        yield _SUPPORTS[support]


def _json(figure: Figure) -> dict[str, Any]:
    sample = figure.sample
    keys: dict[str, Any] = {
        "confidence": CONFIDENCE,
        "policies": [policy.name for policy in sample.policies],
        "games": sample.games,
        "seed": sample.seed,
        "counted": figure.counted,
        "stuck": figure.ended("stuck"),
        "cut_off": figure.ended("cut off"),
    }
    if figure.claim.kind == "frequency":
        keys["hits"] = figure.hits
    elif figure.counted:
        keys["assumed_range"] = list(assumed(figure.values, figure.span))
    return keys if figure.counted else keys | {"interval": None}
