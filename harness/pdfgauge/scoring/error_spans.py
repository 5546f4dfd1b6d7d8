"""Where, in a truth and an output as they were written, the errors of `cer_strict` lie."""

import re
import unicodedata
from dataclasses import dataclass

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.markdown import plain_text
from pdfgauge.scoring.alignment import align
from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.line_breaks import LoneLines
from pdfgauge.scoring.normalization import STRICT
from pdfgauge.scoring.settings import Profile

# So few right letters between two wrong ones are right by chance.
_CHANCE_MATCH = re.compile(b"(?<=\x01)\x00{1,2}(?=\x01)")
_WHITESPACE = re.compile(r"\s")


@dataclass(frozen=True)
class Located:
    """A text in NFC, and a byte for each character: 1 where it is in error."""

    text: str
    wrong: bytes


def locate_errors(
    truth: Truth, output: str, profile: Profile, *, markdown: bool
) -> tuple[Located, Located]:
    strict = STRICT[profile]
    read = plain_text(output, truth.text) if markdown else output
    alignment = align(*strict.mark(*strict.unmarked(truth, read), LoneLines.SPACED))
    lost, added = (
        bytearray(b"\x01" * len(alignment.truth)),
        bytearray(b"\x01" * len(alignment.output)),
    )
    for here, there, size in edits(alignment.truth, alignment.output).as_matching_blocks():
        lost[here : here + size] = added[there : there + size] = bytes(size)
    return _as_written(truth.text, alignment.truth, lost), _as_written(
        output, alignment.output, added
    )


def _as_written(written: str, compared: str, wrong: bytearray) -> Located:
    """Carry the errors over to the text that still has its lines, markup and optional parts."""
    written = unicodedata.normalize("NFC", written)
    carried = bytearray(len(written))
    if any(wrong):
        for start, end in (gap.span() for gap in _CHANCE_MATCH.finditer(bytes(wrong))):
            if compared[start - 1 : end + 1].isalpha():
                wrong[start:end] = b"\x01" * (end - start)
        for here, there, size in edits(
            compared, _WHITESPACE.sub(" ", written)
        ).as_matching_blocks():
            carried[there : there + size] = wrong[here : here + size]
    return Located(written, bytes(carried))
