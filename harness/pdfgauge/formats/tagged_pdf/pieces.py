"""Positioned text, and its joining into lines and paragraphs. The order is always the caller's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import regex

from pdfgauge.formats.tagged_pdf.bidi import logical_order, with_paired_brackets
from pdfgauge.text.characters import (
    CJK_CHARACTER,
    CJK_PUNCTUATION_CLASS,
    SOFT_HYPHEN,
    UNSPACED_CLASS,
)
from pdfgauge.text.direction import RIGHT_TO_LEFT, is_right_to_left

# Distances are in ems.
_MIN_SPACE = 0.15
# Typesetters put a quarter of an em between CJK and Latin text that has no space.
_MIN_CJK_SPACE = 0.4
_MAX_LETTER_SPACING = 0.5
_MIN_SPACED_LETTERS = 4
_MAX_BASELINE_SHIFT = 0.6
_MAX_OVERPRINT_SHIFT = 0.08
# A mark's ink lies a little to the right of its origin.
_MARK_OFFSET = 0.05

_MARKS = regex.compile(r"\p{Mn}+")
_CLUSTER = regex.compile(r"\X")
_UNSPACED = rf"[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}\p{{Hangul}}]"
# At any other break, the scorer allows more than one reading.
_PLAIN_BREAK = regex.compile(rf"(?<![\p{{Pd}}/{SOFT_HYPHEN}]|{_UNSPACED})\n(?!{_UNSPACED})")


@dataclass(slots=True)
class Piece:
    """Text with no gap in it, in coordinates that are turned so that its line runs to the right.

    A right-to-left glyph is a piece of its own. A piece without text is the end of an ActualText
    that began on an earlier line, and one without a size has no place on the page.
    """

    text: str
    left: float = 0
    right: float = 0
    # It grows down the page.
    baseline: float = 0
    size: float = 0
    angle: int = 0
    page: int = 0

    def shares_line_with(self, other: "Piece") -> bool:
        shift = abs(self.baseline - other.baseline)
        is_near = shift <= _MAX_BASELINE_SHIFT * max(self.size, other.size)
        return is_near and self.page == other.page and self.angle == other.angle


def lines_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Split pieces where the baseline changes, and drop those that are printed twice for boldness."""
    lines: list[list[Piece]] = []
    unplaced = ""
    anchor = Piece("", page=-1)
    seen: dict[str, list[float]] = {}
    for piece in pieces:
        if not piece.size:
            unplaced += piece.text
            continue
        if unplaced:
            piece, unplaced = replace(piece, text=unplaced + piece.text), ""
        if not anchor.shares_line_with(piece):
            lines.append([])
            anchor, seen = piece, {}
        elif piece.size >= anchor.size and piece.right > piece.left:
            anchor = piece
        places = seen.setdefault(piece.text, [])
        reach = _MAX_OVERPRINT_SHIFT * piece.size
        if not any(abs(piece.left - left) < reach for left in places):
            lines[-1].append(piece)
            places.append(piece.left)
    if unplaced and lines:
        lines[-1][-1] = replace(lines[-1][-1], text=lines[-1][-1].text + unplaced)
    return lines or ([[Piece(unplaced)]] if unplaced else [])


def extent(line: Sequence[Piece]) -> Piece:
    """Return one piece that covers a line, with its text as drawn."""
    return replace(
        max(line, key=lambda piece: piece.size),
        text="".join(piece.text for piece in line),
        left=min(piece.left for piece in line),
        right=max(piece.right for piece in line),
    )


def replaced(pieces: Sequence[Piece], actual_text: str) -> list[Piece]:
    """Return the pieces that stand for those which an ActualText replaces."""
    lines = list(map(extent, lines_of(pieces)))
    if not lines:
        return [Piece(actual_text)]
    if not actual_text and lines[0].text == "-":
        # A hyphen that only breaks a word is still on the page.
        actual_text = SOFT_HYPHEN
    first = [replace(lines[0], text=actual_text)] if actual_text else []
    return first + [replace(line, text="") for line in lines[1:][-1:] if first]


