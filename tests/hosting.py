"""A static host on loopback, and a phone that visits the site there."""

import contextlib
import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
IS_COMPILED = """async () => (await Promise.all((await caches.keys()).map(
    (name) => caches.match(new URL("compiled-app.zip", name))))).some(Boolean)"""


def runtime():
    folder = Path(os.environ.get("NODE_PATH", ""), "pyodide")
    if not folder.is_dir():
        (pytest.fail if "CI" in os.environ else pytest.skip)("NODE_PATH has no pyodide")
    return folder


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder, port=0):
    """Yields the port."""
    handler = functools.partial(_Quiet, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def wait_for_python(page):
    page.wait_for_selector("#loading", state="hidden", timeout=180_000)
    assert page.is_hidden("#failed") and page.is_hidden("#online-only")


def wait_for_bytecode(page):
    for _ in range(360):
        if page.evaluate(IS_COMPILED):
            return
        page.wait_for_timeout(500)
    raise AssertionError("the site never kept its bytecode")
