"""The record of what a generated corpus holds and what rendered it."""

from pathlib import Path
from typing import Literal

from pdfgauge.corpus.records import Record
from pdfgauge.folders import unedited

MANIFEST = "pdfgauge-corpus.json"


class Manifest(Record):
    format: Literal[1] = 1
    suite: str
    seed: int
    renderers: dict[str, str]
    fonts: dict[str, str]
    files: dict[str, str]


def generated_files(folder: Path) -> set[Path]:
    if not (folder / MANIFEST).is_file():
        return set()
    return {folder / MANIFEST} | unedited(folder, Manifest.read(folder / MANIFEST).files)
