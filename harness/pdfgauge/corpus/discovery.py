"""The discovery of documents and their truths in a user's folders."""

import os
import unicodedata
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.corpus.truth_files import TRUTH_MARK
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import log


def document_name(relative: Path) -> str:
    # Names from old archives may not be UTF-8; macOS writes them decomposed.
    name = os.fsencode(relative.with_suffix("").as_posix()).decode("utf-8", "backslashreplace")
    return unicodedata.normalize("NFC", name)


def pdfs_in(top: Path) -> Iterator[tuple[str, Path]]:
    """Yield each PDF with its name as a document. A single file is taken whatever its suffix."""
    if not top.is_dir():
        yield document_name(Path(top.name)), top
        return
    for path in (path for paths in visible_files(top) for path in paths):
        if FileType.by_suffix(path) is FileType.PDF:
            yield document_name(path.relative_to(top)), path


def documents_and_truths(top: Path) -> Iterator[tuple[Path, FileType, Path | None]]:
    """Yield (path, file type, truth's path or None) for each PDF and web page.

    A web page is included only if it has a truth whose name no PDF beside it shares.
    """
    for paths in visible_files(top):
        pdfs, texts = _by_stem(paths, *FileType.PDF.suffixes), _by_stem(paths, ".txt")
        named = {stem.casefold().removesuffix(TRUTH_MARK) for stem in texts}
        free = named - {stem.casefold() for stem in pdfs}
        candidates = [path for path in paths if _stem(path).casefold() in free]
        pages = _by_stem(candidates, *FileType.HTML.suffixes)
        for kind, found in ((FileType.PDF, pdfs), (FileType.HTML, pages)):
            yield from ((path, kind, truth) for path, truth in _with_truths(found, texts))


def _with_truths(
    documents: dict[str, Path], texts: dict[str, Path]
) -> Iterator[tuple[Path, Path | None]]:
    others = {stem.casefold(): path for stem, path in texts.items() if stem not in documents}
    for stem, document in documents.items():
        plain = texts.get(stem) or others.get(stem.casefold())
        marked = others.get(stem.casefold() + TRUTH_MARK)
        if plain and marked and plain.read_bytes() != marked.read_bytes():
            raise InputError(f"{marked}: differs from {plain.name}; keep only the truth")
        yield document, plain or marked


def visible_files(top: Path, *, with_aliases: bool = False) -> Iterator[list[Path]]:
    """Yield a list of the non-hidden files in each folder, with linked folders last.

    A folder that is reached again by another name is skipped unless `with_aliases` is set.
    """
    # Each root has the real folders that lead to it, into which it must not lead back.
    roots, visited = deque([(top, [top.resolve()])]), set()
    while roots:
        root, way = roots.popleft()
        for parent, folders, names in os.walk(root, onerror=_refuse_unreadable):
            if (real := Path(parent).resolve()) in visited and not with_aliases:
                log.warning(f"Left out, since it is another name for a folder: {parent}")
                folders.clear()
                continue
            visited.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
                if any(step.is_relative_to(link.resolve()) for step in [*way, real]):
                    log.warning(f"Left out, since the link leads back up: {link}")
                else:
                    roots.append((link, [*way, real]))
            files = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
            for path in files:
                # A document or a truth that is missing is named where it is read.
                if path.suffix.lower() not in (".pdf", ".txt") and not path.exists():
                    log.warning(f"Left out, since the link leads nowhere: {path}")
            yield files


def _by_stem(paths: list[Path], *suffixes: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in paths:
        if path.suffix.lower() in suffixes:
            first = found.setdefault(_stem(path), path)
            if first != path:
                raise InputError(f"{path}: has the same name as {first.name}; rename one")
    return found


def _stem(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
