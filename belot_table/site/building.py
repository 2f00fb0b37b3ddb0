"""The site's folder. Each version's files lie under a name of their own, so two never mix."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from flask import render_template

from ..browser.templating import STATIC
from ..errors import BelotError, printable
from ..language import LANGUAGES
from ..render.viewer import own_hashes
from ..server.app import create_app
from ..server.guard import Guard
from ..server.store import Store
from .bundle import app_archive, licences
from .runtime import VERSION, runtime_files

_RUNTIME = f"pyodide-{VERSION}"
_OUR_FOLDER = re.compile(r"belot-[0-9a-f]{12}|pyodide-[0-9.]+")
_MARK = b'<meta name="generator" content="belot site">'
_READY_MADE = {"home": "/", "sheet": "/sheet", "ask": "/ask"}
"""Pages that are always the same, and so can be used before Python is up."""
_AT_THE_TOP = ("service-worker.js", "icon.png")
_MANIFEST = {
    "name": "Belot Table",
    "short_name": "Belot",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f3f0e8",
    "theme_color": "#0d3f29",
    "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
}


def write_site(folder: Path, runtime: Path | None = None) -> None:
    """It replaces an earlier site there, and leaves other files alone."""
    index = folder / "index.html"
    is_ours = index.is_file() and _MARK in index.read_bytes()
    if index.exists() and not is_ours:
        raise BelotError(f"{printable(str(index))} is not from `belot site`; give another folder")
    files = site_files(runtime_files(runtime))
    earlier = [each for each in folder.glob("*") if is_ours and _OUR_FOLDER.fullmatch(each.name)]
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for each in earlier:
        if not any(name.startswith(f"{each.name}/") for name in files):
            shutil.rmtree(each)


def site_files(runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path. The two that name a version come last."""
    static = {file.name: file.read_bytes() for file in sorted(STATIC.iterdir())}
    worker, icon = (static.pop(name) for name in _AT_THE_TOP)
    with tempfile.TemporaryDirectory() as games:
        app = create_app(Store(Path(games)), Guard(), LANGUAGES[0], on_site=True)
    client = app.test_client()
    for language in LANGUAGES:
        for name, address in _READY_MADE.items():
            page = client.get(address, headers={"Accept-Language": language})
            static[f"{name}.{language}.html"] = page.data
    static["app.zip"] = app_archive()
    own = "belot-" + hashlib.sha256(b"".join([VERSION.encode(), *static.values()])).hexdigest()[:12]
    with app.test_request_context():
        index = render_template("site.html", own=own, runtime=_RUNTIME, hashes=own_hashes())
    files = {
        **{f"{_RUNTIME}/{name}": content for name, content in runtime.items()},
        **{f"{own}/{name}": content for name, content in static.items()},
        "icon.png": icon,
        "licences.txt": licences().encode(),
        "manifest.webmanifest": json.dumps(_MANIFEST).encode(),
        "index.html": index.encode(),
    }
    sizes = {name: len(content) for name, content in files.items()}
    head = f"const OWN = {json.dumps(own)};\nconst SIZES = {json.dumps(sizes)};\n"
    return files | {"service-worker.js": head.encode() + worker}
