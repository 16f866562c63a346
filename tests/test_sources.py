import ast

import pytest

from mermaid_rules.runtime.sources import closure, modules, syntax


def said(code):
    return syntax(ast.parse(code))


def test_comments_docstrings_and_layout_say_nothing():
    noted = '"""A."""\nclass C:  # B.\n    """C."""\n    x = f(\n  (0x10),\n"a" "b",)\n    """D."""'
    assert said(noted) == said("class C: x = f(16, 'ab')")


def test_any_other_change_says_something():
    codes = [
        *("x = 1", "x = 1.0", "x = True", "x = '1'", "x = b'1'", "x = None", "x = y", "x = 'y'"),
        *("x = [a, b]", "x = [b, a]", "x = (a, b)", "x = a[b:]", "x = a[:b]", "x = a - b"),
        *("x = f'{a}'", "x = f'{a!r}'", "x = f'{a:3}'", "x = f'{{a}}'", "x = f'{a} '", "x = f'a'"),
        *("if a:\n b\n c", "if a:\n b\nc", "if a: b\nelse: c", "def f(*, a=1, b): 0"),
        *("def f(*, a, b=1): 0", "from . import a", "from .. import a"),
    ]
    assert len({said(code) for code in codes}) == len(codes)


def test_the_text_is_the_same_in_every_python():
    assert said("def f(a): return f'é{a:>{a}}' 'b'") == (
        "Module(body=[FunctionDef(name='f',args=arguments(args=[arg(arg='a')]),body=[Return(value="
        "f(c3a9{FormattedValue(value=a,conversion=-1,format_spec="
        "f(3e{FormattedValue(value=a,conversion=-1)}))}62))])])"
    )


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("import os", []),
        ("import p.b", ["p.b", "p.c"]),
        ("from p import b", ["p.b", "p.c"]),
        ("from .b import name", ["p.b", "p.c"]),
        ("from p.sub.d import name", ["p.c", "p.sub", "p.sub.d"]),
        ("class C:\n def f():\n  try: 0\n  except E: import p.c", ["p.c"]),
        ("if TYPE_CHECKING: import p.b\nelse: import p.c", ["p.c"]),
        ("PROGRAM = Path(__file__).with_name('c.py')", ["p.c"]),
        ("def f(): import p.shown", []),
        ("import p.shown", ["p.shown"]),
    ],
)
def test_the_closure_has_what_a_module_may_load(tmp_path, code, reached):
    files = {"a": code, "b": "import p.a, p.c", "c": "", "shown": "", "__init__": ""}
    files |= {"sub/__init__": "from .. import c", "sub/d": ""}
    (tmp_path / "p" / "sub").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "p" / f"{name}.py").write_text(text)
    assert list(closure(modules(tmp_path / "p"), ["p.a"], {"p.shown"})) == ["p", "p.a", *reached]
