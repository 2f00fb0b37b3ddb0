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
SCRIPTS = (
    *("peers.py", "strength.py cost", "hint.py", "arena.py", "replay.py"),
    *("simulate.py", "learning.py", "verdict.py 1500", "referee.py 10000", "static_site.py"),
)
COMPARISONS = "| Work | Belot Table | Compared with | Ratio |\n|---|---|---|---|\n"
COSTS = "| Work | Result |\n|---|---|\n"

rows = {COMPARISONS: "", COSTS: ""}
for script in SCRIPTS:
    name, *arguments = script.split()
    printed = subprocess.check_output([sys.executable, HERE / name, *arguments], text=True)
    print(script, printed, sep="\n", flush=True)
    for label, result in re.findall(r"^(.+?): (.+)$", printed, re.M):
        rows[COMPARISONS if " | " in result else COSTS] += f"| {label} | {result} |\n"
if "--write" in sys.argv:
    page = PAGE.read_text(encoding="utf-8")
    for head, body in rows.items():
        page = re.sub(re.escape(head) + r"(\|.*\n)*", head + body, page)
    PAGE.write_text(page, encoding="utf-8")
