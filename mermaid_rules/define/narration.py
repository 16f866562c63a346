"""The default way to tell an event."""

import attrs

from mermaid_rules.core.events import Event
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import letter, spelled
from mermaid_rules.core.text import COLON, COMMA, SPACE, Text, as_text
from mermaid_rules.define.notation import action_text, in_chinese
from mermaid_rules.define.state import Played

_BRACKETED = Text("{what} ({more})", "{what}（{more}）")
_SECRET = Text("in secret", "保密")
_GROUP = Text("({all})", "({all})")
_CONSTANTS = {True: Text("yes", "是"), False: Text("no", "否"), None: Text("none", "无")}


def named(words: str, spec: Spec) -> Text:
    """An id or a move, with the Chinese that its author has given for it."""
    return Text(words, in_chinese(words, spec))


def shown(value: object, spec: Spec) -> Text:
    """A field's value for a reader. Blank text is a dot, so that an empty square can be seen."""
    if isinstance(value, bool) or value is None:
        return _CONSTANTS[value]
    if isinstance(value, Text):
        return value
    if isinstance(value, tuple) and type(value).__str__ is object.__str__:
        return _GROUP.format(all=SPACE.join(shown(each, spec) for each in value))
    words = spelled(value)
    return named(words if words.strip() else ".", spec)


def narrate(event: Event, spec: Spec) -> Text:
    """Who it happened to; then the move, or else the rule's title and the event's own fields."""
    if type(event).__str__ is not object.__str__:
        return as_text(event)
    rule = spec.rules.get(event.rule)
    what = rule.title if rule else as_text(event.rule)
    if isinstance(event, Played):
        secret = _BRACKETED.format(what=what, more=_SECRET)
        what = secret if event.action is None else action_text(event.action, spec)
    elif own := _own(event):
        more = COMMA.join(
            SPACE.join([named(key.replace("_", " "), spec), shown(value, spec)])
            for key, value in own.items()
        )
        what = _BRACKETED.format(what=what, more=more)
    return what if event.seat is None else COLON.join([letter(event.seat), what])


def is_worth_telling(event: Event, closing: tuple[type[Event], ...]) -> bool:
    """False of an event that says nothing but that a round is over."""
    is_bare = not _own(event) and type(event).__str__ is object.__str__
    return not (is_bare and isinstance(event, closing) and Event not in closing)


def _own(event: Event) -> dict[str, object]:
    fields = attrs.asdict(event, recurse=False)
    return {name: value for name, value in fields.items() if name not in ("rule", "seat")}


def stopped(words: Text) -> Text:
    """A sentence with a full stop, which the default narration leaves out."""
    en, zh = (each.endswith(tuple(".!?。！？")) for each in (words.en, words.zh))
    return Text(words.en + "." * (not en), words.zh + "。" * (not zh))
