"""What a player looks up during a game."""

from typing import Final

from mermaid_rules.core.rulebook import card_text
from mermaid_rules.core.text import COMMA, SPACE, Text
from mermaid_rules.island.publish.chapters import FEROCITY, actions, monsters, name, tides
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import Items, Paragraph, Section

_ROUND: Final = Text("A round", "一轮的流程")
_STEPS: Final = {
    "tide.flip": Text("Flip a tide card.", "翻开一张潮汐卡。"),
    "round.commit": Text("Lay an action card face down.", "暗置一张行动牌。"),
    "round.resolve": Text("Reveal, and resolve in the order below.", "亮牌，按下面的顺序结算。"),
    "flood.advance": Text("Let the water rise.", "涨潮。"),
}
_ACTIONS: Final = Text("Actions, in order", "行动（按结算顺序）")
_CARRYING: Final = Text("Carrying treasure", "携带宝物")
_CARGO: Final = ("carry.limit", "dock.unload", "boat.limit", "flood.wash", "flood.loss")
_TIDES: Final = Text("Tides (columns flooded)", "潮汐（淹没列数）")
_TIDE: Final = Text("{name} ({n})", "{name}（{n}）")
_CHARACTERS: Final = Text("Characters", "角色")
_MORE: Final = Text("More rules", "新增规则")
_END: Final = Text("The end and the score", "终局与计分")


def reference(brief: Brief) -> list[Section]:
    numbers = brief.edition.numbers

    def whole(*rules: str) -> list[Paragraph]:
        return [Paragraph(brief.says(rule)) for rule in rules if brief.has(rule)]

    steps = [Paragraph(words) for rule, words in _STEPS.items() if brief.has(rule)]
    cards = [
        Paragraph(card_text(brief.rules, "action", card), name(brief, "card", card))
        for card in actions(brief)
    ]
    ferocity = COMMA.join(
        SPACE.join([name(brief, "monster", each), numbers.ferocity[each]])
        for each in monsters(brief)
    )
    events = [
        Paragraph(
            card_text(brief.rules, "tide", tide),
            _TIDE.format(name=name(brief, "tide", tide), n=numbers.tide_columns[tide]),
        )
        for tide in tides(brief)
    ]
    abilities = [
        Paragraph(ability, name(brief, "character", who))
        for who in numbers.glossary.ids("character")
        if (ability := card_text(brief.rules, "character", who)).en
    ]
    return [
        Section(_ROUND, [Items(steps, is_numbered=True)]),
        Section(_ACTIONS, [Items(cards, is_numbered=True)]),
        Section(FEROCITY, [Paragraph(ferocity)] if ferocity.en else []),
        Section(_CARRYING, whole(*_CARGO)),
        Section(_TIDES, events),
        Section(_CHARACTERS, abilities),
        Section(_END, whole(*brief.chapter("end"))),
        Section(_MORE, brief.paragraphs(*brief.chapter("rules"))),  # Those of a derived game.
    ]
