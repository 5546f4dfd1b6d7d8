"""JUnit XML: a test case for each result of the gate, or for each file of a diff."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from pdfgauge.compare.outcome import Outcome
from pdfgauge.report.regressions import Describer
from pdfgauge.text.display import printable

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


@dataclass(frozen=True)
class Case:
    """A test case. `result` is the JUnit element that holds `lines`, or None if it just passed."""

    group: str
    name: str
    result: Literal["failure", "error", "skipped", "system-out"] | None = None
    kind: str = ""
    # The first one is also the message.
    lines: Sequence[str] = ()


def junit_start(command: str) -> str:
    return f'{_DECLARATION}<testsuites name="pdfgauge {command}"'


def junit_xml(command: str, cases: Sequence[Case]) -> str:
    results = Counter(case.result for case in cases)
    counts = {
        "name": f"pdfgauge {command}",
        "tests": str(len(cases)),
        "failures": str(results["failure"]),
        "errors": str(results["error"]),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, skipped=str(results["skipped"]))
    for case in cases:
        names = {"classname": printable(case.group), "name": printable(case.name)}
        element = ElementTree.SubElement(suite, "testcase", names)
        if case.result:
            lines = list(map(printable, case.lines))
            result = ElementTree.SubElement(element, case.result)
            result.text = "\n".join(lines)
            if case.kind:
                result.set("type", case.kind)
            if case.result != "system-out":
                result.set("message", lines[0])
    ElementTree.indent(root)
    return _DECLARATION + ElementTree.tostring(root, encoding="unicode") + "\n"


def as_junit(outcome: Outcome, describe: Describer) -> str:
    errors = list(outcome.obstacles)
    if outcome.gaps.has_unchecked_results:
        errors.append(describe.upgrade_message(outcome).replace("\n", " "))
    cases = [Case("baseline", error, "error", lines=[error]) for error in errors]
    for verdict in outcome.verdicts:
        names = verdict.backend, verdict.document
        if verdict.is_regression:
            cases.append(Case(*names, "failure", str(verdict.state), describe(verdict).lines()))
        else:
            cases.append(Case(*names))
    return junit_xml("gate", cases)
