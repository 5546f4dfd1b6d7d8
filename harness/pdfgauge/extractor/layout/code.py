"""Finding listings among a column's lines, and writing them with their line breaks and spacing."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import regex

from pdfgauge.extractor.layout.typesetting import TypesetLine
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.direction import RIGHT_TO_LEFT

# Fonts for these scripts are often monospaced, whatever the text.
_OTHER_SCRIPT = regex.compile(r"[\p{Lo}]")
_CODE_SIGN = regex.compile(r"[{}=<>\\#]|\w[(\[_]\w|\(\)|;$|^\$ ")
_ADDRESS = regex.compile(r"\S*(?:@|://|www\.)\S*")
# A step so many times the least one has a blank line in it.
_BLANK_LINE_STEP = 1.5


def is_monospaced(lines: Sequence[TypesetLine]) -> bool:
    return all(
        Style.MONOSPACED in line.style
        and 2 * len(_OTHER_SCRIPT.findall(line.text)) < len(line.text)
        for line in lines
    )


def is_code(lines: Sequence[TypesetLine], is_among_prose: bool, params: ExtractorParams) -> bool:
    """Return whether monospaced lines are a listing, and not an address or a typewritten text."""
    if all(_ADDRESS.fullmatch(line.text) for line in lines):
        return False
    if any(RIGHT_TO_LEFT.search(line.text) for line in lines):
        return False
    signs = sum(bool(_CODE_SIGN.search(line.text)) for line in lines)
    if len(lines) == 1:
        return is_among_prose and not lines[0].text.isupper()
    return is_among_prose or (signs >= params.min_code_share * len(lines))


def code_text(lines: Sequence[TypesetLine]) -> str:
    """Return the lines with each segment in its column of characters, and with the blank lines."""
    segments = [segment for line in lines for segment in line.row]
    pitch = median((segment.right - segment.left) / len(segment.text) for segment in segments)
    pitch, left = max(pitch, lines[0].size / 4), min(segment.left for segment in segments)
    steps = [0, *(below.middle - above.middle for above, below in pairwise(lines))]
    usual = min(steps[1:], default=0)
    texts = []
    for line, step in zip(lines, steps, strict=True):
        text = ""
        for segment in line.row:
            place = round((segment.left - left) / pitch)
            text = (text and text + " ").ljust(place) + segment.text
        texts.append("\n" + text if step > _BLANK_LINE_STEP * usual else text)
    return "\n".join(texts)
