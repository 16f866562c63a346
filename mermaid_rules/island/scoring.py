"""What a player's belongings are worth."""

from mermaid_rules.core.tags import rule
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import Player


@rule("score.treasure", "score.certificates", "score.tiers", "score.bento", "score.thefts")
def points(player: Player, numbers: Numbers) -> dict[str, int]:
    """A player's points under each scoring rule. What is still carried counts for nothing."""
    certificate, tiers, bento = numbers.worths.get(player.character, numbers.worths[None])
    return {
        "score.treasure": sum([card.points for card in player.boat]),
        "score.certificates": player.certificates * certificate + player.certificate_extra,
        "score.tiers": sum([bonus for count, bonus in tiers if player.certificates >= count]),
        "score.bento": player.bento * bento + player.bento_extra,
        "score.thefts": player.bonus,
    }


def score(player: Player, numbers: Numbers) -> int:
    """A player's points in all."""
    return sum(points(player, numbers).values())
