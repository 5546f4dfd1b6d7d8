"""What a run stores: run.json, and the rows of scores.csv."""

import platform
from datetime import datetime
from typing import Literal, Self

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.worker import Status
from pdfgauge.corpus.documents import Document
from pdfgauge.corpus.records import Record
from pdfgauge.programs.system import cores
from pdfgauge.scoring.cause import Cause


class Machine(Record):
    system: str
    processor: str
    cores: int
    python: str

    @classmethod
    def this_one(cls) -> Self:
        return cls(
            system=platform.system(),
            processor=platform.machine(),
            cores=cores(),
            python=platform.python_version(),
        )


class BackendRecord(Record):
    name: str
    version: str
    options: dict[str, str | int | float | bool]
    licence: str
    is_ocr: bool
    writes_markdown: bool

    @classmethod
    def of(cls, backend: Backend, version: str) -> Self:
        return cls(
            name=backend.name,
            version=version,
            options=dict(backend.options),
            licence=backend.licence,
            is_ocr=backend.is_ocr,
            writes_markdown=backend.writes_markdown,
        )


class DocumentRecord(Record):
    name: str
    pdf_sha256: str
    truth_sha256: str
    pages: int | None
    tags: dict[str, str]

    @classmethod
    def of(cls, document: Document, pages: int | None) -> Self:
        return cls(
            name=document.name,
            pdf_sha256=document.pdf_sha256,
            truth_sha256=document.truth.sha256(),
            pages=pages,
            tags=document.tags,
        )


class RunRecord(Record):
    format: Literal[1] = 1
    pdfgauge: str
    started: datetime
    signature: str
    tokenizer: str | None
    corpora: list[str]
    corpus_sha256: str
    timeout: float | None
    jobs: int
    machine: Machine
    backends: list[BackendRecord]
    documents: list[DocumentRecord]


class Result(Record):
    """One backend on one document. An unsupported one has no metrics and no causes."""

    document: str
    backend: str
    status: Status
    metrics: dict[str, float | None]
    causes: dict[Cause, float]
    findings: list[str]
    seconds: float
    message: str
