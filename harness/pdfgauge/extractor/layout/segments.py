"""Joining positioned text into segments, and segments into rows."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from operator import attrgetter

import regex

from pdfgauge.extractor.geometry import HasEdges, Interval
from pdfgauge.extractor.layout.marks import with_marks
from pdfgauge.extractor.page_content import Style, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box
from pdfgauge.text.characters import CJK_CHARACTER, SUPERSCRIPTS

_HANGUL_OR_THAI = regex.compile(r"[\p{Hangul}\p{Thai}]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Bopomofo}ー ]+")
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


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

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def text(self) -> str:
        return "".join(self.clusters)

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


@dataclass(slots=True, eq=False)
class _Chain:
    """Pieces of text that stand side by side on one line."""

    pieces: list[TextPiece]
    left: float
    right: float
    middle: float
    size: float


def find_segments(
    pieces: list[TextPiece], dividers: list[Box], params: ExtractorParams, *, is_rough: bool
) -> list[Segment]:
    """Return the segments, cut at dividers. `is_rough` means that an earlier OCR made the text."""
    has_spaces = 50 * [piece.text for piece in pieces].count(" ") > len(pieces)
    dividers = sorted(dividers)
    places = [divider[0] for divider in dividers]
    body, ruby = _split_ruby(_chains(with_marks(pieces), params.gutter), params.max_ruby_size)
    segments = []
    for lines, is_ruby in ((_lines(body, params), False), (_lines(ruby, params), True)):
        for line in lines:
            near = dividers[bisect_left(places, line.left) : bisect_right(places, line.right)]
            cuts = [left for left, top, _, bottom in near if top < line.middle < bottom]
            for part in _split_at_gaps(_without_blanks(line.pieces), cuts, is_rough, params.gutter):
                segments.append(segment := _segment(part, has_spaces, params))
                segment.is_ruby = is_ruby
    return segments


def rows_of(segments: Iterable[Segment], params: ExtractorParams) -> Rows:
    rows: Rows = []
    offset = params.max_line_offset
    for segment in sorted(segments, key=attrgetter("middle")):
        first = rows[-1][0] if rows else None
        if not first or segment.middle - first.middle > offset * max(segment.size, first.size):
            rows.append([])
        rows[-1].append(segment)
    return [sorted(row, key=attrgetter("left")) for row in rows]


def extents(items: Iterable[HasEdges]) -> list[Interval]:
    return [(item.left, item.right) for item in items]


def _chains(pieces: list[TextPiece], gutter: float) -> list[_Chain]:
    """Group the pieces that were drawn one after another, and nearly touch."""
    chains: list[_Chain] = []
    chain = None
    for piece in pieces:
        size = piece.size
        if (
            chain
            and chain.size == size
            and -0.05 * size < piece.middle - chain.middle < 0.05 * size
            and chain.left - gutter * size < piece.right
            and piece.left < chain.right + gutter * size
        ):
            chain.pieces.append(piece)
            if piece.right > chain.right:
                chain.right = piece.right
            if piece.left < chain.left:
                chain.left = piece.left
        else:
            chains.append(chain := _Chain([piece], piece.left, piece.right, piece.middle, size))
    return chains


def _split_ruby(chains: list[_Chain], small: float) -> tuple[list[_Chain], list[_Chain]]:
    """Return the body text, and the ruby: small kana just above larger text."""
    largest = max((chain.size for chain in chains), default=0)
    ordered = sorted(chains, key=attrgetter("middle"))
    middles = [chain.middle for chain in ordered]
    body: list[_Chain] = []
    ruby: list[_Chain] = []
    for chain in chains:
        is_ruby = False
        if chain.size < small * largest and _KANA.fullmatch(
            "".join(piece.text for piece in chain.pieces)
        ):
            start = bisect_right(middles, chain.middle + 0.8 * chain.size)
            below = ordered[start : bisect_left(middles, chain.middle + 2.6 * chain.size)]
            is_ruby = any(
                chain.size < small * base.size
                and base.left - base.size < chain.right
                and chain.left < base.right + base.size
                for base in below
            )
        (ruby if is_ruby else body).append(chain)
    return body, ruby


def _lines(chains: list[_Chain], params: ExtractorParams) -> list[_Chain]:
    """Return the chains, each joined with those that continue it to the right."""
    lines: list[_Chain] = []
    # Lines are hashed by height, so that a chain is compared only with its neighbours.
    buckets: dict[int, list[_Chain]] = {}
    step = 1.5 * (sorted(chain.size for chain in chains)[len(chains) // 2] if chains else 1)
    for chain in sorted(chains, key=attrgetter("left")):
        bucket, best, least = int(chain.middle // step), None, params.max_line_offset
        for near in (bucket - 1, bucket, bucket + 1):
            for line in buckets.get(near, ())[-6:]:
                size, smaller = max(line.size, chain.size), min(line.size, chain.size)
                offset = abs(line.middle - chain.middle) / size
                is_beside = chain.left > line.right - 0.6 * size or offset < 0.3
                # Small text under a large initial is another line.
                is_beside &= size < 2.2 * smaller or chain.left > line.right - 0.2 * smaller
                if offset < least and chain.left < line.right + params.gutter * size and is_beside:
                    best, least = line, offset
        if best is None:
            lines.append(chain)
            buckets.setdefault(bucket, []).append(chain)
            continue
        # The line follows its last chain, so that it may slope as a scan's does.
        if chain.size >= best.size:
            if bucket != (earlier := int(best.middle // step)):
                buckets[earlier].remove(best)
                buckets.setdefault(bucket, []).append(best)
            best.middle, best.size = chain.middle, chain.size
        best.pieces += chain.pieces
        best.right = max(best.right, chain.right)
    return lines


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
    pieces: list[TextPiece], cuts: list[float], is_rough: bool, gutter: float
) -> list[list[TextPiece]]:
    """Return a line's text from the left, without duplicates, split at wide gaps and at cuts."""
    parts: list[list[TextPiece]] = []
    last, space = None, None
    for piece in sorted(pieces, key=lambda piece: piece.left + piece.right):
        if piece.text == " ":
            space = piece
            continue
        is_joined = False
        if last:
            gap = piece.left - last.right
            if gap < 0 and _absorb(last, piece):
                continue
            is_joined = gap < gutter * max(piece.size, last.size)
            # In some fonts a space is a whole em.
            if not is_joined and space and gap < 1.1 * piece.size:
                is_joined = is_rough or gap < 1.2 * (space.right - space.left)
            if cuts and gap > 0 and any(last.left < cut < piece.right for cut in cuts):
                is_joined = False
            # A space does not count if its neighbours are drawn over it.
            if is_joined and space and gap > 0.04 * piece.size:
                parts[-1].append(space)
        if not is_joined:
            parts.append([])
        parts[-1].append(piece)
        last, space = piece, None
    return parts


