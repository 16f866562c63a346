"""Retakes the picture on the site's front page, from the page to which it links.

    python -m tools.front_picture docs/_build

The picture carries a digest of the game that it shows, so that a test can tell when it is stale.
"""

import hashlib
import os
import shutil
import struct
import sys
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from playwright.sync_api import Page

PICTURE: Final = Path("docs/_static/witness.png")
_END: Final = 12
"""The bytes of a PNG's last chunk."""


def follow(page: "Page") -> bytes:
    """Follow the front page's picture. Gives the mark of the first game that it leads to."""
    page.locator(f'a:has(img[src$="{PICTURE.name}"])').click()
    record = page.locator("#witness a[download]").first.get_attribute("href") or ""
    return b"Source\0" + hashlib.sha256(record.encode()).hexdigest().encode()


def main(site: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=["--disable-background-networking", "--no-proxy-server"],
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=1.5)
        page.goto((site / "index.html").resolve().as_uri())
        mark = follow(page)
        image = page.locator(".deciding").first.screenshot()
    chunk = b"tEXt" + mark
    framed = struct.pack(">I", len(mark)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    PICTURE.write_bytes(image[:-_END] + framed + image[-_END:])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "index.html").is_file():
        sys.exit("usage: python -m tools.front_picture FOLDER_OF_THE_BUILT_SITE")
    main(Path(sys.argv[1]))
