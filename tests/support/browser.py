"""Real Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

from tests.support.needs import missing

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium():
    """The system's Chromium, or else the one from `playwright install chromium`.

    Playwright holds an event loop while it is open, so keep it to a module that has no async test.
    """
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=_OFFLINE)
        except Error:
            missing("Chromium")
        try:
            yield browser
        finally:
            browser.close()
