"""The lines of a vector file. Each asks a question, and has the engine's answer beside it."""

import hashlib
import json
from typing import Any, Final

from mermaid_rules.core.state import State
from mermaid_rules.data.documents import write
from mermaid_rules.formats.wire import Wire
from mermaid_rules.workbench.vectors.cover import Step

MOST_DEPTH: Final = 12


def step_question(wire: Wire, step: Step) -> dict[str, Any]:
    """What a port is given of a step."""
    state, action = write(wire, "state", step.state), write(wire, "action", step.action)
    return {"state": state, "action": action, "viewer": step.viewer}


def step_answer(wire: Wire, step: Step) -> dict[str, Any]:
    """What a port has to work out. `odds` pairs with `legal`, and is null unless chance acts."""
    after, events = step.state.step(step.action)
    return {
        "legal": [write(wire, "action", action) for action in step.state.legal_actions()],
        "odds": [f"{p.numerator}/{p.denominator}" for _, p in step.state.chances()] or None,
        "events": [write(wire, "event", event) for event in events],
        "next": write(wire, "state", after),
        "view": write(wire, "view", after.view(step.viewer)),
        "winners": list(after.winners()),
    }


def perft_question(wire: Wire, state: State, depth: int) -> dict[str, Any]:
    """What a port is given to count."""
    return {"state": write(wire, "state", state), "depth": depth}


def vector_id(number: int, question: dict[str, Any]) -> str:
    """A vector's number and a digest of its question, so that one cannot pass for another."""
    digest = hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()
    return f"{number}-{digest[:8]}"
