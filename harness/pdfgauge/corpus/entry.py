"""A document that was found in a folder, before its truth is read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pdfgauge.corpus.truth import Truth
from pdfgauge.model.file_types import FileType


@dataclass(frozen=True)
class TruthSource:
    # Such as "txt" or "docx", or the name of a public benchmark.
    kind: str
    # It returns the truth and the document's tags, or raises an InputError that names the file.
    read: Callable[[], tuple[Truth, dict[str, str]]] = field(compare=False)
    # If it is true and the truth cannot be read, the run says so and goes on without it.
    is_incidental: bool = False
    # Its file, if that lies beside the document.
    path: Path | None = None


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    file_type: FileType
    # Its truths, the preferred one first.
    sources: list[TruthSource]
