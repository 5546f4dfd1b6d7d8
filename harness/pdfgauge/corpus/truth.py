"""What a document says."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from pdfgauge.errors import InputError
from pdfgauge.text.limits import MAX_CHARACTERS

OptionalKind = Literal["running-head", "page-number", "bullet", "note-mark", "ruby"]


@dataclass(frozen=True)
class OptionalPart:
    """Text that is on the page `count` times, and that an output may hold or leave out."""

    kind: OptionalKind
    text: str
    count: int = 1


@dataclass(frozen=True)
class Truth:
    """The text in reading order, with tabs between table cells and without its optional parts."""

    text: str
    optional: tuple[OptionalPart, ...] = ()

    def sha256(self) -> str:
        """The same however the file was saved: line ends and blank lines do not count."""
        lines = [line.strip() for line in self.text.splitlines() if line.strip()]
        parts = [(part.kind, part.text, part.count) for part in self.optional]
        return hashlib.sha256(ascii((lines, parts)).encode()).hexdigest()


def check_length(text: str, source: object) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{source}: {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}; "
            "split the document"
        )
