"""A game as HTML that a reader steps through. Without JavaScript it is a list and a picture.

A page holds any number of steppers, and `stepper.css` and `stepper.js` from `ASSETS` once.
"""

from pathlib import Path
from typing import Final

from mermaid_rules.workbench.stepper.markup import record_link, stepper
from mermaid_rules.workbench.stepper.steps import Step, steps_of
from mermaid_rules.workbench.stepper.witnesses import witness_html

__all__ = ["ASSETS", "Step", "record_link", "stepper", "steps_of", "witness_html"]

ASSETS: Final = Path(__file__).parent / "assets"
