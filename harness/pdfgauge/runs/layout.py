"""A run's folder: run.json, scores.csv, outputs/BACKEND/, truths/ and documents/."""

import re
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.corpus.truth_files import STRUCTURE_SUFFIX
from pdfgauge.errors import InputError
from pdfgauge.runs.records import RunRecord
from pdfgauge.scoring.cause import CAUSES
from pdfgauge.scoring.scorer import METRICS

RECORD = "run.json"
SCORES = "scores.csv"

CAUSE_COLUMNS = {cause: f"cause_{cause}" for cause in CAUSES}
COSTS = ("seconds", "cpu_seconds", "peak_mb")
# Earlier runs lack it. It comes last, so that no other column has moved.
CONFIDENCE = "confidence"
TEXT_COLUMNS = ["document", "backend", "status", "findings", "message"]
COLUMNS = [
    *TEXT_COLUMNS[:3],
    *METRICS,
    *COSTS,
    *CAUSE_COLUMNS.values(),
    *TEXT_COLUMNS[3:],
    CONFIDENCE,
]
ADDED_APOSTROPHE = r"^'(?='*[-=+@\t\r])"

_NEEDS_APOSTROPHE = re.compile(r"^(?='*[-=+@\t\r])")


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return _NEEDS_APOSTROPHE.sub("'", text)


def output_path(folder: Path, document: str, backend: str) -> Path:
    # CI services refuse to upload a name with a colon.
    return folder / f"outputs/{backend.replace(':', '=')}/{document}.txt"


def document_path(folder: Path, document: str, file_type: str) -> Path:
    return folder / f"documents/{document}.{file_type}"


def truth_path(folder: Path, document: str) -> Path:
    return folder / f"truths/{document}.txt"


def run_files(folder: Path) -> Iterator[Path]:
    """The files of the run in `folder`, if it holds one."""
    try:
        record = RunRecord.read(folder / RECORD)
    except InputError:
        return
    yield from (folder / RECORD, folder / SCORES)
    for document in record.documents:
        truth = truth_path(folder, document.name)
        yield from (truth, truth.with_suffix(STRUCTURE_SUFFIX))
        yield document_path(folder, document.name, document.file_type)
        yield from (output_path(folder, document.name, each.label) for each in record.backends)
