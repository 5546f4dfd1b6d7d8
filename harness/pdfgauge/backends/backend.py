"""What an adapter declares. Workers import this, so it needs only the standard library."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

Options = Mapping[str, str | int | float | bool]


@dataclass(frozen=True)
class Request:
    """All that a backend learns of a document. Only OCR is told the language."""

    pdf: bytes
    options: Options
    language: str | None = None


class UnsupportedError(Exception):
    """The backend lacks this language or kind of file."""


@dataclass(frozen=True)
class Library:
    distribution: str


@dataclass(frozen=True)
class Program:
    name: str
    version_flag: str = "--version"


@dataclass(frozen=True)
class Backend:
    """One extractor with its options.

    `extract` is a top-level function that returns the text of each page, untidied. It imports
    its extractor itself; the worker loads `imports` first, so that no document pays for that.
    """

    name: str
    extract: Callable[[Request], Iterable[str]]
    source: Library | Program
    licence: str
    imports: tuple[str, ...] = ()
    options: Options = field(default_factory=dict)
    is_ocr: bool = False
    writes_markdown: bool = False
