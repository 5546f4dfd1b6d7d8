"""A truth on disk: NAME.txt, and its structure and tags in NAME.truth.json."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from pdfgauge.corpus.json_record import Record
from pdfgauge.corpus.truth import OptionalPart, Truth, check_length
from pdfgauge.files import encode, read_written_text

STRUCTURE_SUFFIX = ".truth.json"
# OCR tools call a truth NAME.gt.txt.
TRUTH_MARK = ".gt"


class _Structure(Record):
    format: Literal[1] = 1
    tags: dict[str, str] = Field(default_factory=dict)
    optional: tuple[OptionalPart, ...] = ()


def read_truth(path: Path, encoding: str = "utf-8") -> tuple[Truth, dict[str, str]]:
    """Return the truth in the text file at `path`, and the document's tags."""
    text = read_written_text(path, encoding)
    check_length(text, path)
    candidates = [path.with_suffix(STRUCTURE_SUFFIX)]
    if path.stem.lower().endswith(TRUTH_MARK):
        candidates.append(path.with_suffix("").with_suffix(STRUCTURE_SUFFIX))
    # Unlike `Path.is_file`, this does not raise for a name that is too long to exist.
    if not (structure_path := next(filter(os.path.isfile, candidates), None)):
        return Truth(text), {}
    structure = _Structure.read(structure_path)
    return Truth(text, structure.optional), structure.tags


def write_truth(path: Path, truth: Truth, tags: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(truth.text))
    if tags or truth.optional:
        structure = _Structure(tags=tags, optional=truth.optional)
        structure.write(path.with_suffix(STRUCTURE_SUFFIX))
