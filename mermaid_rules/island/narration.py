"""Events as plain sentences."""

from typing import Any

from attrs import asdict

from mermaid_rules.core.events import Event
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, NOTHING, SPACE, Text, as_text
from mermaid_rules.core.wording import closed_up
from mermaid_rules.island import events as e
from mermaid_rules.island.adjustments import meaning
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import DOCK, SPEC, Place, Treasure

SENTENCES: dict[tuple[type[Event], str], Text] = {
    (e.Laid, "setup.board"): Text(
        "The island is laid out, {columns} by {rows}.", "铺好岛屿，共 {columns} 列 {rows} 行。"
    ),
    (e.Dealt, "setup.treasure"): Text("Cell {place} is dealt {value}.", "{place} 铺上 {value}。"),
    (e.Lurked, "setup.monsters"): Text(
        "The {monster} lurks at {place}.", "{monster}守在 {place}。"
    ),
    (e.Seated, "setup.players"): Text(
        "{who} plays {character}, and starts at the dock.", "{who} 扮演{character}，从码头出发。"
    ),
    (e.Armed, "setup.hand"): Text("{who} holds {cards}.", "{who} 的手牌是{cards}。"),
    (e.Applied, "setup.solo"): Text("{who} plays alone.", "{who} 独自游玩。"),
    (e.Applied, "variant.prank_fest"): Text(
        "{who}'s hand is dealt for a prank fest.", "{who} 按捣蛋大会的规则领牌。"
    ),
    (e.Flipped, "tide.flip"): Text(
        "Round {round} opens with the {tide} tide.", "第 {round} 轮的潮汐是{tide}。"
    ),
    (e.Dealt, "tide.shell"): Text(
        "The shell tide leaves {value} at {place}.", "贝壳潮在 {place} 留下 {value}。"
    ),
    (e.Dealt, "tide.fish"): Text(
        "The fish bring {value} to {place}.", "鱼群给 {place} 带来 {value}。"
    ),
    (e.Committed, "round.commit"): Text("{who} lays {card} face down.", "{who} 暗置了{card}。"),
    (e.Passed, "round.pass"): Text("{who} has no card, and passes.", "{who} 没有手牌，跳过。"),
    (e.Revealed, "round.resolve"): Text("{who} reveals {card}.", "{who} 亮出{card}。"),
    (e.Stowed, "round.fatigue"): Text("{who}'s {card} card {pile}.", "{who} 的{card}牌{pile}。"),
    (e.Stowed, "rest.card"): Text("{who}'s {card} card {pile}.", "{who} 的{card}牌{pile}。"),
    (e.Recovered, "action.rest"): Text(
        "{who} rests, and takes back {cards}.", "{who} 休整，收回{cards}。"
    ),
    (e.Recovered, "rest.shared"): Text(
        "{who} shares the rest, and takes back {cards}.", "{who} 跟着歇了歇，收回{cards}。"
    ),
    (e.Applied, "character.chiikawa"): Text(
        "Chiikawa's ability gives {who} another card.", "吉伊卡哇的能力让 {who} 多收回一张。"
    ),
    (e.Ate, "rest.bento"): Text("{who} eats a bento at the dock.", "{who} 在码头吃了一份便当。"),
    (e.Ate, "tide.bento"): Text(
        "The bento tide brings {who} a bento.", "正逢便当时间，{who} 吃了一份便当。"
    ),
    (e.Moved, "action.trek"): Text(
        "{who} treks from {origin} to {place}.", "{who} 从 {origin} 跋涉到 {place}。"
    ),
    (e.Moved, "trek.dock"): Text(
        "{who} walks on from {origin} to {place}.", "{who} 从 {origin} 继续走到 {place}。"
    ),
    (e.Moved, "prank.step"): Text(
        "With nobody to rob, {who} steps from {origin} to {place}.",
        "无人可抢，{who} 从 {origin} 走一步到 {place}。",
    ),
    (e.Jumped, "action.prank"): Text(
        "{who} jumps from {origin} to {target} at {place}.",
        "{who} 从 {origin} 跳到 {target} 所在的 {place}。",
    ),
    (e.Stole, "prank.steal"): Text(
        "{who} steals {card} from {victim}.", "{who} 从 {victim} 那里抢到 {card}。"
    ),
    (e.Marked, "tide.mischief"): Text(
        "The mischief tide marks {who}'s loot: it is now {card}.",
        "捣蛋时刻给 {who} 抢到的牌加上记号，成为 {card}。",
    ),
    (e.Marked, "character.usagi"): Text(
        "Usagi's bonus marks {who}'s loot: it is now {card}.",
        "乌萨奇的加分记在 {who} 抢到的牌上，成为 {card}。",
    ),
    (e.Applied, "character.usagi"): Text(
        "{who} earns Usagi's bonus for the theft.", "{who} 得到乌萨奇的抢夺加分。"
    ),
    (e.Idled, "subdue.nothing"): Text(
        "{who} finds no monster to subdue.", "{who} 没有海怪可讨伐。"
    ),
    (e.Applied, "character.armor"): Text(
        "Armor's ability adds to {who}'s roll.", "铠甲先生的能力提高了 {who} 的点数。"
    ),
    (e.Applied, "tide.armor"): Text(
        "The armor tide adds to {who}'s roll.", "铠甲先生之潮提高了 {who} 的点数。"
    ),
    (e.Rolled, "action.subdue"): Text(
        "{who} rolls {pips} against the {monster}.", "{who} 对{monster}掷出 {pips} 点。"
    ),
    (e.Subdued, "subdue.success"): Text(
        "{who} subdues the {monster} at {place}, and takes a certificate.",
        "{who} 击退了 {place} 的{monster}，领到一张讨伐证。",
    ),
    (e.Took, "subdue.take"): Text(
        "{who} takes the spoils at {place}: {card}.", "{who} 顺手从 {place} 拿走 {card}。"
    ),
    (e.Failed, "subdue.failure"): Text(
        "{who} fails, and the {monster} stays.", "{who} 讨伐失败，{monster}还在。"
    ),
    (e.Dropped, "subdue.drop"): Text(
        "{who} drops {card} at {place}.", "{who} 把 {card} 掉在了 {place}。"
    ),
    (e.Applied, "character.hachiware"): Text(
        "{who} uses Hachiware's ability, and drops nothing.", "{who} 用了哈奇的能力，什么也没掉。"
    ),
    (e.Took, "action.gather"): Text(
        "{who} gathers {card} at {place}.", "{who} 在 {place} 采到 {card}。"
    ),
    (e.Marked, "tide.dawn"): Text(
        "The dawn marks {who}'s find: it is now {card}.",
        "晓光给 {who} 采到的牌加上记号，成为 {card}。",
    ),
    (e.Idled, "gather.blocked"): Text(
        "A monster keeps {who} from gathering.", "有海怪守着，{who} 采不了。"
    ),
    (e.Idled, "gather.empty"): Text("{who} finds no treasure to take.", "{who} 脚下没有宝物可拿。"),
    (e.Idled, "carry.limit"): Text(
        "{who} has no room for another card.", "{who} 已经带满，拿不下了。"
    ),
    (e.Applied, "character.momonga_carry"): Text(
        "Momonga's ability gives {who} more room.", "鼯鼠的能力让 {who} 能多带一些。"
    ),
    (e.Applied, "tide.moonlit"): Text(
        "The moonlit tide gives {who} more room.", "月夜让 {who} 能多带一些。"
    ),
    (e.Unloaded, "dock.unload"): Text(
        "{who} unloads {cards} into the boat.", "{who} 把 {cards} 卸入小舟。"
    ),
    (e.Applied, "variant.small_boat"): Text(
        "{who}'s boat is a small one.", "{who} 用的是小号小舟。"
    ),
    (e.Lost, "boat.limit"): Text(
        "{who}'s boat overflows, and loses {cards}.", "{who} 的小舟装不下，舍弃 {cards}。"
    ),
    (e.Flooded, "flood.advance"): Text(
        "Column {column} goes under water.", "第 {column} 列被淹没。"
    ),
    (e.Applied, "character.otter"): Text(
        "As Otter, {who} loses nothing to the water.", "{who} 是海獭，被冲走也不掉宝物。"
    ),
    (e.Applied, "character.momonga_wash"): Text(
        "As Momonga, {who} loses more to the water.", "{who} 是鼯鼠，被冲走时掉得更多。"
    ),
    (e.Lost, "flood.loss"): Text(
        "The water takes {cards} from {who}.", "海水卷走了 {who} 的 {cards}。"
    ),
    (e.Moved, "flood.wash"): Text(
        "{who} is washed from {origin} to {place}.", "{who} 从 {origin} 被冲回 {place}。"
    ),
    (e.Moved, "tide.rip"): Text(
        "The rip current carries {who} from {origin} to {place}.",
        "离岸流把 {who} 从 {origin} 带到 {place}。",
    ),
    (e.RoundEnded, "round.end"): Text("Round {round} ends.", "第 {round} 轮结束。"),
    (e.Ended, "end.flood"): Text(
        "The whole island is under water, and the game ends.", "全岛被淹，游戏结束。"
    ),
    (e.Ended, "end.rounds"): Text(
        "That was the last round, and the game ends.", "最后一轮打完，游戏结束。"
    ),
    (e.Applied, "end.carry"): Text(
        "{who} is still on the island, and must be washed home.", "{who} 还在岛上，按被冲走处理。"
    ),
    (e.Lost, "end.carry"): Text(
        "{who} is still on the island, and forfeits {cards}.",
        "{who} 还在岛上，身上的 {cards} 作废。",
    ),
    (e.Unloaded, "end.carry"): Text(
        "{who} is still on the island, but banks {cards}.",
        "{who} 还在岛上，身上的 {cards} 照样计入小舟。",
    ),
    (e.Scored, "score.treasure"): Text(
        "{who} scores {points} point{s} for treasure.", "{who} 的宝物得 {points} 分。"
    ),
    (e.Scored, "score.certificates"): Text(
        "{who} scores {points} point{s} for certificates.", "{who} 的讨伐证得 {points} 分。"
    ),
    (e.Scored, "score.tiers"): Text(
        "{who} scores {points} point{s} for a set of certificates.",
        "{who} 的讨伐证阶梯奖励得 {points} 分。",
    ),
    (e.Scored, "score.bento"): Text(
        "{who} scores {points} point{s} for bento.", "{who} 的便当得 {points} 分。"
    ),
    (e.Scored, "score.thefts"): Text(
        "{who} scores {points} point{s} for thefts.", "{who} 的抢夺得 {points} 分。"
    ),
    (e.Won, "end.winner"): Text("{who} wins with {score} point{s}.", "{who} 以 {score} 分获胜。"),
}
"""For each kind of event under each rule. A field of the event goes in by its name."""

