"""The discovery of documents and their truths in a user's folders."""

import os
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pdfgauge.corpus.entry import Entry, TruthSource
from pdfgauge.corpus.page_copies import copied_page
from pdfgauge.corpus.truth_kinds import TEXT, TruthFile, TruthKind
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import log


def document_name(relative: Path) -> str:
    # Names from old archives may not be UTF-8; macOS writes them decomposed.
    name = os.fsencode(relative.with_suffix("").as_posix()).decode("utf-8", "backslashreplace")
    return unicodedata.normalize("NFC", name)


def pdfs_in(top: Path) -> Iterator[tuple[str, Path]]:
    """Yield each PDF with its name as a document, but not the copies of reviewed pages.

    A single file is taken whatever its suffix.
    """
    if not top.is_dir():
        yield document_name(Path(top.name)), top
        return
    for path in (path for paths in visible_files(top) for path in paths):
        name = document_name(path.relative_to(top))
        if FileType.by_suffix(path) is FileType.PDF and not copied_page(name):
            yield name, path


def entries_in(top: Path, kinds: Sequence[TruthKind], encoding: str = "utf-8") -> Iterator[Entry]:
    """Yield each PDF, and each web page or image that has a truth and a name of its own."""
    suffixes = {suffix for kind in kinds for suffix in kind.suffixes}
    for paths in visible_files(top):
        folder = _Folder(paths, suffixes)
        for file_type in FileType:
            for path in folder.take_documents(file_type):
                sources = [
                    TruthSource(
                        kind.name,
                        partial(kind.read, TruthFile(truth, encoding, path)),
                        kind.is_incidental,
                        truth,
                    )
                    for kind in kinds
                    if (truth := folder.truth_of(path, kind))
                ]
                yield Entry(document_name(path.relative_to(top)), path, file_type, sources)


class _Folder:
    """The files of one folder, matched by name whatever their letter case."""

    def __init__(self, paths: list[Path], truth_suffixes: set[str]) -> None:
        self._paths = paths
        self._names: set[str] = set()
        self._truths: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for path in paths:
            name = _composed(path.name).casefold()
            for suffix in filter(name.endswith, truth_suffixes):
                self._truths[name.removesuffix(suffix), suffix].append(path)
        self._with_truth = {name for name, _ in self._truths}
        self._truth_files = {path for paths in self._truths.values() for path in paths}

    def take_documents(self, file_type: FileType) -> list[Path]:
        """Return the documents of this type, which leaves their names to no other type."""
        taken = {name.casefold() for name in self._names}
        found: dict[str, Path] = {}
        for path in self._paths:
            if FileType.by_suffix(path) is not file_type:
                continue
            name = _composed(path.stem)
            is_free = name.casefold() not in taken and path not in self._truth_files
            if file_type is FileType.PDF or (is_free and name.casefold() in self._with_truth):
                _refuse_namesakes([found.setdefault(name, path), path])
        self._names.update(found)
        return list(found.values())

    def truth_of(self, document: Path, kind: TruthKind) -> Path | None:
        name = _composed(document.stem)
        found = list(filter(None, (self._file(name, suffix) for suffix in kind.suffixes)))
        if kind is TEXT and len(found) > 1 and found[0].read_bytes() != found[1].read_bytes():
            raise InputError(f"{found[0]}: differs from {found[1].name}; keep only the truth")
        return found[0] if found else None

    def _file(self, name: str, suffix: str) -> Path | None:
        """Return NAME with the suffix, in the document's own letter case if there is a choice."""
        paths = self._truths.get((name.casefold(), suffix), [])
        names = {path: _composed(path.name)[: -len(suffix)] for path in paths}
        own = [path for path in paths if names[path] == name]
        _refuse_namesakes(own)
        others = (path for path in paths if names[path] not in self._names)
        return own[0] if own else next(others, None)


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


def _refuse_namesakes(paths: list[Path]) -> None:
    if len(set(paths)) > 1:
        raise InputError(f"{paths[1]}: has the same name as {paths[0].name}; rename one")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
