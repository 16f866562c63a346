"""Phrases that every game needs."""

import re
from collections.abc import Callable, Iterable, Sequence

from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import COMMA, Text, as_text

# Chinese has a space beside a letter or a figure, but none between its own characters.
_NEEDLESS_SPACE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])| (?=[，。：）])")

MALFORMED = (TypeError, ValueError, KeyError, AttributeError)
"""What an action raises if it was built by hand from the wrong things."""
NONE = Text("none", "无")
GAME_OVER = Text("the game is over", "游戏已经结束")


def closed_up(text: Text) -> Text:
    """A filled-in sentence, without the spaces that Chinese does not want."""
    return Text(text.en, _NEEDLESS_SPACE.sub("", text.zh))


def listed(items: Iterable[object]) -> Text:
    """The items with commas between them, or `none`."""
    text = COMMA.join(items)
    return text if text.en else NONE


def either(items: Sequence[object]) -> Text:
    """`3, 4 or 5`."""
    *most, last = items
    return Text(" or ", " 或 ").join([COMMA.join(most), last] if most else [last])


def every(items: Sequence[object]) -> Text:
    """`3, 4 and 5`, or `none`."""
    if len(items) < 2:
        return listed(items)
    return Text(" and ", "、").join([COMMA.join(items[:-1]), items[-1]])


def span(counts: Sequence[int]) -> Text:
    """`3 to 6` if there are more than two counts and none is left out; otherwise `1, 3 or 4`."""
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return Text(" to ", " 至 ").join([counts[0], counts[-1]])
    return either(counts)


def no_option(
    action: object,
    duty: Text,
    options: Iterable[Action],
    write: Callable[[Action], str | Text] = str,
) -> Text:
    """The refusal of last resort: what was offered, what is asked for, and what would do."""
    try:
        words = as_text(write(action) if isinstance(action, Action) else action)
    except MALFORMED:
        words = as_text(repr(action))
    shown = Text(quoted(words.en), quoted(words.zh))
    if not isinstance(action, Action):
        shown = as_text(f"the {type(action).__name__} {shown}")
    reason = Text(
        "{action} is not an option: {duty} ({options})", "不能选 {action}：{duty}（{options}）"
    )
    return reason.format(action=shown, duty=duty, options=COMMA.join(map(write, options)))
