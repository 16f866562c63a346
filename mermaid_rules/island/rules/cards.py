"""How tides and characters adjust a number in play. `../adjustments.py` lists the numbers.

A rule asks its question of a number here, and each card that changes the answer is told of.
"""

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import Seat
from mermaid_rules.island.adjustments import total
from mermaid_rules.island.events import Applied, Idled
from mermaid_rules.island.state import State


def current(state: State, seat: Seat, number: str) -> int:
    """A number as it stands for a player in this round."""
    edition = state.edition
    if not edition.numbers.adjustments[number]:
        return edition.unadjusted[number]
    return edition.adjusted(number, state.players[seat].character, state.tide)


def stages(state: State, seat: Seat, number: str) -> tuple[int, int]:
    """A number with the player's character alone, and then with the tide too."""
    edition, character = state.edition, state.players[seat].character
    return edition.adjusted(number, character), edition.adjusted(number, character, state.tide)


def use(state: State, seat: Seat, number: str, tell: Tell) -> int:
    """The current number, when it is put to use: each card that changes it takes effect."""
    usual = state.edition.unadjusted[number]
    if not state.edition.numbers.adjustments[number]:
        return usual
    own, both = stages(state, seat, number)
    credit(state, seat, number, own != usual, both != own, tell)
    return both


def extra_worth(state: State, seat: Seat, number: str, tell: Tell) -> int:
    """What the tide adds, for good, to the points for something that a player earns now."""
    if not state.edition.numbers.adjustments[number]:
        return 0
    own = state.edition.adjusted(number, state.players[seat].character)
    return use(state, seat, number, tell) - own


def reaches(state: State, seat: Seat, number: str, amount: int, tell: Tell) -> bool:
    """Whether an amount is at least a number that only characters adjust."""
    least, usual = current(state, seat, number), state.edition.unadjusted[number]
    if least != usual:
        credit(state, seat, number, (amount >= least) != (amount >= usual), False, tell)
    return amount >= least


def beyond(state: State, seat: Seat, number: str, count: int, tell: Tell) -> int:
    """By how much a count passes a limit that only characters adjust. It is negative if below."""
    limit, usual = current(state, seat, number), state.edition.unadjusted[number]
    if limit != usual:
        credit(state, seat, number, count > min(limit, usual), False, tell)
    return count - limit


def shift(state: State, seat: Seat, number: str, usual: int, most: int, tell: Tell) -> int:
    """The current number, when it is added to `usual` for a result from 0 to `most`."""
    own, extra = stages(state, seat, number)
    alone, with_tide = min(max(usual + own, 0), most), min(max(usual + extra, 0), most)
    credit(state, seat, number, alone != usual, with_tide != alone, tell)
    return extra


def allows(
    state: State, seat: Seat, number: str, usual: int, count: int, refusal: str, tell: Tell
) -> bool:
    """Whether a limit, which is `usual` before any card, allows `count`.

    Each card that decides this takes effect. So does the rule `refusal`, if the answer is no.
    """
    numbers, over = state.edition.numbers, count - usual
    is_lowered = number in numbers.lowered
    if over <= 0 and not is_lowered:
        return True
    every, character = numbers.adjustments[number], state.players[seat].character
    own = total(usual, every, character, None) - usual
    if over > total(usual, every, character, state.tide) - usual:
        if is_lowered:
            credit(state, seat, number, own < 0 and over <= 0, over <= own, tell)
        if refusal:
            tell(Idled, refusal, seat)
        return False
    credit(state, seat, number, own > 0 and over > 0, over > own, tell)
    return True


def credit(
    state: State, seat: Seat, number: str, by_character: bool, by_tide: bool, tell: Tell
) -> None:
    """Tell whether the player's character, and the tide, made a difference through a number."""
    if by_character and (rule_id := rule_of(state, seat, number, "character")):
        tell(Applied, rule_id, seat)
    if by_tide and (rule_id := rule_of(state, seat, number, "tide")):
        tell(Applied, rule_id, seat)


def rule_of(state: State, seat: Seat, number: str, kind: str) -> str:
    """The rule of the character or the tide that is known to be adjusting a number."""
    found = ""
    for each in state.edition.numbers.adjustments[number]:
        if each.kind == kind and (
            not found or each.holds(state.players[seat].character, state.tide)
        ):
            found = each.rule
    return found
