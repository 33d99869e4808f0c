"""A headless Chromium, for printing handouts."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from playwright.sync_api import Browser, sync_playwright

from .. import Problem

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else the one that Playwright installs."""
    with sync_playwright() as playwright:
        program = next(filter(None, map(which, NAMES)), playwright.chromium.executable_path)
        if not Path(program).exists():
            raise Problem(
                f'this needs Chromium. Run: "{sys.executable}" -m playwright install chromium'
            )
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        with playwright.chromium.launch(executable_path=program, args=quiet) as browser:
            yield browser


def handout(browser: Browser, deck: Path) -> bytes:
    """A deck as a PDF."""
    with browser.new_page() as page:
        page.goto(f"{deck.resolve().as_uri()}?print-pdf")
        page.wait_for_selector(".pdf-page")
        return page.pdf(prefer_css_page_size=True, print_background=True)