def _absorb(last: TextPiece, piece: TextPiece) -> bool:
    """Merge into `last` an accent or a bold copy that is drawn over it, and say if it was one."""
    narrower = min(last.right - last.left, piece.right - piece.left)
    if last.right - piece.left < 0.6 * narrower:
        return False
    if piece.text == last.text:
        return True
    letter, accent = (piece, last) if last.text in _ACCENTS else (last, piece)
    if accent.text not in _ACCENTS or not letter.text.isalpha():
        return False
    along = ((accent.left + accent.right) / 2 - letter.left) / (letter.right - letter.left or 1)
    place = 1 if along < 0.5 else len(letter.text)
    last.text = letter.text[:place].replace("ı", "i") + _ACCENTS[accent.text] + letter.text[place:]
    last.left, last.right = letter.left, letter.right
    return True


def _has_cjk(pieces: list[TextPiece]) -> bool:
    return any(CJK_CHARACTER.match(piece.text) for piece in pieces)


def _segment(pieces: list[TextPiece], has_spaces: bool, params: ExtractorParams) -> Segment:
    main = pieces[len(pieces) // 2]
    if not pieces[0].size == main.size == pieces[-1].size:
        sizes = Counter(piece.size for piece in pieces)
        usual = max(sizes, key=lambda size: sizes[size] * size**3)
        main = next(piece for piece in pieces if piece.size == usual)
    size = main.size
    gaps = [after.left - before.right for before, after in pairwise(pieces)]
    # Letter-spacing widens every gap.
    tracking = 0.0
    if len(gaps) > (1 if has_spaces else 4):
        is_letterwise = 2 * sum([len(piece.text) for piece in pieces]) < 3 * len(pieces)
        tracking = sorted(gaps)[len(gaps) // 3] if is_letterwise else 0
    is_tracked = 0 < tracking < (params.max_letter_spacing if has_spaces else 0.3) * size
    least = params.word_gap * size + (tracking if is_tracked else 0)
    clusters, sources = [pieces[0].text], [pieces[0]]
    for gap, (before, piece) in zip(gaps, pairwise(pieces), strict=True):
        text = piece.text
        if gap > least and " " not in (before.text, text):
            pair = before.text[-1] + text[0]
            if CJK_CHARACTER.search(pair) or (has_spaces and _HANGUL_OR_THAI.search(pair)):
                is_space = gap > params.cjk_word_gap * size + max(tracking, 0)
            else:
                # Small gaps are kerning where spaces are drawn, or ideographs set on a grid.
                is_space = gap > params.kerned_word_gap * size or not (
                    has_spaces or _has_cjk(pieces)
                )
            if is_space:
                clusters.append(" ")
                sources.append(piece)
        if (
            piece.size < params.max_superscript_size * size
            and text.isdigit()
            and piece.middle < main.middle - 0.1 * size
        ):
            # 10² is not 102.
            text = text.translate(SUPERSCRIPTS) if clusters[-1][-1].isdigit() else text
        clusters.append(text)
        sources.append(piece)
    top, bottom = main.middle - size / 2, main.middle + size / 2
    style = main.style
    for piece in pieces if style else ():
        if piece.style != style and piece.text.isalpha():
            style &= piece.style
    box = pieces[0].left, top, pieces[-1].right, bottom
    return Segment(clusters, *box, size, main.font, False, style, main.order, main.mcid, sources)
