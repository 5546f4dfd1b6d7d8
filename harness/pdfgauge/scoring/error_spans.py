"""Locating the errors of `cer_strict` in the original text of a truth and an output."""

import re
import unicodedata
from dataclasses import dataclass

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Profile, Settings

# One or two right letters between two wrong ones match by chance.
_CHANCE_MATCH = re.compile(b"(?<=\x01)\x00{1,2}(?=\x01)")
_WHITESPACE = re.compile(r"\s")


@dataclass(frozen=True)
class LocatedErrors:
    """A text in NFC, and a byte for each character: 1 where it is in error."""

    text: str
    wrong: bytes


def locate_errors(
    truth: Truth, output: str, profile: Profile, *, markdown: bool
) -> tuple[LocatedErrors, LocatedErrors]:
    read = Output.read(output, truth, markdown=markdown)
    comparison = Comparison(truth, read, Settings(profile))
    wanted, got, _ = comparison.alignment(comparison.strict)
    lost, added = bytearray(b"\x01" * len(wanted)), bytearray(b"\x01" * len(got))
    for source, target, size in edits(wanted, got).as_matching_blocks():
        lost[source : source + size] = added[target : target + size] = bytes(size)
    return _as_written(truth.text, wanted, lost), _as_written(output, got, added)


def _as_written(written: str, compared: str, wrong: bytearray) -> LocatedErrors:
    """Carry the errors over to the text that still has its lines, markup and optional parts."""
    written = unicodedata.normalize("NFC", written)
    carried = bytearray(len(written))
    if any(wrong):
        for start, end in (gap.span() for gap in _CHANCE_MATCH.finditer(bytes(wrong))):
            if compared[start - 1 : end + 1].isalpha():
                wrong[start:end] = b"\x01" * (end - start)
        spaced = _WHITESPACE.sub(" ", written)
        for source, target, size in edits(compared, spaced).as_matching_blocks():
            carried[target : target + size] = wrong[source : source + size]
    return LocatedErrors(written, bytes(carried))