_HIDDEN = Text("{who} lays a card face down.", "{who} 暗置了一张牌。")
_NOTHING_TIRED = Text("{who} rests, with no card to take back.", "{who} 休整，没有牌可收回。")
_BOOSTED = Text(
    "{who} rolls {pips} against the {monster}, which bonuses make {total}.",
    "{who} 对{monster}掷出 {pips} 点，加成后为 {total} 点。",
)
_HINDERED = Text(
    "{who} rolls {pips} against the {monster}, which counts as only {total}.",
    "{who} 对{monster}掷出 {pips} 点，减值后为 {total} 点。",
)
_NEW_CARDS = {
    "tide": Text("The {name} tide", "潮汐“{name}”"),
    "character": Text("{name}'s ability", "“{name}”的能力"),
}
_TAKES_EFFECT = Text("{source} takes effect for {who}{how}.", "{source}对 {who} 生效{how}。")
_MARKS = Text(
    "{source} marks {who}'s loot: it is now {card}.",
    "{source}给 {who} 抢到的牌加上记号，成为 {card}。",
)
_MOST_RECITED = 3
"""A card that adjusts more numbers than this is only named."""
_PILES = {
    "hand": Text("goes back to hand", "回到手中"),
    "fatigue": Text("goes to the fatigue pile", "进入疲劳区"),
    "spent": Text("leaves the game", "移出游戏"),
}


