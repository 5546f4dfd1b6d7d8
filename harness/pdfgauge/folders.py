"""Writing a folder without harming what it holds."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.files import PARTIAL, sha256_of

# What file managers leave in any folder that was opened.
_LITTER = {".DS_Store", "Thumbs.db"}


@contextmanager
def replacing(
    folder: Path, our_files: Callable[[Path], set[Path]], *, beside_others: bool = False
) -> Iterator[Path]:
    """Yield a staging folder, whose contents replace those of `folder` if all goes well.

    `our_files` lists what an earlier use wrote there. A folder that holds anything else is refused,
    unless `beside_others`. Either way no other file is deleted or overwritten.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; name a new or empty folder")
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    staging = folder / PARTIAL
    with _locked(folder):
        if not beside_others:
            _refuse_other_files(folder, our_files(folder))
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            yield staging
            # Listed again: only what is ours now may go, whatever arrived during the work.
            _swap(staging, folder, our_files(folder))
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            _remove_if_empty(created)


def unedited(folder: Path, hashes: Mapping[str, str]) -> set[Path]:
    """The listed files that are still as we wrote them. One that the user has edited is theirs."""
    return {
        path
        for name, sha256 in hashes.items()
        if (path := folder / name).is_file() and sha256_of(path) == sha256
    }


def refuse_overwriting(paths: Iterable[Path], ours: set[Path]) -> None:
    for path in paths:
        if path not in ours and os.path.lexists(path):
            raise InputError(
                f"{path}: is not as pdfgauge wrote it, so it is not overwritten; "
                "move it, or name another folder"
            )


def files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != PARTIAL]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name) for name in names + links if name not in _LITTER)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder}: another pdfgauge is writing there") from None
        yield
    finally:
        os.close(descriptor)


def _refuse_other_files(folder: Path, ours: set[Path]) -> None:
    for path in files_in(folder):
        if path not in ours:
            raise InputError(
                f"{folder}: holds other files ({path.relative_to(folder)}); "
                "name a new or empty folder"
            )


def _swap(staging: Path, folder: Path, ours: set[Path]) -> None:
    # Deepest first, so that the index at the top arrives after all that it lists.
    arriving = sorted(files_in(staging), key=lambda path: -len(path.parts))
    targets = [folder / path.relative_to(staging) for path in arriving]
    refuse_overwriting(targets, ours)
    parents = {path.parent for path in ours}
    # A list of files may have been edited to reach outside.
    inside = {each for each in parents if each.resolve().is_relative_to(folder.resolve())}
    for parent in {target.parent for target in targets}:
        parent.mkdir(parents=True, exist_ok=True)
    for path in ours:
        if path.parent in inside:
            path.unlink(missing_ok=True)
    for path, target in zip(arriving, targets, strict=True):
        path.replace(target)
    emptied = {each for path in inside for each in (path, *path.parents) if folder in each.parents}
    _remove_if_empty(sorted(emptied, reverse=True))


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
