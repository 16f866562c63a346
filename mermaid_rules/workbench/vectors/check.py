"""Judges a port's output. Every answer is worked out afresh, so the file is all that is needed."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, BinaryIO, Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.data import syntax
from mermaid_rules.data.documents import MOST_BYTES, read, read_head
from mermaid_rules.formats.shapes import Spelled, Whole, an_object, refuse
from mermaid_rules.formats.wire import Wire
from mermaid_rules.workbench.vectors import lines
from mermaid_rules.workbench.vectors.compare import Difference, compare_step, differences
from mermaid_rules.workbench.vectors.cover import Step
from mermaid_rules.workbench.vectors.perft import perft

_MOST_PERFT_STEPS: Final = 100_000
_ID: Final = Spelled(
    "[1-9][0-9]{0,8}-[0-9a-f]{8}",
    str,
    Text('an id such as "12-03fa9c1b"', '形如 "12-03fa9c1b" 的编号'),
)
_NO_HEADER: Final = Text(
    "the header is missing: copy the first line of the vectors unchanged",
    "缺少文件头：请原样照抄向量文件的第一行",
)
_ALTERED: Final = Text(
    "this is not the question that has this id: copy it unchanged",
    "题目与编号不符：请原样照抄题目",
)


class Finding(NamedTuple):
    """The first thing wrong. A vector that is missing has no line and no id."""

    line: int | None
    id: str | None
    action: str | None
    difference: Difference


class Verdict(NamedTuple):
    vectors: int
    passed: int
    finding: Finding | None


def content_of(stream: BinaryIO) -> bytes:
    """A vector file of any length. A stream that starts with no header may have no end either."""
    start = stream.read(MOST_BYTES)
    if len(start) == MOST_BYTES and b'"vectors"' not in start.replace(b"\0", b""):
        with syntax.blamed(1):
            refuse("", _NO_HEADER)
    return start + stream.read()


def check(content: bytes, skipped: Collection[str] = ()) -> Verdict:
    """Compare each vector up to the first difference. Raises `BadInput` for an unreadable file."""
    wire, total, vectors = _read(content)
    for passed, (number, (line, vector)) in enumerate(vectors.items()):
        with syntax.blamed(line):
            finding = next(_findings(wire, number, line, vector, skipped), None)
        if finding:
            return Verdict(total, passed, finding)
    if len(vectors) < total:
        first = next(number for number in range(1, total + 1) if number not in vectors)
        wrong = Text(
            "{n} of {total} vectors are missing, from number {first}",
            "{total} 条向量中缺少 {n} 条，从第 {first} 条起",
        ).format(n=total - len(vectors), total=total, first=first)
        return Verdict(total, len(vectors), Finding(None, None, None, Difference("", None, wrong)))
    return Verdict(total, total, None)


def _read(content: bytes) -> tuple[Wire, int, dict[int, tuple[int, dict[str, Any]]]]:
    """The game, the count that the header promises, and each vector and its line, by number."""
    found = list(syntax.values(syntax.decoded(content)))
    if not found:
        refuse("", Text("the file is empty", "文件是空的"))
    (line, header), *rest = found
    with syntax.blamed(line):
        if "vectors" not in an_object(header, ""):
            refuse("", _NO_HEADER)
        wire, total = read_head(header), Whole(1).read(header["vectors"], "vectors")
    vectors = {}
    for line, vector in rest:
        with syntax.blamed(line):
            number = int(_ID.read(an_object(vector, "", "id")["id"], "id").partition("-")[0])
            an_object(
                vector, "", "state", *(["depth"] if "depth" in vector else ["action", "viewer"])
            )
            if number in vectors:
                refuse(
                    "id", Text("vector {n} is given twice", "第 {n} 条向量重复").format(n=number)
                )
            if number > total:
                refuse(
                    "id", Text("the header has {n} vectors", "文件头只有 {n} 条").format(n=total)
                )
            vectors[number] = line, vector
    return wire, total, vectors


def _findings(
    wire: Wire, number: int, line: int, vector: dict[str, Any], skipped: Collection[str]
) -> Iterator[Finding]:
    state = read(wire, "state", vector["state"], "state")
    if "depth" in vector:
        depth = Whole(1, lines.MOST_DEPTH).read(vector["depth"], "depth")
        step, question = None, lines.perft_question(wire, state, depth)
    else:
        viewer = Whole(0, len(state.scores()) - 1).read(vector["viewer"], "viewer")
        step = Step(state, read(wire, "action", vector["action"], "action"), viewer)
        question = lines.step_question(wire, step)
    edition, stated = question["state"]["edition"], vector["state"]["edition"]["rulings"]
    edition["rulings"] = {
        name: edition["rulings"][name] for name in stated
    }  # The game may gain more.
    if lines.vector_id(number, question) != vector["id"]:
        refuse("id", _ALTERED)
    if step is None:
        counts = list(islice(perft(state, _MOST_PERFT_STEPS), depth))
        if len(counts) < depth:
            refuse("depth", Text("too deep to count", "太深，无法计数"))
        found = differences(("perft",), counts, vector.get("perft"), None)
    elif step.action not in state.legal_actions():
        refuse("action", Text("not legal in this state", "在此局面下不合法"))
    else:
        found = compare_step(wire, step, vector, skipped)
    return (Finding(line, vector["id"], step and str(step.action), each) for each in found)
