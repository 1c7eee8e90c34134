"""A report as JUnit XML, for classrooms that grade in CI."""

from xml.etree import ElementTree

from kata.grading.cases import cases_of
from kata.results import Json
from kata.text import printable


def junit_xml(report: Json) -> bytes:
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(suites, "testsuite", name="War kata")
    properties = ElementTree.SubElement(suite, "properties")
    for key in ("score", "max_score"):
        ElementTree.SubElement(properties, "property", name=key, value=str(report[key]))
    for subject, name, outcome, message in cases_of(report):
        case = ElementTree.SubElement(suite, "testcase", classname=subject, name=name)
        if outcome != "passed":
            tag = "failure" if outcome == "failed" else "skipped"
            ElementTree.SubElement(case, tag, message=_xml_text(message))
    for attribute, tag in [
        ("tests", "testcase"),
        ("failures", "failure"),
        ("skipped", "skipped"),
    ]:
        suite.set(attribute, str(len(suite.findall(f".//{tag}"))))
    ElementTree.SubElement(suite, "system-out").text = _xml_text(
        "\n".join(report["notes"])
    )
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)


def _xml_text(text: str) -> str:
    return printable(text).replace("\ufffe", "?").replace("\uffff", "?")
