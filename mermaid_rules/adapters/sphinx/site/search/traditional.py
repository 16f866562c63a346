"""Lets a question in traditional characters find simplified text, and the reverse."""

from mermaid_rules.core.script import TRADITIONAL


def forms_of(text: str) -> dict[str, str]:
    """The simplified form of each traditional character that, in either form, is in `text`."""
    forms = _from_opencc() | {chr(old): chr(new) for old, new in TRADITIONAL.items()}
    # 么 is the simplified form of 麼, though in Taiwan it also stands for 幺.
    used, results = set(text), set(forms.values())
    return {old: new for old, new in forms.items() if old not in results and {old, new} & used}


def _from_opencc() -> dict[str, str]:
    """Every character's, if OpenCC is installed. Our own table has only those of our own texts."""
    try:
        from opencc import OpenCC  # type: ignore[import-untyped, unused-ignore]
    except ImportError:
        return {}
    every = [chr(code) for code in range(0x4E00, 0xA000)]
    simple = OpenCC("tw2s").convert("\n".join(every)).split("\n")
    return {old: new for old, new in zip(every, simple, strict=True) if old != new}
