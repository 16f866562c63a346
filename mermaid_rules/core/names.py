"""Names as people type them: any case, width, spacing or accepted alias."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.script import TRADITIONAL
from mermaid_rules.core.text import COMMA, NOTHING, Text

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−ー"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\ufe0f\u00ad"))
_LOOK_ALIKES = _DASHES | _INVISIBLE | TRADITIONAL
_JOINERS = dict.fromkeys(map(ord, " _-·・•‧"))
_MOST_LISTED = 16
_PIECE = 256


def narrow(text: str) -> str:
    """Text with full-width and other look-alike characters in their ordinary forms."""
    # In pieces, since sorting one endless run of accents would take quadratic time.
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return text if text.isascii() else "".join(unicodedata.normalize("NFKC", p) for p in pieces)


def tidy(text: str) -> str:
    """Text in lower case and simplified Chinese, with plain signs, single spaces and no stop."""
    plain = narrow(text).translate(_LOOK_ALIKES)
    return " ".join(plain.casefold().split()).rstrip(" .。")


def fold(name: str) -> str:
    """What is left of a name when all that people vary in typing it is taken away."""
    return tidy(name).translate(_JOINERS)


def snake_case(name: str) -> str:
    """`RollDie` as `roll_die`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).strip("_").lower()


def quoted(text: object) -> str:
    """A user's words, fit to put in a message: short, on one line, with no control codes."""
    words = str(text)
    return repr(words if len(words) <= 60 else words[:57] + "...")


def spellings_of(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """For `lookup`: each id and each of its other names. No name takes the place of an id."""
    spellings = {name: name for name in names}
    for name, others in names.items():
        for other in others:
            spellings.setdefault(other, name)
    return spellings


def lookup(text: object, what: Text, names: Iterable[str] | Mapping[str, str]) -> str:
    """The id that `text` names. `names` is the ids, or maps each accepted spelling to its id."""
    spellings = names if isinstance(names, Mapping) else {name: name for name in names}
    if isinstance(text, str):
        if text in spellings:
            return spellings[text]
        folded = fold(text)
        for spelling, name in spellings.items():
            if fold(spelling) == folded:
                return spellings.get(name, name)
    raise BadInput(unknown(text, what, spellings))


def unknown(text: object, what: Text, names: Iterable[str] | Mapping[str, str]) -> Text:
    """The message about an unknown name. It offers the nearest one, or else all of them."""
    spellings: Mapping[str, str]
    spellings = names if isinstance(names, Mapping) else {name: name for name in names}
    chinese = {name: spelt for spelt, name in reversed([*spellings.items()]) if not spelt.isascii()}
    ids = [Text(name, chinese.get(name) or name) for name in dict.fromkeys(spellings.values())]
    few = len(ids) <= _MOST_LISTED
    hint = NOTHING
    if near := nearest(str(text), spellings):
        hint = Text("; did you mean {name}?", "；是不是想写 {name}？").format(name=quoted(near))
    elif few and ids:
        hint = Text("; choose from {names}", "；可选：{names}").format(names=COMMA.join(ids))
    message = Text("unknown {what} {text}{hint}", "未知的{what} {text}{hint}")
    return message.format(what=what, text=quoted(text), hint=hint)


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The name of which `text` is most likely a slip, if there is any."""
    slips = {name: _slips(text[:60], name) for name in names}
    return min((name for name in slips if slips[name] <= 1), key=slips.__getitem__, default=None)


def is_typo(text: str, names: Iterable[str]) -> bool:
    """Whether `text` is one keystroke from a name, and so hardly meant as a new one."""
    typed = fold(text[:60])
    return len(typed) > 3 and typed.isascii() and any(_edits(typed, fold(n)) <= 1 for n in names)


def _slips(text: str, name: str) -> float:
    """How far apart two names are, where 1 is as far as a slip goes.

    That is one character in three, or in two of Chinese, and three in all; or the same words in
    another order; or the start, or some of the words, of a name at most twice as long.
    """
    typed, meant = fold(text), fold(name)
    short, long = sorted((typed, meant), key=len)
    allowed = min(3, len(long) // (3 if long.isascii() else 2))
    if len(long) - len(short) <= allowed and (edits := _edits(typed, meant)) <= allowed:
        return edits / (len(long) + 1)
    fewer, more = sorted(
        (set(re.findall(r"[^\W_]+", tidy(each))) for each in (text, name)), key=len
    )
    is_part = (len(short) >= 3 and long.startswith(short)) or (fewer and fewer <= more)
    return 1 - len(short) / len(long) / 2 if is_part and 2 * len(short) >= len(long) else 2


def _edits(one: str, other: str) -> int:
    """How many characters must be added, dropped, changed, or swapped with the next."""
    before: list[int] = []
    last = list(range(len(other) + 1))
    for i, a in enumerate(one):
        row = [i + 1]
        for j, b in enumerate(other):
            row.append(min(row[j] + 1, last[j + 1] + 1, last[j] + (a != b)))
            if i and j and a == other[j - 1] and b == one[i - 1]:
                row[-1] = min(row[-1], before[j - 1] + 1)
        before, last = last, row
    return last[-1]
