"""Truths in ALTO, PAGE XML and hOCR."""

from functools import cache
from pathlib import Path

from pdfgauge.corpus.truth import Truth
from pdfgauge.errors import InputError
from pdfgauge.formats.transcriptions import parse_transcription
from pdfgauge.progress import log


def transcription_truth(data: bytes, path: Path, encoding: str) -> Truth:
    transcription = parse_transcription(data, path, encoding)
    if not transcription.document.blocks:
        raise InputError(f"{path}: has no text")
    if transcription.engine:
        _warn_once(path.parent, transcription.engine)
    return Truth.of(transcription.document)


@cache
def _warn_once(folder: Path, engine: str) -> None:
    log.warning(
        f"A truth in {folder} says that the OCR engine {engine} wrote it. "
        "Unless someone has corrected it, it favours that engine."
    )
