"""Reading users' files, and writing folders without harming what they hold."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import webencodings

from pdfgauge.errors import InputError

_STAGING = ".pdfgauge-partial"
# What file managers leave in any folder that was opened.
_LITTER = {".DS_Store", "Thumbs.db"}


def decode(data: bytes, source: object, encoding: str = "utf-8", option: str = "--encoding") -> str:
    """Text in `encoding`, unless a BOM says otherwise. Lone surrogates from extractors pass."""
    try:
        text: str = webencodings.decode(data, encoding, errors="surrogatepass")[0]
    except LookupError:
        raise InputError(
            f"unknown encoding {encoding!r}; use a name such as windows-1256 or shift_jis"
        ) from None
    except UnicodeError:
        raise InputError(
            f"{source}: not valid {encoding}; save it as UTF-8, or name its encoding with {option}"
        ) from None
    return text


def read_text(path: Path, encoding: str = "utf-8", option: str = "--encoding") -> str:
    try:
        return decode(path.read_bytes(), path, encoding, option)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_written_text(path: Path, encoding: str = "utf-8") -> str:
    """Text that a person wrote, which unlike an extractor's output never holds NUL."""
    text = read_text(path, encoding)
    if "\0" in text:
        raise InputError(
            f"{path}: holds NUL bytes, as UTF-16 without a BOM does; save it as UTF-8, "
            "or name its encoding with --encoding"
        )
    return text


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def write_whole(path: Path, text: str) -> None:
    """Write all of it or, if that fails, leave the file as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(encode(text))  # Such as /dev/stdout.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}{_STAGING}")
    try:
        partial.write_bytes(encode(text))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_replaceable(path: Path, start: str) -> None:
    """Refuse a file that is neither empty nor one of ours, which begin with `start`."""
    if path.is_dir() or (path.is_file() and not encode(start).startswith(_head(path, len(start)))):
        raise InputError(f"{path}: holds something else, so it is not overwritten")


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


@contextmanager
def replacing(folder: Path, our_files: Callable[[Path], set[Path]]) -> Iterator[Path]:
    """Yield a staging folder, whose contents replace those of `folder` if all goes well.

    `our_files` lists what an earlier use wrote there. A folder that holds anything else is refused.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; name a new or empty folder")
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    staging = folder / _STAGING
    with _locked(folder):
        _refuse_other_files(folder, our_files)
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            yield staging
            # Listed again: only what is ours now may go, whatever arrived during the work.
            for path in our_files(folder).intersection(_files(folder)):
                path.unlink()
            _move_into(staging, folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            _remove_empty_folders(folder, created)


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


def _files(folder: Path) -> Iterator[Path]:
    return (
        path
        for path in folder.rglob("*")
        if (path.is_symlink() or not path.is_dir())
        and path.name not in _LITTER
        and path.relative_to(folder).parts[0] != _STAGING
    )


def _refuse_other_files(folder: Path, our_files: Callable[[Path], set[Path]]) -> None:
    ours = our_files(folder)
    for path in _files(folder):
        if path not in ours:
            raise InputError(
                f"{folder}: holds other files ({path.relative_to(folder)}); "
                "name a new or empty folder"
            )


def _move_into(staging: Path, folder: Path) -> None:
    # Deepest first, so that the index at the top arrives after all that it lists.
    for path in sorted(_files(staging), key=lambda path: -len(path.parts)):
        target = folder / path.relative_to(staging)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)


def _remove_empty_folders(folder: Path, created: list[Path]) -> None:
    inner = [Path(name) for name, _, _ in os.walk(folder, topdown=False)][:-1]
    for path in inner + created:
        with suppress(OSError):
            path.rmdir()
