"""Runs the samples in the README and the manual, one page at a time in an empty folder.

A block after `<!-- file: NAME -->` is saved under that name, and one after
`<!-- append: NAME -->` is added to that file. A `console` block's commands must
print what it shows, where `...` stands for anything. `sh` blocks install, serve or measure, and
are not run. referee/test_the_example.py runs the `js` block.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SCENARIOS

from belot_table import loads, replay
from belot_table.rules.option_fields import value_text
from belot_table.rules.options import OPTIONS
from belot_table.table.machine import arrows

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (\w+: \S+) -->\n)?^```(\w*)\n(.*?)^```$", re.M | re.S)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def anchors_of(page):
    headings = re.findall("^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_console(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path},
            timeout=300,
        )
        assert "Traceback" not in done.stdout
        if shown:
            fits = doctest.OutputChecker().check_output(
                f"...{shown.strip()}...", done.stdout, FLAGS
            )
            assert fits, f"$ {command}\n{done.stdout}"
        else:
            assert done.returncode == 0, f"$ {command}\n{done.stdout}"


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_samples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SCENARIOS, "scenarios")
    names = {"__name__": "sample"}
    for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            action, name = file.split(": ")
            with Path(name).open({"file": "w", "append": "a"}[action], encoding="utf-8") as stream:
                stream.write(text)
        elif language == "console":
            run_console(text)
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "yaml":
            assert all(replay(scenario).ok for scenario in loads(text))
        else:
            assert language in ("sh", "text", "mermaid", "js")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (file or page.name), anchor) for file, anchor in links]
    assert [file for file, _anchor in targets if not file.exists()] == []
    assert [(file.name, at) for file, at in targets if at and at not in anchors_of(file)] == []


def test_the_diagram_is_the_machines_own_table():
    drawn = "".join(f"    {source} --> {dest}: {label}\n" for source, dest, label in arrows())
    assert drawn in (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_the_table_of_options_follows_from_their_declarations():
    manual = (ROOT / "docs" / "reference" / "rules.md").read_text(encoding="utf-8")
    arena = re.search(r"^`arena` is (.*?)\n\n", manual, re.M | re.S)[1]
    for name, each in OPTIONS.items():
        assert (SCENARIOS / "options" / f"{name.replace('_', '-')}.yaml").exists()
        assert f"`{name}={value_text(each.profiles['arena'])}`" in arena
        for value in set(each.choices) - {each.profiles["arena"]}:
            start = f"| `{name}={value_text(value)}` | {each.sentence(value)}. |"
            row = next((line for line in manual.splitlines() if line.startswith(start)), "")
            assert row, f"add the row {start}"
            for profile, own in each.profiles.items():
                assert (f"`{profile}`" in row) == (own == value), row


def test_the_readme_shows_what_its_first_command_prints(belot):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (_, _, command), (_, _, shown) = BLOCK.findall(readme)[:2]
    printed = belot("replay", ROOT / command.split()[-1]).stdout
    assert doctest.OutputChecker().check_output(shown, printed, FLAGS)
