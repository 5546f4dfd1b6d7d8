"""Finding the files to extract, and a name for each one's outputs that no other has."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from pdfgauge.corpus.discovery import visible_files
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType


def output_names(sources: Sequence[Path]) -> dict[Path, Path]:
    """Return each file with the relative path of its outputs, which lacks their ending.

    Files that would share a name keep their own endings, and then get numbers.
    """
    files: dict[Path, tuple[Path, Path]] = {}
    for file, relative in chain.from_iterable(map(_files_in, sources)):
        files.setdefault(file.parent.resolve() / file.name, (file, relative))
    stems = Counter(_key(relative.with_suffix("")) for _, relative in files.values())
    names: dict[Path, Path] = {}
    taken: set[str] = set()
    numbers: dict[str, Iterator[int]] = {}
    for file, relative in files.values():
        stem = relative.with_suffix("")
        name = stem if stems[_key(stem)] == 1 else relative
        while _key(name) in taken:
            name = Path(f"{relative}-{next(numbers.setdefault(_key(relative), count(2)))}")
        taken.add(_key(name))
        names[file] = name
    return names


def _files_in(source: Path) -> list[tuple[Path, Path]]:
    """Return a folder's documents with their paths in it, or a file with its name."""
    if not os.path.isdir(source):
        return [(source, Path(source.name))]
    files = filter(FileType.by_suffix, chain.from_iterable(visible_files(source)))
    if not (found := [(file, file.relative_to(source)) for file in files]):
        raise InputError(f"{source}: holds no PDF, image or HTML files")
    return found


def _key(name: Path) -> str:
    """Return the name as a file system that ignores letter case compares it."""
    return unicodedata.normalize("NFC", str(name)).casefold()
