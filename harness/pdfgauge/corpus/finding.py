"""Finding PDFs and their truths in folders as they really are."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.corpus.truth_files import TRUTH_MARK
from pdfgauge.errors import InputError


def document_name(relative: Path) -> str:
    # Names from old archives may not be UTF-8; macOS writes them decomposed.
    name = os.fsencode(relative.with_suffix("").as_posix()).decode("utf-8", "backslashreplace")
    return unicodedata.normalize("NFC", name)


def pdfs_in(top: Path) -> Iterator[tuple[str, Path]]:
    """Each with its name as a document. A file that is named is taken whatever its suffix."""
    if not top.is_dir():
        yield document_name(Path(top.name)), top
        return
    for path in (path for paths in _visible_files(top) for path in paths):
        if path.suffix.lower() == ".pdf":
            yield document_name(path.relative_to(top)), path


def pdfs_and_truths(top: Path) -> Iterator[tuple[Path, Path | None]]:
    for paths in _visible_files(top):
        pdfs, texts = _by_stem(paths, ".pdf"), _by_stem(paths, ".txt")
        others = {stem.casefold(): path for stem, path in texts.items() if stem not in pdfs}
        for stem, pdf in pdfs.items():
            plain = texts.get(stem) or others.get(stem.casefold())
            marked = others.get(stem.casefold() + TRUTH_MARK)
            if plain and marked and plain.read_bytes() != marked.read_bytes():
                raise InputError(f"{marked}: differs from {plain.name}; keep only the truth")
            yield pdf, plain or marked


def _visible_files(top: Path) -> Iterator[list[Path]]:
    """Folder by folder."""
    for parent, folders, names in os.walk(top, onerror=_refuse_unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield [Path(parent, name) for name in sorted(names) if not name.startswith(".")]


def _by_stem(paths: list[Path], suffix: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in paths:
        if path.suffix.lower() == suffix:
            first = found.setdefault(unicodedata.normalize("NFC", path.stem), path)
            if first != path:
                raise InputError(f"{path}: has the same name as {first.name}; rename one")
    return found


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
