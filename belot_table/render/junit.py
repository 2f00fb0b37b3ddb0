"""This module writes the result of checking scenarios or a program as a JUnit report for CI.

The `*_test` and `*_tests` functions turn results into test cases, and `report` makes the XML.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree as xml

from ..checker.findings import Finding
from ..checker.verdict import Verdict
from ..scenario.model import Scenario
from ..support.errors import printable
from .terminal import verdicts

_COUNTS = {"failure": "failures", "error": "errors", "skipped": "skipped"}
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


class Test(NamedTuple):
    """A Test is one test case of the report. It has passed if its result is None."""

    name: str
    """The name holds no count and no result, so that the test has the same name in a later run."""
    result: Literal["failure", "error", "skipped"] | None = None
    lines: Sequence[str] = ()
    """The lines say what went wrong. The first of them is also the test's message."""


def run_test(errors: Sequence[str]) -> Test:
    """Return the test that every report has, which says whether the check ran to its end."""
    return Test("the check runs whole", "error" if errors else None, errors)


def scenario_test(scenario: Scenario, failures: Sequence[object]) -> Test:
    place = scenario.place
    name = f"{place.file}: {scenario.title}" if scenario.title else f"{place.file}:{place.line}"
    return Test(name, "failure" if failures else None, list(map(str, failures)))


def difference_tests(verdict: Verdict, excuse: str | None) -> Iterator[Test]:
    """Yield a test for each difference between a checked program and the rules.

    With an `excuse`, new differences are skipped and don't fail, and the excuse says why.
    """
    for finding in verdict.accepted:
        yield Test(verdicts.title(finding), "skipped", ["Accepted.", *_lines(finding, verdict)])
    for finding in verdict.findings:
        name, lines = verdicts.title(finding), [*_lines(finding, verdict), *verdict.changed]
        yield Test(name, "skipped", [excuse, *lines]) if excuse else Test(name, "failure", lines)
    for lost in verdict.losses:
        name, lines = (
            f"still tested: {lost.subject}",
            [f"Lost: {lost}.", verdicts.ON_LOST],
        )
        yield Test(name, "skipped", [excuse, *lines]) if excuse else Test(name, "failure", lines)
    yield from (Test(f"fixed: {entry.title}") for entry in verdict.fixed)


def _lines(finding: Finding, verdict: Verdict) -> list[str]:
    case, size = finding.example, verdicts.size_of(finding, verdict.unit)
    comparison = f"{size}. Your program: {case.yours}; the rules: {case.correct}. At {case.where}"
    score = [line.plain for line in verdicts.sum_lines(case)]
    return [*verdict.slips, f"{finding.rule} {comparison}", *score, verdicts.headline(verdict)]


def report(tests: Iterable[Test]) -> str:
    """Return the tests as JUnit XML. A name that is repeated gets a number, as in "name (2)"."""
    root = xml.Element("testsuites")
    suite = xml.SubElement(root, "testsuite", name="belot")
    counts, repeats, taken = Counter[str | None](), Counter[str](), set[str]()
    for test in tests:
        name = given = _text(test.name)
        while name in taken:
            repeats[given] += 1
            name = f"{given} ({repeats[given] + 1})"
        taken.add(name)
        counts[test.result] += 1
        case = xml.SubElement(suite, "testcase", classname="belot", name=name)
        if test.result:
            lines = [_text(line) for text in test.lines for line in text.split("\n")]
            xml.SubElement(case, test.result, message=lines[0]).text = "\n".join(lines)
    suite.set("tests", str(counts.total()))
    for result, key in _COUNTS.items():
        suite.set(key, str(counts[result]))
    xml.indent(root)
    return xml.tostring(root, encoding="unicode") + "\n"


def _text(text: str) -> str:
    return printable(text).translate(_NOT_IN_XML)
