"""The record of what a generated corpus holds and what rendered it."""

import hashlib
from pathlib import Path
from typing import Literal

from pdfgauge.corpus.records import Record

MANIFEST = "pdfgauge-corpus.json"


class Manifest(Record):
    format: Literal[1] = 1
    suite: str
    seed: int
    renderers: dict[str, str]
    fonts: dict[str, str]
    files: dict[str, str]


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def generated_files(folder: Path) -> set[Path]:
    """The files that are still as generated. One that the user has edited is theirs."""
    if not (folder / MANIFEST).is_file():
        return set()
    return {folder / MANIFEST} | {
        folder / name
        for name, sha256 in Manifest.read(folder / MANIFEST).files.items()
        if (folder / name).is_file() and sha256_of(folder / name) == sha256
    }
