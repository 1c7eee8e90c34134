"""A report as JUnit XML, for classrooms that grade in CI."""

from collections import Counter
from datetime import datetime
from xml.etree import ElementTree

from kata.common.text import printable
from kata.grading.autograder.as_test_cases import cases_of
from kata.judge.report_types import (
    ReportJson,
)


def junit_xml(report: ReportJson, seconds: float) -> bytes:
    cases = cases_of(report)
    outcomes = Counter(case.outcome for case in cases)
    suites = ElementTree.Element("testsuites")
    suite = _add(
        suites,
        "testsuite",
        name="War kata",
        package="war",
        id=0,
        hostname="localhost",
        timestamp=datetime.now().isoformat(timespec="seconds"),
        time=f"{seconds:.3f}",
        tests=len(cases),
        failures=outcomes["failed"],
        errors=0,
        skipped=outcomes["skipped"],
    )
    properties = _add(suite, "properties")
    for key in ("score", "max_score", "scope"):
        _add(properties, "property", name=key, value=report[key])
    for subject, name, outcome, message, _ in cases:
        case = _add(suite, "testcase", classname=subject, name=name, time=0)
        if outcome == "failed":
            _add(case, "failure", message, message=message, type="failed")
        elif outcome == "skipped":
            _add(case, "skipped", message=message)
    _add(suite, "system-out", "\n".join(report["notes"]))
    _add(suite, "system-err")
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)


def _add(
    parent: ElementTree.Element, tag: str, text: str = "", **attributes: object
) -> ElementTree.Element:
    values = {name: _xml_text(str(value)) for name, value in attributes.items()}
    element = ElementTree.SubElement(parent, tag, values)
    element.text = _xml_text(text)
    return element


def _xml_text(text: str) -> str:
    return printable(text).replace("\ufffe", "?").replace("\uffff", "?")
