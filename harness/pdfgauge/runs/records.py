"""What a run stores: run.json, and the rows of scores.csv."""

import platform
from datetime import datetime
from typing import Final, Literal, Self

from pydantic import model_validator

from pdfgauge.backends.backend import UserTool
from pdfgauge.backends.extraction import Status
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.corpus.documents import BUILT_IN_TEXT, ORIGIN, CorpusDocument
from pdfgauge.corpus.json_record import Record
from pdfgauge.external.programs import cores
from pdfgauge.model.file_types import FileType, ImageFormat
from pdfgauge.runs.migrations import upgrade_run
from pdfgauge.runs.pdf_inspection import Preflight
from pdfgauge.runs.prices import Price
from pdfgauge.scoring.causes import Cause
from pdfgauge.text.display import backend_title
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB

# The status of an OCR backend that was not named, on a PDF that needs no OCR.
SKIPPED: Final = "skipped"
# A result with one of these has no scores, and is no failure.
UNSCORED = ("unsupported", SKIPPED)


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
    """A backend of a run. `label` names it in scores.csv; `name` is the same across versions."""

    label: str
    name: str
    spec: str
    version: str
    dependencies: dict[str, str]
    options: dict[str, str | int | float | bool]
    licence: str
    runtime: str
    is_ocr: bool
    writes_markdown: bool
    start_up_seconds: float | None
    usage: str
    is_ours: bool
    price: Price | None = None

    @property
    def title(self) -> str:
        return backend_title(self.label, is_ours=self.is_ours)

    @property
    def options_text(self) -> str:
        """The options that differ from the extractor's defaults, or "defaults"."""
        pairs = (f"{key}={value!r}".replace("'", "") for key, value in self.options.items())
        return ", ".join(pairs) or "defaults"

    @classmethod
    def of(
        cls, resolved: ResolvedBackend, start_up_seconds: float | None, price: Price | None = None
    ) -> Self:
        backend = resolved.backend
        return cls(
            label=resolved.label,
            name=resolved.name,
            spec=resolved.spec,
            version=resolved.version,
            dependencies=resolved.dependencies,
            options={} if isinstance(backend.source, UserTool) else dict(backend.options),
            licence=backend.licence,
            runtime=backend.runtime,
            is_ocr=backend.is_ocr,
            writes_markdown=backend.writes_markdown,
            start_up_seconds=start_up_seconds,
            usage=backend.usage,
            is_ours=backend.is_ours,
            price=price,
        )


class Doubt(Record):
    """A reason to doubt a truth.

    It is a `copy` of the output of `backends`; or `identical` to it, where no other extractor is
    right; or `marked` as some extractor's output; or `unrelated` to every output.
    """

    kind: Literal["copy", "identical", "marked", "unrelated"]
    backends: tuple[str, ...] = ()


class DocumentRecord(Record):
    name: str
    pdf_sha256: str
    truth_sha256: str
    pages: int | None
    tags: dict[str, str]
    file_type: FileType = FileType.PDF
    image_format: ImageFormat | None = None
    truth_kind: str = "txt"
    # The group and the type of each of its tests in olmOCR-bench.
    olmocr_tests: tuple[tuple[str, str], ...] = ()
    # False if its truth is only tables or assertions, so that it has no CER.
    is_whole: bool = True
    doubt: Doubt | None = None

    @property
    def extension(self) -> str:
        """The ending of the run's copy of the file."""
        return self.image_format or self.file_type

    @property
    def is_ours(self) -> bool:
        return self.tags.get(ORIGIN) == BUILT_IN_TEXT

    @classmethod
    def of(cls, document: CorpusDocument, preflight: Preflight, doubt: Doubt | None) -> Self:
        return cls(
            name=document.name,
            pdf_sha256=document.sha256,
            truth_sha256=document.truth_sha256,
            pages=preflight.pages,
            tags=document.tags,
            file_type=document.file_type,
            image_format=preflight.image_format,
            truth_kind=document.truth_kind,
            olmocr_tests=tuple((test.group, test.type) for test in document.truth.olmocr_tests),
            is_whole=document.truth.is_whole,
            doubt=doubt,
        )


class Unstable(Record):
    """A result whose repetitions gave different outputs, with each metric's lowest and highest."""

    document: str
    backend: str
    ranges: dict[str, tuple[float, float]]


class RunRecord(Record):
    format: Literal[1] = 1
    pdfgauge: str
    started: datetime
    signature: str
    profile: str
    unit: str
    encoding: str
    lang: str | None
    # The kind of truth that was asked for.
    truth: str | None = None
    tokenizer: str | None
    corpora: list[str]
    corpus_sha256: str
    timeout: float | None
    jobs: int
    repeat: int
    machine: Machine
    backends: list[BackendRecord]
    documents: list[DocumentRecord]
    unstable: list[Unstable]
    memory_mb: float
    # How many outputs, with their times, are those of earlier runs.
    cached: int
    # The built-in documents that `--only` or `--document` left out. None up to release 0.4.0.
    unselected: list[str] | None = None

    _upgrade = model_validator(mode="before")(upgrade_run)

    @property
    def options(self) -> list[str]:
        """The options of `pdfgauge run` that can move a score and are not at their defaults."""
        given = {
            "truth": (self.truth, None),
            "profile": (self.profile, "default"),
            "unit": (self.unit, "codepoint"),
            "encoding": (self.encoding, "utf-8"),
            "lang": (self.lang, None),
            "timeout": (self.timeout, None),
            "memory": (self.memory_mb, DEFAULT_MEMORY_MB),
        }
        return [f"--{name}={value}" for name, (value, usual) in given.items() if value != usual]


class Result(Record):
    """The result of one backend on one document. If unscored, it has no metrics or causes."""

    document: str
    backend: str
    status: Status | Literal["skipped"]
    metrics: dict[str, float | None]
    causes: dict[Cause, float]
    findings: list[str]
    # Labels, such as "present 2", which hold none of the user's text.
    failed_assertions: list[str]
    seconds: float | None
    cpu_seconds: float | None
    peak_mb: float | None
    start_up_seconds: float | None
    message: str
    confidence: float | None = None
    unstable: Unstable | None = None
    traceback: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
