"""The island's line drawings. A character has only an emblem, which is nobody's likeness."""

from math import cos, pi, sin
from typing import Final

from mermaid_rules.workbench.publish.kit.art import ring, waves


def _star(points: int, inner: float, outer: float = 11) -> str:
    corners = [((outer, inner)[i % 2], pi * i / points) for i in range(2 * points)]
    return "M" + "L".join(f"{12 + r * sin(a):.1f} {12 - r * cos(a):.1f}" for r, a in corners) + "z"


def _polygon(sides: int) -> str:
    return _star(sides, 11 * cos(pi / sides))


FLAG: Final = "M5 23V2M5 3h15l-4 5 4 5H5"
RIPPLE: Final = waves(12)
BOAT: Final = "M2 16h20l-4 6H6zM12 16V2l8 11h-8M12 5l-6 8h6"
TEMPLE: Final = "M1 3q11 3 22 0l-1 4q-10 2-20 0zM4 12h16M7 8 6 22M17 8l1 14M12 8v4"
BENTO: Final = (
    "M4 7h16q2 0 2 2v10q0 2-2 2H4q-2 0-2-2V9q0-2 2-2zM13 7v14M13 14h9M3 4.5 21 2M3 4.5h18"
    + ring(7.5, 14, 1.8)
)
CERTIFICATE: Final = "M13 19H2V4h20v15h-2M6 8.5h12M6 12h6M14.5 18l-1 5 3-1.5 3 1.5-1-5" + ring(
    16.5, 15.5, 3
)
SPARKLE: Final = _star(4, 3)
SHIELD: Final = "M12 2q4 3 9 3q0 13-9 17Q3 18 3 5q5 0 9-3zM12 7v9M8 11h8"
_MASK: Final = (
    "M1 8q5-3 11 0q6-3 11 0q0 9-6 9q-3 0-5-3q-2 3-5 3q-6 0-6-9z"
    "M4.5 11q2.5-2 5 1q-3 2-5-1zM19.5 11q-2.5-2-5 1q3 2 5-1z"
)
_MOON: Final = "M12 3a9 9 0 1 0 9 11A7.5 7.5 0 0 1 12 3z"
_SHELL: Final = (
    "M9 19 2 11q0-4 4-4q1-4 4-3q2-2 4 0q3-1 4 3q4 0 4 4l-7 8l2 2H7z"
    "M6 7l4.5 11M10 4l1.5 14M14 4l-1.5 14M18 7l-4.5 11"
)

