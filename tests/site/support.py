"""Builds a small Sphinx project in this process."""

import html
import io
import re

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils


def build(folder, index, builder="html", **settings):
    """Builds a project of one page, and gives its exit status and warnings."""
    folder.mkdir(exist_ok=True)
    files = {
        "conf.py": "".join(f"{key} = {value!r}\n" for key, value in settings.items()),
        "index.rst": f"Title\n=====\n\n{index}\n",
    }
    for name, content in files.items():
        if not (folder / name).exists() or (folder / name).read_text("utf-8") != content:
            (folder / name).write_text(content, encoding="utf-8")
    warnings = io.StringIO()
    out, trees = folder / "out", folder / "trees"
    with patch_docutils(), docutils_namespace():
        app = Sphinx(folder, folder, out, trees, builder, None, None, warnings)
        app.build()
    return app.statuscode, re.sub(r"\x1b\[.*?m", "", warnings.getvalue()).splitlines()


def text(path):
    return html.unescape(path.read_text(encoding="utf-8"))
