"""Replacing our own files in a folder, without deleting or overwriting any others."""

import fcntl
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.files import PARTIAL, atomic_write, sha256_of

# This subfolder holds what a job needs to resume after it was stopped.
UNFINISHED = ".pdfgauge-unfinished"

# While old files are being replaced with new ones, this file lists both.
_SWAP_JOURNAL = ".pdfgauge-swapping"
# File managers leave these in any folder that was opened.
_IGNORED_NAMES = {".DS_Store", "Thumbs.db"}

# Lists what an earlier use wrote into a folder.
OurFiles = Callable[[Path], Iterable[Path]]


@contextmanager
def replacing(folder: Path, our_files: OurFiles, *, beside_others: bool = False) -> Iterator[Path]:
    """Yield a staging folder, whose contents replace those of `folder` if all goes well.

    A folder that holds other files than ours is refused, unless `beside_others`. Either way no
    other file is deleted or overwritten.
    """
    allowed = None if beside_others else our_files
    with claimed(folder, allowed), staged(folder, our_files) as staging:
        yield staging


@contextmanager
def claimed(folder: Path, our_files: OurFiles | None) -> Iterator[None]:
    """Make the folder, keep other writers out, and refuse it if it holds more than `our_files`."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; name a new or empty folder")
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if our_files:
            _refuse_other_files(folder, _ours(folder, our_files))
        try:
            yield
        finally:
            _remove_if_empty(created)


@contextmanager
def staged(folder: Path, our_files: OurFiles) -> Iterator[Path]:
    staging = folder / PARTIAL
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        yield staging
        # Listed again: only what is ours now may go, whatever arrived during the work.
        _swap(staging, folder, _ours(folder, our_files))
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def unedited(folder: Path, hashes: Mapping[str, str]) -> set[Path]:
    """Return the listed files that are still as we wrote them. An edited one is the user's."""
    return {
        path
        for name, sha256 in hashes.items()
        if (path := folder / name).is_file() and sha256_of(path) == sha256
    }


def refuse_overwriting(folder: Path, names: Iterable[str], our_files: OurFiles) -> None:
    _refuse_overwriting(folder, names, _ours(folder, our_files))


def names_in(folder: Path) -> Iterator[str]:
    """Yield each file's relative path, as a string: a large run has too many for a `Path` each."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in (PARTIAL, UNFINISHED)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        yield from (prefix + name for name in names + links if name not in _IGNORED_NAMES)


@contextmanager
def locked(folder: Path, *, wait: bool = False) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise InputError(f"{folder}: another pdfgauge is writing there") from None
        yield
    finally:
        os.close(descriptor)


def is_locked(folder: Path) -> bool:
    with suppress(InputError), locked(folder):
        return False
    return True


def _ours(folder: Path, our_files: OurFiles) -> set[str]:
    if (listing := folder / _SWAP_JOURNAL).is_file():
        return {_SWAP_JOURNAL, *json.loads(listing.read_bytes())}
    prefix = str(folder / "_")[:-1]
    return {name[len(prefix) :] for name in map(str, our_files(folder)) if name.startswith(prefix)}


def _refuse_overwriting(folder: Path, names: Iterable[str], ours: set[str]) -> None:
    for name in names:
        if name not in ours and os.path.lexists(f"{folder}/{name}"):
            raise InputError(
                f"{folder / name}: is not as pdfgauge wrote it, so it is not overwritten; "
                "move it, or name another folder"
            )


def _refuse_other_files(folder: Path, ours: set[str]) -> None:
    for name in names_in(folder):
        if name not in ours and not name.endswith(PARTIAL):
            raise InputError(f"{folder}: holds other files ({name}); name a new or empty folder")


def _swap(staging: Path, folder: Path, ours: set[str]) -> None:
    # Deepest first, so that the index at the top arrives after all that it lists.
    arriving = sorted(names_in(staging), key=lambda name: -name.count("/"))
    _refuse_overwriting(folder, arriving, ours)
    ours.discard(_SWAP_JOURNAL)
    atomic_write(folder / _SWAP_JOURNAL, json.dumps([*ours.difference(arriving), *arriving]))
    parents = {name.rpartition("/")[0] for name in ours}
    # A list of files may have been edited to reach outside.
    top = folder.resolve()
    inside = {parent for parent in parents if (folder / parent).resolve().is_relative_to(top)}
    for parent in {name.rpartition("/")[0] for name in arriving}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for name in sorted(ours, key=lambda name: name.count("/")):
        if name.rpartition("/")[0] in inside:
            with suppress(FileNotFoundError):
                os.unlink(f"{folder}/{name}")
    for name in arriving:
        os.replace(f"{staging}/{name}", f"{folder}/{name}")
    (folder / _SWAP_JOURNAL).unlink()
    emptied = {folder / path for parent in inside for path in (Path(parent), *Path(parent).parents)}
    _remove_if_empty(sorted(emptied - {folder}, reverse=True))


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
