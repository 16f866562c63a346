"""The ship's line drawings."""

from typing import Final

from mermaid_rules.workbench.publish.kit.art import ring

RAT_BODY: Final = "M4 17Q3 8 12 8q3 0 4.5 2a2 2 0 1 1 2.5 2l4.5 4q-.5 1-2 1z"
RAT_TAIL: Final = "M4 16q-4 1-3 3.5t8 1"
CHEESE: Final = "M2 11h20v9H2zM2 11l14-7q5 2 6 7" + ring(7, 15.5, 1.5) + ring(16, 16, 2)
LIFEBUOY: Final = (
    ring(12, 12, 10) + ring(12, 12, 5) + "M5 5l3.5 3.5M19 5l-3.5 3.5M5 19l3.5-3.5M19 19l-3.5-3.5"
)
SIGNS: Final = {
    "arrow": "M12 22V3M5 10l7-7 7 7",
    "anchor": "M12 6v16M7.5 9.5h9M3 14q1 8 9 8t9-8M1.5 16.5 3 14l3 1.5M22.5 16.5 21 14l-3 1.5"
    + ring(12, 4, 2),
}
