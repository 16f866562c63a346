"""What a tide's or a character's adjustments do, in a rulebook's words."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from mermaid_rules.core.rulebook import RuleText, fill
from mermaid_rules.core.spec import Rule
from mermaid_rules.core.text import GAP, NOTHING, Text
from mermaid_rules.island.adjustments import SHIPPED, Adjustment, adjustable
from mermaid_rules.island.edition import Edition


class Phrase(NamedTuple):
    """What "you" do if a number is raised, or lowered, by `{n}`."""

    needs: str
    """The rule without which the number has no use."""
    more: Text
    less: Text


PHRASES: Final[Mapping[str, Phrase]] = {
    "trek_steps": Phrase(
        "action.trek",
        Text("may take {n:more step} in a trek", "跋涉时可以多走 {n} 步"),
        Text("have {n:step} fewer for a trek", "跋涉的步数上限减 {n}"),
    ),
    "carry_limit": Phrase(
        "carry.limit",
        Text("can carry {n:more treasure card}", "能多带 {n} 张宝物"),
        Text("can carry {n:treasure card} fewer", "携带上限减 {n}"),
    ),
    "shared_cards": Phrase(
        "rest.shared",
        Text(
            "may take back {n:more card} when you share another player's rest",
            "分享别人的休整时可以多拿回 {n} 张牌",
        ),
        Text(
            "take back {n:card} fewer when you share another player's rest",
            "分享别人的休整时少拿回 {n} 张牌",
        ),
    ),
    "die": Phrase(
        "subdue.success",
        Text("subdue with a die that has {n:more side}", "讨伐时改用多 {n} 面的骰子"),
        Text("subdue with a die that has {n:side} fewer", "讨伐时改用少 {n} 面的骰子"),
    ),
    "roll_bonus": Phrase(
        "subdue.success",
        Text("add {n} to every subdue roll", "每次讨伐的点数加 {n}"),
        Text("subtract {n} from every subdue roll", "每次讨伐的点数减 {n}"),
    ),
    "ferocity": Phrase(
        "subdue.success",
        Text("count the ferocity of every {entry} as {n} higher", "讨伐{entry}时，其凶暴度加 {n}"),
        Text("count the ferocity of every {entry} as {n} lower", "讨伐{entry}时，其凶暴度减 {n}"),
    ),
    "wash_loss": Phrase(
        "flood.loss",
        Text("lose {n:more card} when you are washed home", "被冲回码头时多损失 {n} 张宝物"),
        Text("lose {n:card} fewer when you are washed home", "被冲回码头时少损失 {n} 张宝物"),
    ),
    "theft_points": Phrase(
        "prank.steal",
        Text("earn {n:point} each time you steal a card", "每抢到一张宝物，当场得 {n} 分"),
        Text("earn {n:point} less for a theft", "抢到宝物时少得 {n} 分"),
    ),
    "bento_points": Phrase(
        "score.bento",
        Text("score {n:more point} for each bento that you gain", "得到的每份便当多值 {n} 分"),
        Text("score {n:point} less for each bento that you gain", "得到的每份便当少值 {n} 分"),
    ),
    "certificate_points": Phrase(
        "score.certificates",
        Text(
            "score {n:more point} for each certificate that you take",
            "得到的每张讨伐证多值 {n} 分",
        ),
        Text(
            "score {n:point} less for each certificate that you take",
            "得到的每张讨伐证少值 {n} 分",
        ),
    ),
    "certificate_tiers": Phrase(
        "score.tiers",
        Text(
            "get {n:more point} from the bonus for {entry:certificate}",
            "攒满 {entry} 张讨伐证的奖励多 {n} 分",
        ),
        Text(
            "get {n:point} less from the bonus for {entry:certificate}",
            "攒满 {entry} 张讨伐证的奖励少 {n} 分",
        ),
    ),
    "boat_size": Phrase(
        "boat.limit",
        Text("have room for {n:more card} in your boat", "小舟能多装 {n} 张宝物"),
        Text("have room for {n:card} fewer in your boat", "小舟少装 {n} 张宝物"),
    ),
    "hand": Phrase(
        "setup.hand",
        Text("start with {n} more {entry} card{s}", "起始手牌多 {n} 张{entry}牌"),
        Text("start with {n} {entry} card{s} fewer", "起始手牌少 {n} 张{entry}牌"),
    ),
    "dawn_value": Phrase(
        "tide.dawn",
        Text(
            "need a printed value that is {n} higher for a mark under the dawn tide",
            "在晓光下获得记号所需的分值提高 {n}",
        ),
        Text(
            "need a printed value that is {n} lower for a mark under the dawn tide",
            "在晓光下获得记号所需的分值降低 {n}",
        ),
    ),
    "drops_avoided": Phrase(
        "subdue.drop",
        Text(
            "may choose, {times} in a game, to drop nothing after a failed subdue",
            "讨伐失败时可以选择不掉落宝物，每局限 {n} 次",
        ),
        NOTHING,  # Nobody has any but by their own character, so there is none to take away.
    ),
}
_THEFT_MARKS: Final = Phrase(
    "prank.steal",
    Text("put {n:mark} on each card that you steal", "每抢到一张宝物，就在牌上加 {n} 个记号"),
    Text("put {n:mark} fewer on a card that you steal", "抢到宝物时少加 {n} 个记号"),
)
"""`theft_points`, where the ruling `usagi_bonus` puts them on the card."""

_LEADS: Final = {
    "tide": Text("In this round, you {effects}.", "这一轮，{effects}。"),
    "character": Text("If you play {name}, you {effects}.", "若扮演{name}，{effects}。"),
}
_ON_CARD: Final = {
    "tide": Text("This round, you {effects}.", "本轮{effects}。"),
    "character": Text("You {effects}.", "{effects}。"),
}
_AND_YOU: Final = Text("; you ", "；")
_PLAIN: Final = {
    "tide": (
        Text("This tide has no event.", "这张潮汐卡没有事件。"),
        Text("No event.", "无事件。"),
    ),
    "character": (
        Text("{name} has no special ability.", "{name}没有特殊能力。"),
        Text("No special ability.", "无特殊能力。"),
    ),
}
_LOAD_STAYS: Final = Text(
    "You never have to put down treasure that you already carry, now or after the round.",
    "无论本轮还是之后，已经带着的宝物都不必放下。",
)
_AT_LEAST: Final = Text("{it} (to a minimum of {n})", "{it}（最低为 {n}）")
_AT_MOST: Final = Text("{it} (to a maximum of {n})", "{it}（最高为 {n}）")
_ALL_TOLD: Final = Text("{it} (at most {n} from all cards together)", "{it}（各牌合计至多 {n}）")


def shipped_effects(edition: Edition) -> dict[str, Text]:
    """For `rules.toml`: `{armor_roll.effect}` is what the card with that number lets you do."""
    return {
        f"{key}.effect": _phrase(edition, number, getattr(edition.numbers, key))
        for _, _, number, key, _ in SHIPPED
    }


def new_rules(edition: Edition, rules: Mapping[str, RuleText]) -> Iterator[RuleText]:
    """A rule for each new tide and character, which leaves out any adjustment that is void."""
    numbers = edition.numbers
    for rule_id in numbers.new_rules:
        kind, _, card = rule_id.partition(".")
        name = numbers.glossary.name(kind, card)
        own = [a for every in numbers.adjustments.values() for a in every if a.rule == rule_id]
        own = [each for each in own if _has_use(edition, rules, each)]
        says, face = _PLAIN[kind][0].format(name=name), _PLAIN[kind][1]
        if own:
            effects = _AND_YOU.join(_effects(edition, own))
            says = _LEADS[kind].format(name=name, effects=effects)
            face = _ON_CARD[kind].format(effects=effects)
        if kind == "tide" and any(each.number == "carry_limit" for each in own):
            says = GAP.join([says, _LOAD_STAYS])
        is_table = not numbers.new_rules[rule_id]
        chapter, key = f"{kind}s", f"new_{kind}s"
        rule = Rule(rule_id, name, NOTHING, "stated", "", (), (), is_table, chapter, numbers=(key,))
        if kind == "character" or card in edition.tide_deck:
            yield RuleText(rule, says, (), True, face)
        else:
            yield RuleText(rule, NOTHING, (), False)


def _has_use(edition: Edition, rules: Mapping[str, RuleText], each: Adjustment) -> bool:
    key, _, entry = each.number.partition(".")
    return (
        rules[PHRASES[key].needs].in_force
        and (key != "ferocity" or edition.numbers.monsters[entry] > 0)
        and any(without != now for without, _, now in _values(edition, each))
    )


def _values(edition: Edition, each: Adjustment) -> Iterator[tuple[int, int, int]]:
    """Beside each card of the other kind: the number without this one, the sum, and the number."""
    every, is_tide = edition.numbers.adjustments[each.number], each.kind == "tide"
    others = edition.numbers.glossary.ids("character") if is_tide else set(edition.tide_deck)
    for other in (None, *others):
        alone, both = (
            ((other, None), (other, each.card)) if is_tide else ((None, other), (each.card, other))
        )
        total = edition.unadjusted[each.number] + sum(a.amount for a in every if a.holds(*both))
        yield edition.adjusted(each.number, *alone), total, edition.adjusted(each.number, *both)


def _effects(edition: Edition, own: list[Adjustment]) -> Iterator[Text]:
    """Each adjustment in words. The same change to every monster is said once."""
    fierce = [each for each in own if each.number.startswith("ferocity.")]
    in_play = sum(map(bool, edition.numbers.monsters.values()))
    is_alike = len(fierce) == in_play > 1 and len({each.amount for each in fierce}) == 1
    for each in own:
        if not is_alike or each not in fierce:
            yield _limited(edition, _phrase(edition, each.number, each.amount), [each])
        elif each == fierce[0]:
            yield _limited(edition, _phrase(edition, "ferocity", each.amount), fierce)


def _limited(edition: Edition, words: Text, adjustments: list[Adjustment]) -> Text:
    """The words, with the end of the number's range if this edition can run into it."""
    first = adjustments[0]
    values = (value for each in adjustments for value in _values(edition, each))
    ends = [now for _, total, now in values if (total - now) * first.amount > 0]
    if not ends:
        return words
    limit = _AT_MOST if first.amount > 0 else _AT_LEAST
    is_bonus = adjustable(first.number).least < 0
    return (_ALL_TOLD if is_bonus else limit).format(it=words, n=abs(min(ends)))


def _phrase(edition: Edition, number: str, amount: int) -> Text:
    key, _, entry = number.partition(".")
    on_card = key == "theft_points" and edition.rulings.usagi_bonus == "card"
    phrase = _THEFT_MARKS if on_card else PHRASES[key]
    n, kind = abs(amount), adjustable(key).entries
    named: object = Text("monster", "任何海怪")
    if entry:
        named = int(entry) if kind == "count" else edition.numbers.glossary.name(kind, entry)
    times = {1: "once", 2: "twice"}.get(n, f"up to {n} times")
    figures = {"n": n, "s": "s" * (n != 1), "entry": named, "times": times}
    return fill(phrase.less if amount < 0 else phrase.more, figures)
