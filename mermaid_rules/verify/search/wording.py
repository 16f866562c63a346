"""What a search has seen, in words."""

from typing import Final

from mermaid_rules.core.text import Text
from mermaid_rules.verify.search.walking import Findings

_SEEN: Final = {
    "complete": Text("The search saw every state: {n} in all.", "搜索遍历了全部状态，共 {n} 个。"),
    "budget": Text(
        "The search stopped after {n} states; --budget lets it go on.",
        "搜索在 {n} 个状态后停止；可用 --budget 让它继续。",
    ),
    "memory": Text(
        "The search filled its {memory} MB with {n} states; --memory gives it more.",
        "搜索的 {memory} MB 内存在 {n} 个状态后用完；可用 --memory 增加。",
    ),
}
ONLY_THESE_COMPONENTS: Final = Text(
    "A search sees only the components in use. It found no witness, but another set may have one.",
    "搜索只涉及现有配件。它没有找到见证对局，但换一套配件可能就有。",
)


def extent(found: Findings, memory: int) -> Text:
    """How far a search got that found no witness, in so many megabytes."""
    return _SEEN[found.stop].format(n=f"{found.states:,}", memory=memory)
