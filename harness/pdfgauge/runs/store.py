"""A run's folder: run.json, scores.csv, outputs/BACKEND/, truths/ and documents/."""

import csv
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from pdfgauge.corpus.documents import Document
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import STRUCTURE_SUFFIX, read_truth, write_truth
from pdfgauge.errors import InputError
from pdfgauge.files import encode, sha256_of
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Result, RunRecord
from pdfgauge.scoring.cause import CAUSES
from pdfgauge.scoring.scorer import METRICS, Score, score

CAUSE_COLUMNS = {cause: f"cause_{cause}" for cause in CAUSES}

_RECORD = "run.json"
_SCORES = "scores.csv"
_COSTS = ("seconds", "cpu_seconds", "peak_mb")
_NUMBER_COLUMNS = [*METRICS, *_COSTS, *CAUSE_COLUMNS.values()]
_TEXT_COLUMNS = ["document", "backend", "status", "findings", "message"]
_COLUMNS = [*_TEXT_COLUMNS[:3], *_NUMBER_COLUMNS, *_TEXT_COLUMNS[3:]]
# Earlier runs lack it. It comes last, so that no other column has moved.
_CONFIDENCE = "confidence"
_NEEDS_APOSTROPHE = re.compile(r"^(?='*[-=+@\t\r])")
_ADDED_APOSTROPHE = r"^'(?='*[-=+@\t\r])"


@dataclass(frozen=True)
class Run:
    folder: Path
    record: RunRecord
    scores: pd.DataFrame

    @cached_property
    def backends(self) -> dict[str, BackendRecord]:
        return {each.label: each for each in self.record.backends}

    def title(self, backend: str) -> str:
        return self.backends[backend].title

    def output(self, document: str, backend: str) -> str:
        """What the backend wrote, untouched."""
        path = _output_path(self.folder, document, backend)
        return path.read_bytes().decode("utf-8", "surrogatepass")

    def truth(self, document: str) -> Truth:
        return read_truth(_truth_path(self.folder, document))[0]

    def pdf(self, document: DocumentRecord) -> Path | None:
        """The file that was scored, unless it was deleted or edited since."""
        path = _document_path(self.folder, document)
        return path if path.is_file() and sha256_of(path) == document.pdf_sha256 else None

    def rescore(self, document: str, backend: str) -> Score:
        """The whole score of one result, with the examples that scores.csv leaves out."""
        return score(
            self.truth(document),
            self.output(document, backend),
            profile=self.record.profile,
            unit=self.record.unit,
            markdown=self.backends[backend].writes_markdown,
        )


def load_run(folder: Path) -> Run:
    if not (folder / _RECORD).is_file():
        cause = f"not a finished run (no {_RECORD})" if folder.is_dir() else "no such folder"
        raise InputError(f"{folder}: {cause}")
    record = RunRecord.read(folder / _RECORD)
    numbers = [*_NUMBER_COLUMNS, _CONFIDENCE]
    try:
        header = pd.read_csv(folder / _SCORES, nrows=0).columns
        scores = pd.read_csv(
            folder / _SCORES,
            usecols=[*_COLUMNS, *header.intersection([_CONFIDENCE])],
            dtype=dict.fromkeys(_TEXT_COLUMNS, "str") | dict.fromkeys(numbers, "float"),
            # A document may be called NA or null.
            keep_default_na=False,
            na_values={column: [""] for column in numbers},
        ).reindex(columns=[*_COLUMNS, _CONFIDENCE])
    except ValueError as error:
        raise InputError(f"{folder / _SCORES}: {str(error).strip()}") from None
    for column in _TEXT_COLUMNS:
        scores[column] = scores[column].str.replace(_ADDED_APOSTROPHE, "", regex=True)
    expected = [(doc.name, each.label) for doc in record.documents for each in record.backends]
    if sorted(zip(scores["document"], scores["backend"], strict=True)) != sorted(expected):
        raise InputError(f"{folder / _SCORES}: its rows are not the results that {_RECORD} lists")
    return Run(folder, record, scores)


def run_files(folder: Path) -> set[Path]:
    """The files of the run in `folder`, if it holds one."""
    try:
        record = RunRecord.read(folder / _RECORD)
    except InputError:
        return set()
    paths = {folder / _RECORD, folder / _SCORES}
    for document in record.documents:
        truth = _truth_path(folder, document.name)
        paths |= {truth, truth.with_suffix(STRUCTURE_SUFFIX), _document_path(folder, document)}
        paths |= {_output_path(folder, document.name, each.label) for each in record.backends}
    return paths


def save_output(folder: Path, document: str, backend: str, text: str) -> None:
    path = _output_path(folder, document, backend)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(text))


def save_run(
    folder: Path, record: RunRecord, documents: Iterable[Document], results: Iterable[Result]
) -> None:
    for document in documents:
        write_truth(_truth_path(folder, document.name), document.truth, {})
        _keep(document.pdf, _document_path(folder, document))
    with (folder / _SCORES).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*_COLUMNS, _CONFIDENCE])
        writer.writeheader()
        writer.writerows(map(_row, sorted(results, key=lambda each: (each.document, each.backend))))
    record.write(folder / _RECORD)


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return _NEEDS_APOSTROPHE.sub("'", text)


def _keep(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(source.resolve())  # An archive should not take its space twice.
    except OSError:
        shutil.copyfile(source, target)


def _row(result: Result) -> dict[str, str | float | None]:
    texts = {
        "document": result.document,
        "backend": result.backend,
        "status": result.status,
        "findings": " ".join(result.findings),
        "message": result.message,
    }
    return {
        **{column: as_cell(text) for column, text in texts.items()},
        **result.metrics,
        **{CAUSE_COLUMNS[cause]: share for cause, share in result.causes.items()},
        **{
            name: (value := getattr(result, name)) and round(value, 6)
            for name in (*_COSTS, _CONFIDENCE)
        },
    }


def _output_path(folder: Path, document: str, backend: str) -> Path:
    # CI services refuse to upload a name with a colon.
    return folder / "outputs" / backend.replace(":", "=") / f"{document}.txt"


def _document_path(folder: Path, document: Document | DocumentRecord) -> Path:
    return folder / "documents" / f"{document.name}.{document.file_type}"


def _truth_path(folder: Path, document: str) -> Path:
    return folder / "truths" / f"{document}.txt"