def text_of(lines: Sequence[Sequence[Piece]]) -> str:
    """Return a paragraph's text in logical order, with only those breaks that may be no space."""
    drawn = "".join(piece.text for line in lines for piece in line)
    has_right_to_left = bool(RIGHT_TO_LEFT.search(drawn))
    runs_left = has_right_to_left and is_right_to_left(drawn)
    texts: list[str] = []
    for line in map(_without_echoes, lines):
        if has_right_to_left:
            clusters = list(_clusters(_spaced(_from_left_to_right(line))))
            text = logical_order(clusters, texts[-1] if texts else drawn, runs_left=runs_left)
        else:
            text = "".join(_spaced(line))
        if texts and not line[0].text:
            texts[-1] += text
        else:
            texts.append(text)
    text = "\n".join(filter(None, (" ".join(text.split()) for text in texts)))
    return _PLAIN_BREAK.sub(" ", with_paired_brackets(text) if has_right_to_left else text)


def _without_echoes(line: Sequence[Piece]) -> list[Piece]:
    """Drop each mark that is mapped to the text of its whole cluster, as its letter is too."""
    kept: list[Piece] = []
    for piece in line:
        if kept and _is_echo(piece) and kept[-1].text.endswith(piece.text):
            continue
        if kept and _is_echo(kept[-1]) and piece.text.startswith(kept[-1].text):
            kept.pop()
        kept.append(piece)
    return kept


def _is_echo(piece: Piece) -> bool:
    return piece.left == piece.right and piece.text[:1].isalpha()


def _spaced(line: Sequence[Piece]) -> Iterator[str]:
    """Yield the pieces' texts, and a space for each gap that is wider than the letter spacing."""
    gaps, reached = [], line[0].right
    for before, after in pairwise(line):
        # Tags may go back along a line, as from a field to its label.
        went_back = after.right < before.left - after.size
        gap = before.left - after.right if went_back else after.left - reached
        reached = after.right if went_back else max(reached, after.right)
        gaps.append(gap / (max(before.size, after.size) or 1))
    spacing = _letter_spacing(line, gaps)
    yield line[0].text
    for (before, after), gap in zip(pairwise(line), gaps, strict=True):
        if gap > spacing + _MIN_SPACE and not _MARKS.match(after.text):
            is_cjk = CJK_CHARACTER.search(before.text[-1:] + after.text[:1])
            if not is_cjk or gap > spacing + _MIN_CJK_SPACE:
                yield " "
        yield after.text


def _letter_spacing(line: Sequence[Piece], gaps: Sequence[float]) -> float:
    """Return the usual gap between two letters of a line."""
    between = [
        gap
        for (before, after), gap in zip(pairwise(line), gaps, strict=True)
        if before.text[-1:].isalpha() and after.text[:1].isalpha()
    ]
    inside = sum(max(len(piece.text) - 1, 0) for piece in line)
    if len(between) < max(inside, _MIN_SPACED_LETTERS - 1):
        return 0
    usual = median(between)
    return usual if 0 < usual < _MAX_LETTER_SPACING else 0


def _from_left_to_right(line: Sequence[Piece]) -> list[Piece]:
    """Sort a line by position, with each mark joined to the letter that it stands on."""
    marks = [piece for piece in line if _MARKS.fullmatch(piece.text)]
    letters = [replace(piece) for piece in line if not _MARKS.fullmatch(piece.text)]
    letters.sort(key=lambda piece: piece.left + piece.right)
    if not (bases := [piece for piece in letters if piece.text.strip()]):
        return list(line)
    # A space that hangs at the end of a line may lie under its last letter.
    letters = [piece for piece in letters if piece.text.strip() or not _is_covered(piece, bases)]
    for mark in marks:
        place = (mark.left + mark.right) / 2 + _MARK_OFFSET * mark.size
        min(bases, key=lambda base: max(base.left - place, place - base.right)).text += mark.text
    return letters


def _is_covered(space: Piece, letters: Iterable[Piece]) -> bool:
    middle = (space.left + space.right) / 2
    return any(letter.left < middle < letter.right for letter in letters)


def _clusters(texts: Iterable[str]) -> Iterator[str]:
    for text in filter(None, texts):
        # A right-to-left ligature or ActualText is in logical order already.
        yield from [text] if RIGHT_TO_LEFT.search(text) else _CLUSTER.findall(text)