def narrate(event: Event, edition: Edition | None = None) -> Text:
    """What happened, in one sentence. It tells no more than the event does, redacted or not."""
    numbers, fields = (
        edition.numbers if edition else Numbers.standard(),
        asdict(event, recurse=False),
    )
    words = {name: _words(name, value, numbers.glossary) for name, value in fields.items()}
    if event.rule in numbers.new_rules:
        sentence = _MARKS if isinstance(event, e.Marked) else _TAKES_EFFECT
        return closed_up(sentence.format(who=words["seat"], **_new_card(event, numbers), **words))
    one = fields.get("points", fields.get("score")) == 1
    told = _sentence(event).format(who=words["seat"], s="" if one else "s", **words)
    return closed_up(told)


def _new_card(event: Event, numbers: Numbers) -> dict[str, Text]:
    """Which new card an event is due to, and what it adjusts. The event does not say which."""
    kind, _, card = event.rule.partition(".")
    new = (numbers.new_tides if kind == "tide" else numbers.new_characters)[card]
    amounts = COMMA.join(
        SPACE.join([meaning(number, numbers.glossary), f"{amount:+}"])
        for number, amount in new.adjust.items()
    )
    how = Text(" ({all})", "（{all}）") if len(new.adjust) <= _MOST_RECITED else NOTHING
    return {"source": _NEW_CARDS[kind].format(name=new.name), "how": how.format(all=amounts)}


def _sentence(event: Event) -> Text:
    match event:
        case e.Committed(card=None):
            return _HIDDEN
        case e.Recovered(cards=()):
            return _NOTHING_TIRED
        case e.Rolled(pips=pips, total=total) if total != pips:
            return _BOOSTED if total > pips else _HINDERED
    return SENTENCES[type(event), event.rule]


def _words(field: str, value: Any, names: Glossary) -> Text:
    match field, value:
        case "seat" | "target" | "victim", int():
            return as_text(letter(value))
        case "card" | "tide" | "monster" | "character", str():
            return names.called(field, value)
        case "pile", str():
            return _PILES[value]
        case _, Place() if value == DOCK:
            return Text("the dock", "码头")
        case "card" | "value", Treasure() | int():
            return Text(f"a card worth {value}", f"一张 {value} 分宝物")
        case "cards", [Treasure() as card]:
            return _words("card", card, names)
        case "cards", [Treasure(), *_]:
            return Text("{n} cards ({cards})", "{n} 张宝物（{cards} 分）").format(
                n=len(value), cards=COMMA.join(value)
            )
        case "cards", _:
            return COMMA.join(SPEC.name("card", card) for card in value)
    return as_text(value)
