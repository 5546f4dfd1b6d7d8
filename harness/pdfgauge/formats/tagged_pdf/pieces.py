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
_MAX_MARK_SHIFT = 1.3
_MAX_OVERPRINT_SHIFT = 0.08
# A mark's ink lies a little to the right of its origin.
_MARK_OFFSET = 0.05
# The part of a CJK glyph that is above its baseline.
_ASCENT = 0.88
_MAX_COLUMN_STEP = 1.3

_MARKS = regex.compile(r"\p{Mn}+")
_HANGUL_AND_OTHER = regex.compile(r"\p{Hangul}\P{Hangul}|\P{Hangul}\p{Hangul}")
_CLUSTER = regex.compile(r"\X")
_UNSPACED = rf"[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}\p{{Hangul}}]"
# At any other break, the scorer allows more than one reading.
_PLAIN_BREAK = regex.compile(rf"(?<![\p{{Pd}}/]|{_UNSPACED})\n(?!{_UNSPACED})")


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
    # The text of a right-to-left line in logical order, where the piece covers a whole line.
    reading: str = ""

    @property
    def width(self) -> float:
        return self.right - self.left

    def shares_line_with(self, other: "Piece") -> bool:
        size = max(self.size, other.size)
        is_mark = not (self.width and other.width) and abs(self.left - other.left) < 2 * size
        max_shift = _MAX_MARK_SHIFT if is_mark else _MAX_BASELINE_SHIFT
        is_near = abs(self.baseline - other.baseline) <= max_shift * size
        return is_near and self.page == other.page and self.angle == other.angle


def lines_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Split pieces where the baseline changes, and drop the copies that imitate bold."""
    lines: list[list[Piece]] = []
    # An ActualText without glyphs has no place, so it joins its neighbour.
    unplaced = ""
    anchor = Piece("", page=-1)
    seen: dict[tuple[str, bool], list[float]] = {}
    for piece in pieces:
        if not piece.size:
            unplaced += piece.text
            continue
        if unplaced:
            piece, unplaced = replace(piece, text=unplaced + piece.text), ""
        if not anchor.shares_line_with(piece):
            lines.append([])
            anchor, seen = piece, {}
        elif piece.size >= anchor.size and piece.width:
            anchor = piece
        places = seen.setdefault((piece.text, not piece.width), [])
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
        max(line, key=lambda piece: (piece.size, piece.width)),
        text="".join(piece.text for piece in line),
        left=min(piece.left for piece in line),
        right=max(piece.right for piece in line),
    )


def replaced(pieces: Sequence[Piece], actual_text: str) -> list[Piece]:
    """Return the pieces that stand for those which an ActualText replaces."""
    lines = list(map(extent, lines_of(pieces)))
    if not lines:
        return [Piece(actual_text)]
    if len(lines) == 1 and lines[0].text.endswith("-") and lines[0].text[:-1] == actual_text:
        # A hyphen that only breaks a word is still on the page.
        actual_text += "-"
    first = [replace(lines[0], text=actual_text)] if actual_text else []
    return first + [replace(line, text="") for line in lines[1:][-1:] if first]


def with_columns_turned(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces with each column of upright CJK glyphs as a line that runs down."""
    stacked = set()
    for index, (above, below) in enumerate(pairwise(pieces)):
        if len(above.text) == len(below.text) == 1 and not (above.angle or below.angle):
            is_below = 0 < below.baseline - above.baseline < _MAX_COLUMN_STEP * below.size
            is_in_column = abs(below.left - above.left) < _MIN_SPACE * below.size
            if is_below and is_in_column and CJK_CHARACTER.search(above.text + below.text):
                stacked.update([index, index + 1])
    turned = list(pieces)
    for index in stacked:
        piece = pieces[index]
        top, middle = piece.baseline - _ASCENT * piece.size, (piece.left + piece.right) / 2
        turned[index] = replace(piece, left=top, right=top + piece.size, baseline=-middle, angle=90)
    return turned


