"""The built site: the folder named in `MERMAID_SITE`, or else one build for the whole run."""

import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if "MERMAID_SITE" in os.environ:
        return Path(os.environ["MERMAID_SITE"]).resolve()
    for module in ("sphinx", "furo", "myst_parser"):
        pytest.importorskip(module, reason="the site needs the docs extra")
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return build(folder / "site")
    fcntl = pytest.importorskip("fcntl", reason="workers share one build through a file lock")
    with (folder.parent / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return build(folder.parent / "site")


def build(folder):
    if not (folder / "built").exists():
        command = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", "docs", folder]
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stderr
        (folder / "built").touch()
    return folder


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser, address):
    """Opens a page of the site. A script's error, a missing file or a request elsewhere fails."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_page(path, width=1400, height=900, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        contexts.append(context)
        context.route(lambda url: not url.startswith(address), refuse)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda got: got.status < 400 or faults.append(got.url))
        page = context.new_page()
        page.goto(address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
