"""The browser in which pages are tested."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium")
    if program is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()
