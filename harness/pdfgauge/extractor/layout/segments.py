"""Joining positioned text into segments, and segments into rows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from pdfgauge.extractor.geometry import HasEdges, Interval
from pdfgauge.extractor.layout.marks import with_marks
from pdfgauge.extractor.layout.raised_digits import shift_digits
from pdfgauge.extractor.layout.text_lines import find_lines
from pdfgauge.extractor.layout.word_spaces import WordSpaces
from pdfgauge.extractor.page_content import Style, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box
from pdfgauge.text.characters import REPLACEMENT
from pdfgauge.text.direction import RIGHT_TO_LEFT

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_left, _middle = attrgetter("left"), attrgetter("middle")
# In ems: pieces that overlap more may be one, and a drawn space with less room is drawn over.
_MIN_OVERLAP, _MIN_SPACE = 0.02, 0.04
# In ems. Gaps that differ by less are equal, and a narrower one is none.
_GAP_NOISE = 0.1
# A gap that one space fills is at most so many ems, and so many times that space's width.
_MAX_SPACE, _MAX_SPACE_STRETCH = 1.1, 1.2
# An accent or a bold copy lies over this share of the narrower piece.
_MIN_COVERED_SHARE = 0.6
# A page draws its spaces if more than one of so many pieces is one.
_MAX_PIECES_A_SPACE = 50


@dataclass(slots=True, eq=False)
class Segment:
    """A stretch of one line with no gap as wide as a gutter. `clusters` run from the left."""

    clusters: list[str]
    left: float
    top: float
    right: float
    bottom: float
    size: float
    font: str
    is_ruby: bool = False
    # The styles that all its letters share.
    style: Style = Style.PLAIN
    # Those of its middle piece.
    order: int = 0
    mcid: int | None = None
    # The piece that each cluster comes from. A space that is not drawn has the piece after it.
    pieces: list[TextPiece] = field(default_factory=list)
    # These follow from the others, and are read often.
    middle: float = field(init=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.middle, self.text = (self.top + self.bottom) / 2, "".join(self.clusters)

    def words(self) -> list["Segment"]:
        """Return the stretches between the spaces, from the left, each with its own position."""
        runs = groupby(range(len(self.pieces)), key=lambda index: self.clusters[index] == " ")
        words = [list(run) for is_space, run in runs if not is_space]
        return [self.part(word[0], word[-1] + 1) for word in words] or [self]

    def part(self, start: int, end: int) -> "Segment":
        """Return the segment that has only the clusters from `start` up to `end`."""
        clusters, pieces = self.clusters[start:end], self.pieces[start:end]
        left, right = pieces[0].left, pieces[-1].right
        return replace(self, clusters=clusters, pieces=pieces, left=left, right=right)


# Rows from the top, each with its segments from the left.
Rows = list[list[Segment]]


# A segment's pieces from the left, and the indexes of those that follow a gap with no drawn space.
_Part = tuple[list[TextPiece], list[int]]


def find_segments(
    pieces: list[TextPiece], dividers: list[Box], params: ExtractorParams, *, is_rough: bool
) -> list[Segment]:
    """Return the segments, cut at dividers. `is_rough` means that an earlier OCR made the text."""
    texts = [piece.text for piece in pieces]
    has_spaces, has_blanks = _MAX_PIECES_A_SPACE * texts.count(" ") > len(texts), "_" in texts
    spaces = WordSpaces(params, are_drawn=has_spaces)
    dividers = sorted(dividers)
    places = [divider[0] for divider in dividers]
    body, ruby = find_lines(with_marks(pieces), params)
    segments = []
    for lines, is_ruby in ((body, False), (ruby, True)):
        for line in lines:
            near = dividers[bisect_left(places, line.left) : bisect_right(places, line.right)]
            cuts = [left for left, top, _, bottom in near if top < line.middle < bottom]
            drawn = _without_blanks(line.pieces) if has_blanks else line.pieces
            for part in _split_at_gaps(
                drawn, cuts, params, is_rough=is_rough, has_spaces=has_spaces
            ):
                segments.append(segment := _segment(*part, spaces, params))
                segment.is_ruby = is_ruby
    return segments


def rows_of(segments: Iterable[Segment], params: ExtractorParams) -> Rows:
    rows: Rows = []
    offset, first = params.max_line_offset, None
    for segment in sorted(segments, key=_middle):
        if first and (
            (step := segment.middle - first.middle) <= offset * first.size
            or step <= offset * segment.size
        ):
            rows[-1].append(segment)
        else:
            rows.append([first := segment])
    for row in rows:
        row.sort(key=_left)
    return rows


def extents(items: Iterable[HasEdges]) -> list[Interval]:
    return [(item.left, item.right) for item in items]


def _without_blanks(pieces: list[TextPiece]) -> list[TextPiece]:
    """Return a line without its underscores if text is typed over them, as on a form."""
    if blanks := [piece for piece in pieces if piece.text == "_"]:
        places = sorted((blank.left + blank.right) / 2 for blank in blanks)
        others = [piece for piece in pieces if piece.text != "_"]
        typed = (piece for piece in others if piece.text != " ")
        if any(
            bisect_left(places, piece.left) < bisect_left(places, piece.right) for piece in typed
        ):
            return others
    return pieces


def _split_at_gaps(
    pieces: list[TextPiece],
    cuts: list[float],
    params: ExtractorParams,
    *,
    is_rough: bool,
    has_spaces: bool,
) -> list[_Part]:
    """Return a line's text from the left, without duplicates, split at wide gaps and at cuts."""
    parts: list[_Part] = []
    part: list[TextPiece] = []
    gaps: list[int] = []
    last, space = None, None
    for piece in sorted(pieces, key=lambda piece: piece.left + piece.right):
        if piece.text == " ":
            space = piece
            continue
        is_joined = False
        if last:
            gap = piece.left - last.right
            if gap < -_MIN_OVERLAP * piece.size and _absorb(last, piece):
                continue
            size = piece.size if piece.size > last.size else last.size
            is_joined = gap < params.number_gutter * size or (
                _is_inside_line(
                    last, space, piece, params, is_rough=is_rough, has_spaces=has_spaces
                )
            )
            if cuts and gap > 0 and any(last.left < cut < piece.right for cut in cuts):
                is_joined = False
            # A space does not count if its neighbours are drawn over it.
            if is_joined and space and gap > _MIN_SPACE * piece.size:
                part.append(space)
            elif is_joined and gap > params.thin_word_gap * piece.size:
                gaps.append(len(part))
        if not is_joined:
            part, gaps = [], []
            parts.append((part, gaps))
        part.append(piece)
        last, space = piece, None
    return parts


