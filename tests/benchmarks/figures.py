"""Every figure of docs/performance.md but the compile times, in about nine minutes.

Run `belot compile` first, and `pip install colver rlcard endplay`; static_site.py says what it
needs. With `--write` it updates that page.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs" / "performance.md"
SCRIPTS = ("peers.py", "strength.py cost", "hint.py", "arena.py", "replay.py", "sketches.py")
HEAD = "| Work | Result | Script |\n|---|---|---|\n"

table = HEAD
for script in (
    *SCRIPTS,
    "simulate.py",
    "learning.py",
    "verdict.py 1500",
    "referee.py 10000",
    "static_site.py",
):
    name, *arguments = script.split()
    printed = subprocess.check_output([sys.executable, HERE / name, *arguments], text=True)
    for label, result in re.findall(r"^(.+): (.+)$", printed, re.M):
        row = f"| {label} | {result} | `{script}` |\n"
        print(row, end="", flush=True)
        table += row
if "--write" in sys.argv:
    page = PAGE.read_text(encoding="utf-8")
    page = re.sub(re.escape(HEAD) + r"(\|.*\n)*", lambda _: table, page)
    PAGE.write_text(page, encoding="utf-8")
