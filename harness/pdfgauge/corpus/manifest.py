"""The record of what a generated corpus holds and what rendered it."""

from pathlib import Path
from typing import Literal

from pdfgauge.corpus.json_record import Record
from pdfgauge.files import sha256_of
from pdfgauge.folders import unedited

MANIFEST = "pdfgauge-corpus.json"


class Manifest(Record):
    format: Literal[1] = 1
    suite: str
    seed: int
    renderers: dict[str, str]
    fonts: dict[str, str]
    files: dict[str, str]


def write_manifest(
    folder: Path, suite: str, seed: int, renderers: dict[str, str], fonts: dict[str, str]
) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): sha256_of(path) for path in paths}
    manifest = Manifest(suite=suite, seed=seed, renderers=renderers, fonts=fonts, files=files)
    manifest.write(folder / MANIFEST)


def generated_files(folder: Path) -> set[Path]:
    if not (folder / MANIFEST).is_file():
        return set()
    return {folder / MANIFEST} | unedited(folder, Manifest.read(folder / MANIFEST).files)