def _is_inside_line(
    last: TextPiece,
    space: TextPiece | None,
    piece: TextPiece,
    params: ExtractorParams,
    *,
    is_rough: bool,
    has_spaces: bool,
) -> bool:
    """Return whether a wide gap is between words, and not between cells or columns."""
    gap, size = piece.left - last.right, max(piece.size, last.size)
    if gap < params.gutter * size:
        # On a page that draws its spaces, two numbers without one are in two cells.
        are_numbers = last.text[-1].isdigit() and piece.text[0].isdigit()
        return not (are_numbers and has_spaces and not space)
    if not space:
        return False
    before, after = space.left - last.right, piece.left - space.right
    noise = _GAP_NOISE * size
    if abs(before - after) < noise and noise < before < params.max_letter_spacing * size:
        return True  # Letter-spacing widens both sides of a space.
    # In some fonts a space is a whole em.
    is_filled = is_rough or gap < _MAX_SPACE_STRETCH * (space.right - space.left)
    return is_filled and gap < _MAX_SPACE * piece.size


def _absorb(last: TextPiece, piece: TextPiece) -> bool:
    """Merge into `last` an accent, stroke or bold copy that lies over it, and say if it is one."""
    narrower = min(last.right - last.left, piece.right - piece.left)
    if last.right - piece.left < _MIN_COVERED_SHARE * narrower:
        return False
    if piece.text == last.text:
        if piece.left != last.left:
            last.style |= Style.BOLD
        return True
    if REPLACEMENT in (last.text, piece.text) and RIGHT_TO_LEFT.search(last.text + piece.text):
        # An unmapped glyph over a letter is a stroke or a dot of it.
        if last.text == REPLACEMENT:
            last.text, last.left, last.right = piece.text, piece.left, piece.right
        return True
    letter, accent = (piece, last) if last.text in _ACCENTS else (last, piece)
    if accent.text not in _ACCENTS or not letter.text.isalpha():
        return False
    along = ((accent.left + accent.right) / 2 - letter.left) / (letter.right - letter.left or 1)
    place = 1 if along < 0.5 else len(letter.text)
    last.text = letter.text[:place].replace("ı", "i") + _ACCENTS[accent.text] + letter.text[place:]
    last.left, last.right = letter.left, letter.right
    return True


def _segment(
    pieces: list[TextPiece], gaps: list[int], spaces: WordSpaces, params: ExtractorParams
) -> Segment:
    main = pieces[len(pieces) // 2]
    if has_sizes := len({piece.size for piece in pieces}) > 1:
        main = _main_piece(pieces)
    size, style = main.size, main.style
    if style:
        for other in {piece.style for piece in pieces if piece.text.isalpha()}:
            style &= other
    box = pieces[0].left, main.middle - size / 2, pieces[-1].right, main.middle + size / 2
    clusters = [piece.text for piece in pieces]
    for place in reversed(spaces.places(pieces, gaps, size)) if gaps else ():
        clusters.insert(place, " ")
        pieces.insert(place, pieces[place])
    if has_sizes:
        shift_digits(clusters, pieces, main, params)
    return Segment(clusters, *box, size, main.font, False, style, main.order, main.mcid, pieces)


def _main_piece(pieces: list[TextPiece]) -> TextPiece:
    """Return the middle one of the pieces whose size prevails. Larger type counts for more."""
    by_size = defaultdict(list)
    for piece in pieces:
        if piece.text != " ":
            by_size[piece.size].append(piece)
    usual = max(
        by_size.values(),
        key=lambda alike: sum([piece.right - piece.left for piece in alike]) * alike[0].size ** 2,
    )
    return usual[len(usual) // 2]
