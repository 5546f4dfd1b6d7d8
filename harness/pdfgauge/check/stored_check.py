"""A stored check: its verdict in check.json, and the evidence on each file that was read."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Literal, Self

from pdfgauge.backends.extraction import Extraction
from pdfgauge.check.checker import Checker
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.verdicts import SetVerdict
from pdfgauge.corpus.json_record import Record
from pdfgauge.errors import InputError
from pdfgauge.folders import claimed, staged
from pdfgauge.progress import OnProgress
from pdfgauge.runs.checkpoint import CHECK, checkpoint_in, refuse_unfinished
from pdfgauge.runs.corpora import shareable_name
from pdfgauge.runs.folder_layout import CHECK_RECORD, EVIDENCE, is_run
from pdfgauge.runs.pdf_preflight import ChangedError, InputFile
from pdfgauge.runs.records import BackendRecord


class _TextRecord(Record):
    """A record that may hold lone surrogates, as outputs do. Pydantic's own JSON refuses them."""

    @classmethod
    def parse(cls, text: str) -> Self:
        with suppress(json.JSONDecodeError):
            return cls.model_validate(json.loads(text))
        return super().parse(text)

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(self.model_dump(), default=str) + "\n", encoding="ascii")


class CheckRecord(_TextRecord):
    format: Literal[1] = 1
    pdfgauge: str
    started: datetime
    # The files and folders that were named, without the way to them.
    inputs: list[str]
    backends: list[BackendRecord]
    # Each `path` in it is that within the folder that was named.
    verdict: SetVerdict


class EvidenceRecord(_TextRecord):
    pages: list[int]
    outputs: dict[str, Extraction]
    references: dict[int, OcrReference]


@dataclass(frozen=True)
class StoredCheck:
    """A file's `number` is its index among the verdict's files."""

    folder: Path
    record: CheckRecord

    @classmethod
    def load(cls, folder: Path) -> Self:
        refuse_unfinished(folder, CHECK_RECORD)
        return cls(folder, CheckRecord.read(folder / CHECK_RECORD))

    def evidence(self, number: int) -> Evidence:
        """Return a file's evidence. Its `pdf` is empty if the check holds no copy of the pages."""
        path, copy = _evidence_paths(self.folder, number)
        stored = EvidenceRecord.read(path)
        file = InputFile(self.record.verdict.files[number].path, copy, ())
        pdf = copy.read_bytes() if copy.is_file() else b""
        return Evidence(file, stored.pages, pdf, stored.outputs, stored.references)


def store_check(
    checker: Checker,
    inputs: Sequence[Path],
    paths: Mapping[str, Path],
    folder: Path,
    on_progress: OnProgress,
    *,
    use_cache: bool,
) -> SetVerdict:
    """Check the files, going on from where an earlier attempt stopped, and store the check."""
    if is_run(folder):
        raise InputError(f"{folder}: holds a run, which a check does not replace; name another")
    started, numbers = datetime.now(UTC), {name: number for number, name in enumerate(paths)}
    with (
        claimed(folder, _check_files),
        checkpoint_in(folder, CHECK, use_cache=use_cache) as checkpoint,
        staged(folder, _check_files) as staging,
    ):
        (staging / EVIDENCE).mkdir()

        def keep(evidence: Evidence) -> None:
            _write_evidence(evidence, *_evidence_paths(staging, numbers[evidence.file.name]))

        verdict = replace(checker, checkpoint=checkpoint).check(paths, on_progress, keep)
        files = [
            checker.renamed(file, name.lstrip("/") + path.suffix)
            for file, (name, path) in zip(verdict.files, paths.items(), strict=True)
        ]
        CheckRecord(
            pdfgauge=metadata.version("pdfgauge"),
            started=started,
            inputs=[shareable_name(path.resolve()) for path in inputs],
            backends=[BackendRecord.of(resolved, None) for resolved in checker.backends],
            verdict=replace(verdict, files=files),
        ).write(staging / CHECK_RECORD)
    return verdict


def _write_evidence(evidence: Evidence, path: Path, copy: Path) -> None:
    outputs, references = evidence.outputs, evidence.references
    EvidenceRecord(pages=evidence.pages, outputs=outputs, references=references).write(path)
    # The pages of a locked file would lie there without their lock.
    if evidence.pages and not evidence.file.preflight.needs_password:
        with suppress(ChangedError):
            copy.write_bytes(evidence.read())


def _evidence_paths(folder: Path, number: int) -> tuple[Path, Path]:
    # Not .pdf, or a check of the folder above would take the copies for documents.
    return folder / EVIDENCE / f"{number}.json", folder / EVIDENCE / f"{number}.pdf-pages"


def _check_files(folder: Path) -> Iterator[Path]:
    """Yield the files of the check in `folder`, if it holds one."""
    with suppress(InputError):
        files = CheckRecord.read(folder / CHECK_RECORD).verdict.files
        yield folder / CHECK_RECORD
        for number in range(len(files)):
            yield from _evidence_paths(folder, number)
