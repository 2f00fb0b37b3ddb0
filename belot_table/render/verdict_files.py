"""A verdict as one HTML page, and as a JUnit report."""

from xml.etree import ElementTree as xml

from attrs import evolve

from ..errors import printable
from ..scenario.runner import replay
from ..verdicts.findings import Finding, Verdict
from . import verdicts
from .page import notebook_html, template

_MOST_VIEWERS = 20


def page(verdict: Verdict) -> str:
    viewers = [
        notebook_html(replay(evolve(each.example.scenario(), title=verdicts.title(each))))
        for each in verdict.findings[:_MOST_VIEWERS]
    ]
    return template("verdict.html").render(
        verdict=verdict, viewers=viewers, words=verdicts, printable=printable
    )


def junit(verdict: Verdict) -> str:
    """A test for each difference, which is skipped if it is accepted, and one for all the rest."""
    tests = len(verdict.findings) + len(verdict.accepted) + 1
    counts = {"tests": tests, "failures": len(verdict.findings), "skipped": len(verdict.accepted)}
    root = xml.Element("testsuites")
    suite = xml.SubElement(root, "testsuite", {k: str(n) for k, n in counts.items()}, name="belot")
    rest = xml.SubElement(suite, "testcase", classname="belot", name=verdicts.headline(verdict))
    if verdict.stopped:
        suite.set("errors", "1")
        xml.SubElement(rest, "error", message=printable(verdict.stopped))
    for tag, findings in (("failure", verdict.findings), ("skipped", verdict.accepted)):
        for finding in findings:
            test = xml.SubElement(
                suite, "testcase", classname="belot", name=verdicts.title(finding)
            )
            xml.SubElement(test, tag, message=_message(finding, verdict))
    xml.indent(root)
    return xml.tostring(root, encoding="unicode") + "\n"


def _message(finding: Finding, verdict: Verdict) -> str:
    case, size = finding.example, verdicts.size_of(finding, verdict.unit)
    told = f"{size}. Your program: {case.yours}; the rules: {case.correct}. At {case.where}"
    return printable(" ".join((*verdict.slips, told)))
