"""A stored run."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth
from pdfgauge.errors import InputError
from pdfgauge.files import sha256_of
from pdfgauge.model.text_box import TextBox
from pdfgauge.runs import folder_layout
from pdfgauge.runs.checkpoint import refuse_unfinished
from pdfgauge.runs.folder_layout import COLUMNS, FAILED, RECORD, SCORES, TEXT_COLUMNS
from pdfgauge.runs.records import BackendRecord, DocumentRecord, RunRecord
from pdfgauge.runs.stored_boxes import read_boxes
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.scoring.scorer import Score, score
from pdfgauge.scoring.settings import RULES_VERSION, rules_of

_REQUIRED_COLUMNS = {*TEXT_COLUMNS, *folder_layout.CAUSE_COLUMNS.values()} - {FAILED} | {
    name for name, metric in METRICS.items() if metric.is_required
}


@dataclass(frozen=True)
class Run:
    folder: Path
    record: RunRecord
    scores: pd.DataFrame

    @cached_property
    def backends(self) -> dict[str, BackendRecord]:
        return {backend.label: backend for backend in self.record.backends}

    @property
    def has_current_rules(self) -> bool:
        return rules_of(self.record.signature) == str(RULES_VERSION)

    @property
    def has_prices(self) -> bool:
        return any(backend.price for backend in self.record.backends)

    def title(self, backend: str) -> str:
        return self.backends[backend].title

    def output(self, document: str, backend: str) -> str:
        """Return what the backend wrote, untouched."""
        path = folder_layout.output_path(self.folder, document, backend)
        return path.read_bytes().decode("utf-8", "surrogatepass")

    def traceback(self, document: str, backend: str) -> str:
        """Return a failure's traceback with its whole message, or "" if it has none."""
        path = folder_layout.failure_path(self.folder, document, backend)
        return path.read_bytes().decode("utf-8", "surrogatepass") if path.is_file() else ""

    def truth(self, document: str) -> Truth:
        return read_truth(folder_layout.truth_path(self.folder, document))[0]

    def boxes(self, document: str) -> tuple[TextBox, ...]:
        """Return where the truth's text is printed, or nothing if the truth does not say."""
        return read_boxes(folder_layout.boxes_path(self.folder, document))

    def pdf(self, document: DocumentRecord) -> Path | None:
        """Return the file that was scored, or None if it was deleted or edited since."""
        path = folder_layout.document_path(self.folder, document)
        return path if path.is_file() and sha256_of(path) == document.pdf_sha256 else None

    def rescore(self, document: str, backend: str) -> Score:
        """Return the whole score of one result, with the examples that scores.csv leaves out.

        It is by today's rules, as its signature says: see `has_current_rules`.
        """
        return score(
            self.truth(document),
            self.output(document, backend),
            profile=self.record.profile,
            unit=self.record.unit,
            markdown=self.backends[backend].writes_markdown,
        )


def refuse_check(folder: Path) -> None:
    if folder_layout.is_check(folder):
        raise InputError(
            f"{folder}: holds a check, whose figures are estimates and not a run's scores; "
            "only `report` opens it, and only `check` replaces it"
        )


def load_run(folder: Path) -> Run:
    refuse_check(folder)
    refuse_unfinished(folder, RECORD)
    if not (folder / RECORD).is_file():
        cause = f"not a finished run (no {RECORD})" if folder.is_dir() else "no such folder"
        raise InputError(f"{folder}: {cause}")
    record = RunRecord.read(folder / RECORD)
    return Run(folder, record, read_scores(folder, record))


def read_scores(folder: Path, record: RunRecord) -> pd.DataFrame:
    numbers = [column for column in COLUMNS if column not in TEXT_COLUMNS]
    try:
        # A column that the run lacks, such as that of a newer metric, is "not measured".
        scores = pd.read_csv(
            folder / SCORES,
            usecols=COLUMNS.__contains__,
            dtype=dict.fromkeys(TEXT_COLUMNS, "str") | dict.fromkeys(numbers, "float"),
            # A document may be called NA or null.
            keep_default_na=False,
            na_values={column: [""] for column in numbers},
        )
    except ValueError as error:
        raise InputError(f"{folder / SCORES}: {str(error).strip()}") from None
    for column in sorted(_REQUIRED_COLUMNS - set(scores.columns)):
        raise InputError(f"{folder / SCORES}: has no column {column}")
    scores[FAILED] = scores.get(FAILED, "")
    scores = scores.reindex(columns=COLUMNS)
    if scores[numbers].abs().eq(math.inf).any(axis=None):
        raise InputError(f"{folder / SCORES}: holds an infinite number")
    for column in TEXT_COLUMNS:
        scores[column] = scores[column].str.replace(folder_layout.ADDED_APOSTROPHE, "", regex=True)
    if (
        len(scores) != len(record.documents) * len(record.backends)
        or set(scores["document"].unique()) != {document.name for document in record.documents}
        or set(scores["backend"].unique()) != {backend.label for backend in record.backends}
        or scores.duplicated(["document", "backend"]).any()
    ):
        raise InputError(f"{folder / SCORES}: its rows are not the results that {RECORD} lists")
    return scores
