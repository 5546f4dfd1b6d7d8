"""The names of the files and the columns in a run's folder."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.corpus.truth_files import STRUCTURE_SUFFIX
from pdfgauge.errors import InputError
from pdfgauge.files import encode
from pdfgauge.runs.records import DocumentRecord, RunRecord
from pdfgauge.scoring.causes import CAUSES
from pdfgauge.scoring.metrics.registry import METRICS

RECORD = "run.json"
SCORES = "scores.csv"
# A stored check has these instead.
CHECK_RECORD, EVIDENCE = "check.json", "evidence"

CONTENT_FOLDERS = ("documents", "failures", "outputs", "truths", EVIDENCE)
CAUSE_COLUMNS = {cause: f"cause_{cause}" for cause in CAUSES}
COSTS = ("seconds", "cpu_seconds", "peak_mb")
CONFIDENCE = "confidence"
TOKENS = ("input_tokens", "output_tokens")
USD = "usd"
FAILED = "failed_assertions"
TEXT_COLUMNS = ["document", "backend", "status", "findings", "message", FAILED]
COLUMNS = [
    *TEXT_COLUMNS[:3],
    *METRICS,
    *COSTS,
    *CAUSE_COLUMNS.values(),
    *TEXT_COLUMNS[3:-1],
    CONFIDENCE,
    FAILED,
    *TOKENS,
    USD,
]
_MAX_NAME_BYTES = 255
ADDED_APOSTROPHE = r"^'(?='*[-=+@\t\r])"

_NEEDS_APOSTROPHE = re.compile(r"^(?='*[-=+@\t\r])")


def as_cell(text: str) -> str:
    """Return the text in a form that a spreadsheet will not run as a formula."""
    return _NEEDS_APOSTROPHE.sub("'", text)


def split_labels(cell: str) -> list[str]:
    """Return the labels of the failed assertions in a cell of scores.csv."""
    return cell.split(", ") if cell else []


def output_path(folder: Path, document: str, backend: str) -> Path:
    return folder / "outputs" / _result_name(document, backend)


def failure_path(folder: Path, document: str, backend: str) -> Path:
    return folder / "failures" / _result_name(document, backend)


def document_path(folder: Path, document: DocumentRecord) -> Path:
    suffix = f".{document.extension}"
    return folder / f"documents/{_fitting(document.name, suffix)}{suffix}"


def truth_path(folder: Path, document: str) -> Path:
    return folder / f"truths/{_fitting(document, STRUCTURE_SUFFIX)}.txt"


def boxes_path(folder: Path, document: str) -> Path:
    # The suffix is no longer than STRUCTURE_SUFFIX, so the name fits.
    return truth_path(folder, document).with_suffix(".boxes.json")


def text_paths(folder: Path, document: str, backends: list[str]) -> Iterator[Path]:
    """Yield the paths of a document's truth, outputs and failures, whether or not they exist."""
    truth = truth_path(folder, document)
    yield from (truth, truth.with_suffix(STRUCTURE_SUFFIX), boxes_path(folder, document))
    for backend in backends:
        yield from (output_path(folder, document, backend), failure_path(folder, document, backend))


def _result_name(document: str, backend: str) -> str:
    # CI services refuse to upload a name with a colon.
    return f"{backend.replace(':', '=')}/{_fitting(document, '.txt')}.txt"


def _fitting(document: str, suffix: str) -> str:
    """Return the document's name, with each overlong part cut short and ended with a hash."""
    *folders, stem = document.split("/")
    return "/".join([*(_shortened(name, 0) for name in folders), _shortened(stem, len(suffix))])


def _shortened(name: str, spare_bytes: int) -> str:
    if len(encoded := encode(name)) + spare_bytes <= _MAX_NAME_BYTES:
        return name
    return f"{encoded[:200].decode(errors='ignore')}-{hashlib.sha256(encoded).hexdigest()[:16]}"


def is_run(folder: Path) -> bool:
    return (folder / RECORD).is_file() and (folder / SCORES).is_file()


def is_check(folder: Path) -> bool:
    return (folder / CHECK_RECORD).is_file() and (folder / EVIDENCE).is_dir()


def run_files(folder: Path) -> Iterator[Path]:
    """Yield the files of the run in `folder`, if it holds one."""
    try:
        record = RunRecord.read(folder / RECORD)
    except InputError:
        return
    yield from (folder / RECORD, folder / SCORES)
    labels = [backend.label for backend in record.backends]
    for document in record.documents:
        yield document_path(folder, document)
        yield from text_paths(folder, document.name, labels)
