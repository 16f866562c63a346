"""What the package's source says, and what it imports, read without running it."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from pathlib import Path


def modules(package: Path) -> dict[str, Path]:
    """The file of each module in a package's folder, by its full name."""
    return {
        ".".join((package.name, *path.relative_to(package).parts))
        .removesuffix(".py")
        .removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }


def closure(
    files: dict[str, Path], roots: Iterable[str], aside: Collection[str] = ()
) -> dict[str, str]:
    """The `syntax` of these modules, and of each of `files` that they may load, by name.

    An import inside a function counts, unless it is of a module set `aside`. So does a program
    beside a module that names its file. An import by a computed name is not seen: make it a root.
    """
    found: dict[str, str] = {}
    waiting = list(roots)
    while waiting:
        if (name := waiting.pop()) in found or name not in files:
            continue
        parent = name.rpartition(".")[0]
        package = name if files[name].name == "__init__.py" else parent
        found[name], imports = _read(files[name].read_bytes(), name, package)
        programs = re.findall(r"'(\w+)\.py'", found[name])
        waiting += [parent, *(f"{package}.{program}" for program in programs)]
        waiting += [m for m, lazy in imports if not (lazy and m in aside)]
    return dict(sorted(found.items()))


@lru_cache(maxsize=1024)
def _read(source: bytes, name: str, package: str) -> tuple[str, tuple[tuple[str, bool], ...]]:
    """A module's syntax and its imports. The games' keys have most modules in common."""
    tree = ast.parse(source, name)
    return syntax(tree), tuple(_imports(tree, package))


def syntax(node: object) -> str:
    """A tree as text, with no comment, docstring or layout, and the same in every Python.

    `ast.dump` will not do: new versions add empty fields, and cut f-strings up differently.
    """
    if isinstance(node, list):
        return f"[{','.join([syntax(item) for item in node if not _is_docstring(item)])}]"
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        return f"f({''.join(map(_piece, node.values))})"
    if not isinstance(node, ast.AST):
        return ascii(node)
    fields = [
        f"{name}={syntax(value)}"
        for name in node._fields
        if (value := getattr(node, name, None)) is not None and value != []
    ]
    return f"{type(node).__name__}({','.join(fields)})"


def _piece(node: ast.expr) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value).encode(errors="surrogatepass").hex()
    return f"{{{syntax(node)}}}"


def _is_docstring(node: object) -> bool:
    return (
        isinstance(node, ast.Expr)
        and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str)
    )


def _imports(node: ast.AST, package: str, lazy: bool = False) -> Iterator[tuple[str, bool]]:
    """Each name that may be an imported module's, and whether a function imports it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = package.rsplit(".", node.level - 1)[0] if node.level else None
        module = ".".join(filter(None, (base, node.module)))
        yield module, lazy
        yield from ((f"{module}.{alias.name}", lazy) for alias in node.names)
    elif isinstance(node, ast.If) and syntax(node.test) == "TYPE_CHECKING":
        for child in node.orelse:
            yield from _imports(child, package, lazy)
    elif not isinstance(node, ast.expr):
        lazy = lazy or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for inner in ast.iter_child_nodes(node):
            yield from _imports(inner, package, lazy)