def text_of(lines: Sequence[Sequence[Piece]]) -> str:
    """Return a paragraph's text in logical order, with only those breaks that may be no space."""
    drawn = "".join(piece.text for line in lines for piece in line)
    has_right_to_left = bool(RIGHT_TO_LEFT.search(drawn))
    runs_left = has_right_to_left and is_right_to_left(drawn)
    texts: list[str] = []
    for line in map(_without_echoes, lines):
        if has_right_to_left:
            clusters = list(_clusters(_spaced(_from_left_to_right(line))))
            text = logical_order(clusters, texts[-1] if texts else "", runs_left=runs_left)
        else:
            text = "".join(_spaced(_from_left_to_right(line) if _steps_left(line) else line))
        if texts and not line[0].text:
            texts[-1] += text
        else:
            texts.append(text)
    text = "\n".join(filter(None, (" ".join(text.split()) for text in texts)))
    return _PLAIN_BREAK.sub(" ", with_paired_brackets(text) if has_right_to_left else text)


def stretches_of(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Yield each stretch of a line between wide gaps, such as the parts of a running head."""
    for line in lines_of(pieces):
        stretches: list[list[Piece]] = []
        for piece in sorted(line, key=lambda piece: piece.left):
            if not stretches or piece.left - stretches[-1][-1].right > piece.size:
                stretches.append([])
            stretches[-1].append(piece)
        for stretch in stretches:
            if text := text_of([stretch]):
                yield replace(extent(stretch), text=text)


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
    return not piece.width and piece.text[:1].isalpha()


def _steps_left(line: Sequence[Piece]) -> bool:
    """Return True if touching pieces are drawn from the right, as Word draws a Persian date."""
    return any(
        after.width and before.width and abs(before.left - after.right) < _MIN_SPACE * after.size
        for before, after in pairwise(line)
    )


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
    has_spaces = any(" " in piece.text for piece in line)
    yield line[0].text
    for (before, after), gap in zip(pairwise(line), gaps, strict=True):
        if gap > spacing + _MIN_SPACE and not _MARKS.match(after.text):
            pair = before.text[-1:] + after.text[:1]
            is_cjk = CJK_CHARACTER.search(pair) or (has_spaces and _HANGUL_AND_OTHER.match(pair))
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
    others: list[Piece] = []
    # Each mark, with the index of the piece that is drawn after it.
    marks: list[tuple[Piece, int]] = []
    for piece in line:
        if _MARKS.fullmatch(piece.text):
            marks.append((piece, len(others)))
        else:
            others.append(replace(piece))
    if not others:
        return list(line)
    # A producer draws all marks before their letters, or all after. One mark's place can mislead.
    choices = [(mark, others[max(i - 1, 0)], others[min(i, len(others) - 1)]) for mark, i in marks]
    lead = sum(_distance(mark, before) - _distance(mark, after) for mark, before, after in choices)
    for mark, before, after in reversed(choices) if lead > 0 else choices:
        (after if lead > 0 else before).text += mark.text
    letters = [piece for piece in others if piece.text.strip()]
    # A space that hangs at the end of a line may lie under its last letter.
    kept = [piece for piece in others if piece.text != " " or not _is_covered(piece, letters)]
    return sorted(kept, key=lambda piece: piece.left + piece.right) if letters else others


def _distance(mark: Piece, letter: Piece) -> float:
    place = (mark.left + mark.right) / 2 + _MARK_OFFSET * mark.size
    return min(max(letter.left - place, place - letter.right, 0), mark.size)


def _is_covered(space: Piece, letters: Iterable[Piece]) -> bool:
    middle = (space.left + space.right) / 2
    return any(letter.left < middle < letter.right for letter in letters)


def _clusters(texts: Iterable[str]) -> Iterator[str]:
    for text in filter(None, texts):
        # A right-to-left ligature or ActualText is in logical order already.
        yield from [text] if RIGHT_TO_LEFT.search(text) else _CLUSTER.findall(text)
