"""Turns checked decks into JUnit XML: a suite for each deck, and a case for each problem."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardgen.checks.checked import Checked
from cardgen.support.safe_text import printable


def junit(results: Sequence[Checked], strict: bool = False) -> str:
    report = Element("testsuites", name="cardgen")
    for checked in results:
        name = printable(checked.path.as_posix())
        suite = SubElement(report, "testsuite", name=name)
        for problem in checked.faults:
            title = printable(f"{problem.rule} at {problem.position}: {problem.message}")
            place = {"file": printable(problem.file), "line": str(problem.line)}
            case = SubElement(suite, "testcase", place, classname=name, name=title)
            if problem.level == "error" or strict:
                detail = SubElement(case, "failure", type=problem.rule, message=printable(problem.message))
            else:
                detail = SubElement(case, "system-out")
            detail.text = printable(str(problem))
        if checked.passes(strict):
            SubElement(suite, "testcase", classname=name, name="check", file=name)
        _count(suite)
    _count(report)
    indent(report)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(report, encoding="unicode")}\n'


def _count(element: Element) -> None:
    element.set("tests", str(len(element.findall(".//testcase"))))
    element.set("failures", str(len(element.findall(".//failure"))))
    element.set("errors", "0")
    element.set("skipped", "0")
