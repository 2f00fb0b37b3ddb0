"""What `belot site` writes, and the YAML parser that stands in for libyaml there."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
import yaml
from helpers import SCENARIOS
from hosting import runtime

from belot_table.site.plain_yaml import PlainLoader


def files_in(folder):
    found = (each for each in Path(folder).rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


@pytest.mark.slow
def test_the_folder_is_whole_small_and_replaces_only_an_earlier_site(belot):
    assert belot("site", "-o", "out", "--runtime", runtime()).exit_code == 0
    files = files_in("out")
    sizes = json.loads(re.search(rb"SIZES = (.*);", files["service-worker.js"])[1])
    assert {*sizes, "service-worker.js"} == files.keys()
    assert sum(len(gzip.compress(each, 4)) for each in files.values()) < 10e6
    for name in ("Mozilla Public License", "PSF LICENSE", "Flask", "PyYAML", "transitions"):
        assert name.encode() in files["licences.txt"]
    assert str(Path.home()).encode() + b"/" not in files["index.html"] + files["licences.txt"]
    Path("out/belot-0123456789ab").mkdir()
    Path("out/belot-0123456789ab/old.js").touch()
    Path("out/CNAME").write_bytes(b"mine")
    assert belot("site", "-o", "out", "--runtime", runtime()).exit_code == 0
    assert files_in("out") == files | {"CNAME": b"mine"}


def test_somebody_elses_page_is_not_overwritten(belot):
    Path("index.html").write_text("mine")
    result = belot("site", "-o", ".")
    assert result.exit_code == 2 and "is not from `belot site`" in result.stderr
    assert files_in(".") == {"index.html": b"mine"}


def test_a_missing_or_other_runtime_is_refused_with_the_way_to_get_it(belot, monkeypatch):
    shutil.copytree(runtime(), "other")
    Path("other/pyodide.mjs").write_text("")
    monkeypatch.setenv("PATH", "")
    for flags, cause in [
        ((), "npm is needed"),
        (("--runtime", "none"), "has no pyodide.mjs"),
        (("--runtime", "other"), "is not that of"),
    ]:
        result = belot("site", "-o", "out", *flags)
        assert result.exit_code == 2 and cause in result.stderr and "npm pack" in result.stderr
    assert not Path("out").exists()


def parsed(data, loader):
    return [
        (type(event), getattr(event, "value", "").replace("\t", " "))
        for event in yaml.parse(data, Loader=loader)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "hands:\t{S: AS\tKS,\tE: 7C}\t\ndealer: S\t# a tab\n",
        "tricks: [AC ? ? KH, E:AD ? 7D ?]\nhands: {S: AS ? KS}\n",
        "\ufeffзаглавие: Спор\r\nвзятки:\r\n  - Д♠ 10♥\r\n",
        "tricks: [AD 7D JD KS(belot)]\nscore: {NS: 1+2, EW: 16:10}\n",
        "---\n".join(each.read_text("utf-8") for each in sorted(SCENARIOS.glob("belot/*.yaml"))),
    ],
    ids=range(5),
)
def test_the_plain_parser_reads_what_libyaml_reads(text):
    assert parsed(text.encode(), PlainLoader) == parsed(text.encode(), yaml.CSafeLoader)
