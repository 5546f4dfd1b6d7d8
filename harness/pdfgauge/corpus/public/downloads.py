"""The files of a downloaded benchmark, some of which may be missing or only Git LFS pointers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from pdfgauge.corpus.entry import Entry
from pdfgauge.errors import InputError
from pdfgauge.files import read_text
from pdfgauge.progress import log
from pdfgauge.text.display import some_of

MAX_LABEL_BYTES = 500_000_000
_HEAD_BYTES = 4096
_NAMES_SHOWN = 2
_POINTER = b"version https://git-lfs."
_FETCH = "install Git LFS and run `git lfs pull`"

Labels = TypeVar("Labels")


def head_of(path: Path) -> bytes:
    """Return the start of a file, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except OSError:
        return b""


def is_pointer(path: Path) -> bool:
    return head_of(path).startswith(_POINTER)


def read_labels(path: Path, shape: type[Labels]) -> Labels:
    if is_pointer(path):
        raise InputError(f"{path}: is only a Git LFS pointer; {_FETCH}")
    if (size := path.stat().st_size) > MAX_LABEL_BYTES:
        raise InputError(f"{path}: {size:,} bytes, over the limit of {MAX_LABEL_BYTES:,}")
    try:
        return TypeAdapter(shape).validate_json(read_text(path))
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        key = ".".join(map(str, problem["loc"]))
        raise InputError(f"{path}: {key + ': ' if key else ''}{problem['msg']}") from None


def downloaded(entries: Sequence[Entry], folder: Path) -> list[Entry]:
    """Return the entries whose documents are there, and name the others in one line."""
    missing = [entry.path for entry in entries if not entry.path.is_file()]
    pointers = [entry.path for entry in entries if is_pointer(entry.path)]

    def listed(paths: list[Path], fault: str) -> str:
        names = some_of([path.relative_to(folder).as_posix() for path in paths], _NAMES_SHOWN)
        return f"{len(paths):,} of its {len(entries):,} documents {fault} ({names})"

    faults = [listed(missing, "cannot be found")] if missing else []
    if pointers:
        faults.append(f"{listed(pointers, 'came only as Git LFS pointers')}; {_FETCH}")
    absent = {*missing, *pointers}
    found = [entry for entry in entries if entry.path not in absent]
    if not found:
        raise InputError(f"{folder}: {', and '.join(faults) or 'its labels list no page'}")
    if faults:
        log.warning(f"Left out from {folder}: {', and '.join(faults)}")
    return found
