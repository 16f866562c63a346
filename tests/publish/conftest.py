"""Printing a page in Chromium, and reading the PDF that comes out."""

from typing import Any, NamedTuple

import pytest

PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
MM = 72 / 25.4
"""Points to the millimetre."""


class Printed(NamedTuple):
    page: Any
    """Playwright's page, with the styles for print in force."""
    pdf: Any
    """A `pypdfium2.PdfDocument`."""

    @property
    def texts(self):
        """The text of each printed page."""
        return [page.get_textpage().get_text_bounded() for page in self.pdf]


@pytest.fixture
def printed(browser):
    """Prints an HTML file at 100% on "A4" or "Letter". A request for any other file fails."""
    pdfium = pytest.importorskip("pypdfium2", reason="needs the browser extra")
    context = browser.new_context()
    opened, documents, strays = set(), [], []

    def refuse(route):
        strays.append(route.request.url)
        route.abort()

    def print_file(path, paper="A4"):
        opened.add(path.as_uri())
        page = context.new_page()
        page.emulate_media(media="print")
        page.goto(path.as_uri())
        wide, high = PAPERS[paper]
        documents.append(pdfium.PdfDocument(page.pdf(width=f"{wide}mm", height=f"{high}mm")))
        return Printed(page, documents[-1])

    context.route(lambda url: url not in opened, refuse)
    yield print_file
    context.close()
    for document in documents:
        document.close()
    assert not strays
