"""What `check` says of a file and of a set. Pages are counted from 1."""

from dataclasses import dataclass, field
from typing import Literal

from pdfgauge.text.display import backend_title

Confidence = Literal["high", "medium", "low", "too little text", "none"]

# Estimates that are nearer than this to the best are as good as it.
NEAR = 0.02
ORDER_DIFFERS = "order-differs"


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
    # Against the witness, whose own errors it includes. None where there is no witness.
    estimated_cer: float | None
    # By which backends are ranked: the estimate, or else the share that symptoms spoil.
    loss: float
    is_ours: bool

    @property
    def title(self) -> str:
        return backend_title(self.backend, is_ours=self.is_ours)


@dataclass(frozen=True)
class Dispute:
    """A number or an address that only some of the good backends give."""

    value: str
    backends: list[str]


@dataclass(frozen=True)
class FileVerdict:
    path: str
    pages: int | None
    sampled_pages: list[int]
    language: str | None = None
    best: str | None = None
    confidence: Confidence = "none"
    # Why the confidence is what it is.
    basis: str = ""
    usage: str | None = None
    ocr_pages: list[int] = field(default_factory=list)
    findings: list[Remark] = field(default_factory=list)
    # The best first.
    backends: list[Candidate] = field(default_factory=list)
    disputed_values: list[Dispute] = field(default_factory=list)
    # Some backend has the best one's text in another order.
    is_order_in_doubt: bool = False


@dataclass(frozen=True)
class SetVerdict:
    """`best` is for the `compared` files that have a usable text layer."""

    best: str | None
    confidence: Confidence
    usage: str | None
    compared: int
    # For each backend, the best first: on how many it is as good as that file's best.
    good_on: dict[str, int]
    has_witness: bool
    files: list[FileVerdict]
    # The backends that the makers of pdfgauge made.
    ours: list[str]

    def title(self, backend: str) -> str:
        return backend_title(backend, is_ours=backend in self.ours)
