"""Reading users' files, and writing files atomically."""

import hashlib
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import webencodings

from pdfgauge.errors import InputError

PARTIAL = ".pdfgauge-partial"


def decode(data: bytes, source: object, encoding: str = "utf-8", option: str = "--encoding") -> str:
    """Decode as `encoding`, unless a BOM says otherwise. Lone surrogates are kept."""
    return "".join(decode_pieces([data], source, encoding, option))


def decode_pieces(
    pieces: Iterable[bytes], source: object, encoding: str, option: str = "--encoding"
) -> Iterator[str]:
    try:
        yield from webencodings.iter_decode(pieces, encoding, errors="surrogatepass")[0]
    except LookupError:
        raise InputError(
            f"unknown encoding {encoding!r}; use a name such as windows-1256 or shift_jis"
        ) from None
    except UnicodeError:
        raise InputError(
            f"{source}: not valid {encoding}; save it as UTF-8, or name its encoding with {option}"
        ) from None


def read_text(path: Path, encoding: str = "utf-8", option: str = "--encoding") -> str:
    return decode(read_bytes(path), path, encoding, option)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_written_text(path: Path, encoding: str = "utf-8") -> str:
    """Read a file that a person wrote, and refuse NULs, which suggest a wrong encoding."""
    text = read_text(path, encoding)
    if "\0" in text:
        raise InputError(
            f"{path}: holds NUL bytes, as UTF-16 without a BOM does; save it as UTF-8, "
            "or name its encoding with --encoding"
        )
    return text


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("pdfgauge")


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def atomic_write(path: Path, text: str) -> None:
    with atomic_writer(path) as file:
        file.write(encode(text))


@contextmanager
def atomic_writer(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file that replaces `path` once it is complete. On failure `path` stays as it was."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # Such as /dev/stdout.
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}{PARTIAL}")
    try:
        with partial.open("wb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_new(path: Path, text: str) -> None:
    """Create a file with all of the text, or none at all. Raise FileExistsError if it exists."""
    with path.open("xb") as file:
        try:
            file.write(encode(text))
            file.flush()
        except BaseException:
            path.unlink()
            raise


def check_replaceable(path: Path, start: str) -> None:
    """Refuse a file that is neither empty nor one of ours, which begin with `start`."""
    if path.is_dir() or (path.is_file() and not encode(start).startswith(_head(path, len(start)))):
        raise InputError(f"{path}: holds something else, so it is not overwritten")


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
