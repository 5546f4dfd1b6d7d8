"""The gate's outcome as JUnit XML: a test case for each result."""

from xml.etree import ElementTree

from pdfgauge.compare.outcome import Outcome
from pdfgauge.report.regressions import Describer
from pdfgauge.text.display import printable

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
JUNIT_START = f'{_DECLARATION}<testsuites name="pdfgauge gate"'


def as_junit(outcome: Outcome, describe: Describer) -> str:
    errors = list(outcome.obstacles)
    if outcome.gaps.has_unchecked_results:
        errors.append(describe.upgrade_message(outcome).replace("\n", " "))
    counts = {
        "name": "pdfgauge gate",
        "tests": str(len(outcome.verdicts) + len(errors)),
        "failures": str(len(outcome.regressions)),
        "errors": str(len(errors)),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts)
    for obstacle in map(printable, errors):
        case = ElementTree.SubElement(suite, "testcase", classname="baseline", name=obstacle)
        ElementTree.SubElement(case, "error", message=obstacle)
    for verdict in outcome.verdicts:
        names = {"classname": printable(verdict.backend), "name": printable(verdict.document)}
        case = ElementTree.SubElement(suite, "testcase", names)
        if verdict.is_regression:
            description = describe(verdict)
            failure = ElementTree.SubElement(
                case, "failure", type=str(verdict.state), message=description.change
            )
            failure.text = "\n".join(description.lines())
    ElementTree.indent(root)
    return _DECLARATION + ElementTree.tostring(root, encoding="unicode") + "\n"
