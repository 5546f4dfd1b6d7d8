"""The verdicts of `check` on a file and on a set of files. Pages are counted from 1."""

from dataclasses import dataclass, field
from typing import Literal

from pdfgauge.text.display import backend_title

Confidence = Literal["high", "medium", "low", "too little text", "none"]

# Estimates that are nearer than this to the best are as good as it.
NEAR = 0.02


@dataclass(frozen=True)
class Remark:
    """A finding on one backend's output or, with no backend, on the PDF itself."""

    kind: str
    message: str
    backend: str | None = None
    example: str | None = None
    remedy: str | None = None
    pages: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Candidate:
    backend: str
    status: str
    # The CER as estimated from the OCR reference, whose own errors it includes, or None.
    estimated_cer: float | None
    # Backends are ranked by this: the estimate, or else the share of text with symptoms.
    loss: float
    is_ours: bool
    # The two parts of the loss: errors of content against OCR, whatever the order, and the cost
    # of an order that goes against the page. They are None without OCR.
    content_loss: float | None = None
    order_loss: float | None = None
    # How many it marks on the sampled pages, or None if its format cannot mark them.
    tables: int | None = None
    headings: int | None = None

    @property
    def title(self) -> str:
        return backend_title(self.backend, is_ours=self.is_ours)


@dataclass(frozen=True)
class Dispute:
    """A number or an address that only some of the good backends give."""

    value: str
    backends: list[str]


@dataclass(frozen=True)
class OrderReading:
    """One way to read a disputed place. `text` is an excerpt of the document."""

    backends: list[str]
    text: str


@dataclass(frozen=True)
class OrderDispute:
    """A place that backends read in two orders, between which the evidence cannot decide."""

    page: int
    # Two readings, that of the advised backend first. They begin alike, and then part.
    readings: list[OrderReading]
    # Where they part: left, top, right and bottom as fractions of the page, if that is known.
    box: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class StructureDispute:
    """A table or heading on which the backends that write Markdown disagree."""

    kind: Literal["table", "heading"]
    # The heading, or the table's first cells: an excerpt of the document.
    text: str
    # For each backend that marks it, its shape, such as "4 × 3 cells" or "level 2".
    found_by: dict[str, str]
    missed_by: list[str]
    page: int | None = None


@dataclass(frozen=True)
class FileVerdict:
    path: str
    pages: int | None
    sampled_pages: list[int]
    language: str | None = None
    best: str | None = None
    confidence: Confidence = "none"
    # The reason for the confidence.
    basis: str = ""
    usage: str | None = None
    ocr_pages: list[int] = field(default_factory=list)
    findings: list[Remark] = field(default_factory=list)
    # The best first.
    backends: list[Candidate] = field(default_factory=list)
    disputed_values: list[Dispute] = field(default_factory=list)
    # Some backend has another order than the best one, and the evidence cannot decide.
    is_order_in_doubt: bool = False
    # If not, the file is outside the sample of a large folder, and was only opened.
    is_read: bool = True
    disputed_orders: list[OrderDispute] = field(default_factory=list)
    disputed_structure: list[StructureDispute] = field(default_factory=list)


@dataclass(frozen=True)
class SetVerdict:
    """The verdict on all files.

    `best` is the best backend on the files with a usable text layer; `compared` counts them.
    """

    best: str | None
    confidence: Confidence
    usage: str | None
    compared: int
    # For each backend, the best first: the number of files on which it is as good as the best.
    good_on: dict[str, int]
    # Whether an OCR reference could be made. The name is a key of `check --json`.
    has_witness: bool
    files: list[FileVerdict]
    # The labels of pdfgauge's own backends.
    ours: list[str]

    def title(self, backend: str) -> str:
        return backend_title(backend, is_ours=backend in self.ours)