ACTIONS: Final = {
    "gather": "M2 11h20M4 11l2 10h12l2-10M6 11q0-8 6-8t6 8M5 16h14M9.5 11l.5 10M14.5 11l-.5 10",
    "trek": "M5 2h9v8q1 3 5 4t3 5v2H11l-1-1.5V21H4V13zM4 18h18M14 6h-3M14 9.5h-3M16 12.8l-2 2",
    "subdue": "M22 2v4L11 17l-4-4L18 2zM9 15l9-9M4 11l9 9M8 16l-4 4" + ring(3, 21, 1.4),
    "prank": _MASK,
    "rest": "M9 6a8 8 0 1 0 9 10A7 7 0 0 1 9 6zM13 7h4l-4 4.5h4M19 2h3.5L19 6h3.5",
}
TIDES: Final = {
    "calm": "M2 19h20M6 22h12M12 1v2M4 9H2M22 9h-2M5 2.5l1.5 1.5M19 2.5 17.5 4" + ring(12, 10, 4.5),
    "dawn": "M1 17h22M6 21h12M6 17a6 6 0 0 1 12 0M12 4v4M3.5 8.5 6 11M20.5 8.5 18 11",
    "moonlit": _MOON + "M19 3v5M16.5 5.5h5",
    "shell": _SHELL,
    "fish": "M1 12q8-11 17 0q-9 11-17 0zM18 12l5-5v10zM8.5 8q2 4 0 8" + ring(5.5, 11.3, 0.4),
    "mischief": _MASK,
    "armor": SHIELD,
    "bento": BENTO,
    "spring": "M1 17Q5 17 7 10T15 3q5 0 6 5q-7-2-7 3.5T23 17" + waves(21),
    "rip": "M12 12a1.5 1.5 0 0 1 3 0a3.5 3.5 0 0 1-7 0a5.5 5.5 0 0 1 11 0"
    "a7.5 7.5 0 0 1-15 0a9.5 9.5 0 0 1 15-7.7",
}
"""A tide that is not here is drawn as plain water."""
TREASURES: Final = {
    1: _SHELL,
    2: "M2 15q10 3 20 0q-2 7-10 7T2 15zM4 14Q1 3 12 3t8 11M8 6l1 3M12 5v3M16 6l-1 3"
    + ring(12, 13.3, 3),
    3: "M12 14a1.5 1.5 0 0 0-3 0a3.5 3.5 0 0 0 7 0a6 6 0 0 0-12 0q0 8 9 8h8q1-5-5-7"
    "M10 2v3M2 5l2 2.5M18 5l-2 2.5M22 10l-3 1",
    4: "M12 2q9 8 9 13q0 7-9 7t-9-7q0-5 9-13zM6 14q6 7 12 0M8.5 10.5q3.5 4 7 0",
    5: "M4 18 2 7l6 5 4-8 4 8 6-5-2 11zM4 21h16" + ring(12, 14, 1.2),
}
SHRIMP: Final = (
    "M3 9q4-3 11-3q8 0 8 8q0 7-8 7l-5 2 2-3-2-3 5 1q3 0 3-3t-4-3Q6 13 3 9z"
    "M13 6v6M19 7.5 16 12.5M22 14l-5 1M19.5 19.5 16 17.5M3 9Q1 2 10 2h7M7 12l-1 3M10 12.3l-1 3"
    + ring(8.5, 9, 0.5)
)
GEM: Final = "M6 4h12l5 6-11 12L1 10zM1 10h22M9.5 4 7 10l5 12 5-12-2.5-6"
"""For a treasure of any other value."""
MONSTERS: Final = {
    "seaweed": "M10 22q-3-5 0-10t1-10q5 5 2 11t1 9M7 22q-5-3-4-7t-1-7q6 3 5 8M17 22q-1-5 1-8t4-6"
    "q0 5-1 8t-4 6M3 22h18",
    "crab": "M5 15q0-5 7-5t7 5q0 4-7 4t-7-4zM6.5 12 4 9Q0 6 3 2l1.5 4L7 3q1 5-3 6"
    "M17.5 12 20 9q4-3 1-7l-1.5 4L17 3q-1 5 3 6M5 15l-4 2M6.5 17.5 3 21M19 15l4 2"
    "M17.5 17.5 21 21M10 10V8M14 10V8",
    "octopus": "M7 13Q3 2 12 2t5 11q2 5 6 2M7 13q-2 5-6 2M9 14q0 7-6 7M15 14q0 7 6 7"
    "M11 15q.5 5-2 8M13 15q-.5 5 2 8" + ring(9.7, 9, 0.6) + ring(14.3, 9, 0.6),
    "shark": "M4 17Q7 5 19 3q-4 7 0 14" + waves(17, 21),
}
LURKER: Final = (
    "M6 19q1-5 5-8t1-4q-2 0-1.5 2Q7 8 8.5 4.5T15 3q4 3 1.5 8t-1 8M18.5 19q0-4 4-6q-1.5 3-1 6"
    + ring(12, 14.5, 0.5)
    + ring(14.3, 10.8, 0.5)
    + waves(19)
)
"""For any other monster."""

_EMBLEMS: Final = (
    ring(12, 12, 10),
    "M12 2 23 21H1z",
    "M3 3h18v18H3z",
    "M12 1l9 11-9 11-9-11z",
    _star(5, 4.6, 11.5),
    "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
    _polygon(6),
    "M12 21Q1 13 2 7q1-4 5-4t5 5q1-5 5-5t5 4q1 6-10 14z",
    "M4 2h16L4 22h16z",
    _star(8, 6.5),
    "M14 1 4 14h7l-1 9L20 10h-7z",
)


def emblem(index: int) -> str:
    """A shape by which to know the character with that place in the list."""
    return _EMBLEMS[index % len(_EMBLEMS)]
