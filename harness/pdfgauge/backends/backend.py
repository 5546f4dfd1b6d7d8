"""What an adapter declares. Workers import this, so it needs only the standard library."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pdfgauge.model.file_types import FileType, image_format

Options = Mapping[str, str | int | float | bool]


@dataclass(frozen=True)
class Request:
    """All that a backend learns of a document. Only OCR is told the language."""

    # The document's bytes, also where it is a web page or an image.
    pdf: bytes
    options: Options
    language: str | None = None
    file_type: FileType = FileType.PDF

    @property
    def extension(self) -> str:
        """The ending that a file with these bytes should have, such as "pdf" or "png"."""
        return (self.file_type is FileType.IMAGE and image_format(self.pdf)) or self.file_type


class Recognized(NamedTuple):
    """A page as OCR read it, with the engine's own confidence from 0 to 1."""

    text: str
    confidence: float


Extract = Callable[[Request], Iterable[str | Recognized]]


class UnsupportedError(Exception):
    """The backend lacks this language or kind of file."""


@dataclass(frozen=True)
class Package:
    """An extractor that a program such as Java runs."""

    name: str
    # It returns None if the package is not installed.
    version: Callable[[], str | None]
    # Without this, the package is the system's, and `name` is its entry in debian-packages.txt.
    install: Callable[[], None] | None = None


@dataclass(frozen=True)
class Program:
    name: str
    version_flag: str = "--version"
    # Python distributions that the adapter needs beside it.
    companions: tuple[str, ...] = ()
    # The files and folders that it reads besides the document.
    data: Callable[[], Iterable[Path]] | None = None
    # The extractor, where the program is only its runtime.
    package: Package | None = None


@dataclass(frozen=True)
class Library:
    """A Python distribution, and any others that its adapter needs."""

    distribution: str
    extras: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()
    # Kept out of our own environment, where its pins could change another backend.
    is_isolated: bool = False
    # The programs that it calls if they are installed.
    programs: tuple[Program, ...] = ()


@dataclass(frozen=True)
class UserTool:
    """A user's command, function or folder. Its options may be secret, and are never stored."""

    # A `py:` backend's function, as MODULE:FUNCTION.
    function: str = ""
    # The version that the user declares, which lets its outputs be cached.
    version: str = ""


@dataclass(frozen=True)
class Backend:
    """One extractor with its options.

    `extract` is a top-level function that returns the text of each page, untidied. It imports its
    extractor itself. A worker first gives it a tiny file, so no document pays for the start-up.
    """

    name: str
    extract: Extract
    source: Library | Program | UserTool
    licence: str
    runtime: str = "Python"
    options: Options = field(default_factory=dict)
    # The BCP 47 tags of the languages that it reads. A backend that lists any counts as OCR.
    languages: tuple[str, ...] = ()
    writes_markdown: bool = False
    runs_by_default: bool = True
    # The same call without pdfgauge, on file.pdf: a shell command, or Python that sets `text`.
    usage: str = ""
    takes: tuple[FileType, ...] = (FileType.PDF,)
    # True if we made it, which every table then says.
    is_ours: bool = False
    # Whether it has what it needs besides its source. If not, it runs only when named.
    is_equipped: Callable[[], bool] | None = None
    # False where its output depends on more than its source, such as on a service.
    is_repeatable: bool = True
    # The programs without which it can be neither installed nor run.
    needs: tuple[str, ...] = ()

    @property
    def is_ocr(self) -> bool:
        return bool(self.languages)
