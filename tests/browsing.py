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


def program_named(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{names[0]} is not on PATH")
    return program


@contextlib.contextmanager
def chromium():
    program = program_named("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()
