"""Names as people type them: any case, width, spacing or accepted alias."""

import unicodedata
from collections.abc import Iterable, Mapping

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import COMMA, NOTHING, Text

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−ー"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\ufe0f\u00ad"))
_LOOK_ALIKES = _DASHES | _INVISIBLE
_JOINERS = dict.fromkeys(map(ord, " _-·・•‧"))
_MOST_LISTED = 16
_PIECE = 256


def narrow(text: str) -> str:
    """Text with full-width and other look-alike characters in their ordinary forms."""
    # In pieces, since sorting one endless run of accents would take quadratic time.
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return text if text.isascii() else "".join(unicodedata.normalize("NFKC", p) for p in pieces)


def tidy(text: str) -> str:
    """Text in lower case, with ordinary digits and punctuation, single spaces and no full stop."""
    plain = narrow(text).translate(_LOOK_ALIKES)
    return " ".join(plain.casefold().split()).rstrip(" .。")


def fold(name: str) -> str:
    """What is left of a name when all that people vary in typing it is taken away."""
    return tidy(name).translate(_JOINERS)


def quoted(text: object) -> str:
    """A user's words, fit to put in a message: short, on one line, with no control codes."""
    words = str(text)
    return repr(words if len(words) <= 60 else words[:57] + "...")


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
    ids = list(dict.fromkeys(names.values() if isinstance(names, Mapping) else names))
    few = len(ids) <= _MOST_LISTED
    hint = NOTHING
    if near := nearest(str(text), names, 0.55 if few else 0.4):
        hint = Text("; did you mean {name}?", "；是不是想写 {name}？").format(name=quoted(near))
    elif few and ids:
        hint = Text("; choose from {names}", "；可选：{names}").format(names=COMMA.join(ids))
    message = Text("unknown {what} {text}{hint}", "未知的{what} {text}{hint}")
    return message.format(what=what, text=quoted(text), hint=hint)


def nearest(text: str, names: Iterable[str], likeness: float = 0.7) -> str | None:
    """The name most like `text`, if any is like enough. One wrong character in two is enough."""
    from difflib import get_close_matches

    spellings = {fold(spelling): spelling for spelling in reversed(list(names))}
    cutoff = likeness if text.isascii() else min(likeness, 0.5)
    near = get_close_matches(fold(text[:60]), spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else None
