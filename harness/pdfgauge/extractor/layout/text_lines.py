"""Gathering positioned text into lines, with ruby set apart and drop caps put in their words."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter
from statistics import median_high

import regex

from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Bopomofo}ー ]+")
_INITIAL = regex.compile(r"\p{Pi}?[\p{Lu}\p{Han}]['’]? ?")
_CAPITALIZED = regex.compile(r"\p{Lu}\p{Ll}")
# In ems: how far a drop cap reaches up and down from its middle, and the gap after it.
_CAP_TOP, _CAP_FOOT, _MAX_CAP_GAP = 0.45, 0.4, 1.2
# In ems. Pieces that are nearer in height have one baseline.
_BASELINE_NOISE = 0.05
# In ruby's ems, from its middle down to that of its base.
_MIN_RUBY_RISE, _MAX_RUBY_RISE = 0.8, 2.6
# The height of a bucket of lines in ems, and how many of its latest lines a chain may continue.
_BUCKET_HEIGHT, _MAX_NEIGHBOURS = 1.5, 6
# In ems. Chains that overlap more are in one line only if they are this near in height.
_MAX_OVERLAP, _MAX_OVERLAP_OFFSET = 0.6, 0.3
# Text so many times larger is an initial, which overlaps its own line by at most so many ems.
_INITIAL_SIZE, _MAX_INITIAL_OVERLAP = 2.2, 0.2


@dataclass(slots=True, eq=False)
class Chain:
    """Pieces of text that stand side by side on one line."""

    pieces: list[TextPiece]
    left: float
    right: float
    middle: float
    size: float

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])


def find_lines(pieces: list[TextPiece], params: ExtractorParams) -> tuple[list[Chain], list[Chain]]:
    """Return the lines of the body and those of the ruby. A gutter ends a line."""
    body, ruby = _split_ruby(_chains(pieces, params.gutter), params.max_ruby_size)
    return _lines(_with_drop_caps_joined(body, params), params), _lines(ruby, params)


def _chains(pieces: list[TextPiece], gutter: float) -> list[Chain]:
    """Group the pieces that were drawn one after another, and nearly touch."""
    chains: list[Chain] = []
    chain = Chain([], 0, 0, 0, 0)
    size = reach = top = bottom = 0.0
    for piece in pieces:
        if (
            # A space may be drawn at any size, even a tiny one.
            (
                (piece.size == size and top < piece.middle < bottom)
                or (piece.text == " " and abs(piece.middle - chain.middle) < size / 2)
            )
            and piece.left < chain.right + reach
            and chain.left - reach < piece.right
        ):
            chain.pieces.append(piece)
            if piece.right > chain.right:
                chain.right = piece.right
            if piece.left < chain.left:
                chain.left = piece.left
        else:
            size, middle = piece.size, piece.middle
            reach, noise = gutter * size, _BASELINE_NOISE * size
            top, bottom = middle - noise, middle + noise
            chains.append(chain := Chain([piece], piece.left, piece.right, middle, size))
    return chains


def _split_ruby(chains: list[Chain], small: float) -> tuple[list[Chain], list[Chain]]:
    """Return the body text, and the ruby: small kana just above larger text."""
    largest = max((chain.size for chain in chains), default=0)
    ordered = sorted(chains, key=attrgetter("middle"))
    middles = [chain.middle for chain in ordered]
    body: list[Chain] = []
    ruby: list[Chain] = []
    for chain in chains:
        is_ruby = False
        if (
            chain.size < small * largest
            and _KANA.match(chain.pieces[0].text)
            and _KANA.fullmatch(chain.text)
        ):
            start = bisect_right(middles, chain.middle + _MIN_RUBY_RISE * chain.size)
            below = ordered[
                start : bisect_left(middles, chain.middle + _MAX_RUBY_RISE * chain.size)
            ]
            is_ruby = any(
                chain.size < small * base.size
                and base.left - base.size < chain.right
                and chain.left < base.right + base.size
                for base in below
            )
        (ruby if is_ruby else body).append(chain)
    return body, ruby


def _with_drop_caps_joined(chains: list[Chain], params: ExtractorParams) -> list[Chain]:
    """Return the chains, with each drop cap made a letter of the first line beside it."""
    large = params.min_drop_cap_size * min([chain.size for chain in chains], default=0)
    initials = [
        chain
        for chain in chains
        if chain.size > large and len(chain.pieces) < 4 and _INITIAL.fullmatch(chain.text)
    ]
    ordered = sorted(chains, key=attrgetter("middle")) if initials else []
    middles = [chain.middle for chain in ordered]
    for cap in initials:
        top, bottom = cap.middle - _CAP_TOP * cap.size, cap.middle + _CAP_FOOT * cap.size
        beside = [
            chain
            for chain in ordered[bisect_left(middles, top) : bisect_left(middles, bottom)]
            if params.min_drop_cap_size * chain.size < cap.size
            and -chain.size < chain.left - cap.right < _MAX_CAP_GAP * chain.size
        ]
        if not beside or beside[-1].middle - (first := beside[0]).middle < first.size / 2:
            continue
        if _CAPITALIZED.match(first.text):
            continue  # A new word starts there, so the letter is a label.
        letter = cap.pieces[0]
        letter.text, letter.right = cap.text.rstrip(), first.left
        is_word = cap.text.endswith(" ") or first.pieces[0].text == " "
        if is_word:
            letter.right -= first.size / 3
        letter.middle, letter.size, letter.style = first.middle, first.size, first.pieces[0].style
        # The other lines are not indented as a paragraph's first is.
        for chain in beside[1:]:
            if chain.middle - first.middle > first.size / 2:
                chain.left = chain.pieces[0].left = cap.left
        first.pieces.insert(0, letter)
        first.left, cap.pieces = cap.left, []
    return [chain for chain in chains if chain.pieces] if initials else chains


def _lines(chains: list[Chain], params: ExtractorParams) -> list[Chain]:
    """Return the chains, each joined with those that continue it to the right."""
    lines: list[Chain] = []
    # Lines are hashed by height, so that a chain is compared only with its neighbours.
    buckets: dict[int, list[Chain]] = {}
    step = _BUCKET_HEIGHT * median_high([chain.size for chain in chains] or [1])
    gutter = params.gutter
    for chain in sorted(chains, key=attrgetter("left")):
        bucket, best, least = int(chain.middle // step), None, params.max_line_offset
        for near in (bucket - 1, bucket, bucket + 1):
            for line in buckets.get(near, ())[-_MAX_NEIGHBOURS:]:
                size = line.size if line.size > chain.size else chain.size
                gap = chain.left - line.right
                if (
                    gap >= gutter * size
                    or (offset := abs(line.middle - chain.middle) / size) >= least
                ):
                    continue
                smaller = min(line.size, chain.size)
                # A heading's large type must not reach over a gutter, to text drawn much later.
                drawn_between = abs(chain.pieces[0].order - line.pieces[-1].order)
                if gap >= gutter * smaller and drawn_between > params.max_drawn_between:
                    continue
                # Small text under a large initial is another line.
                if (gap > -_MAX_OVERLAP * size or offset < _MAX_OVERLAP_OFFSET) and (
                    size < _INITIAL_SIZE * smaller or gap > -_MAX_INITIAL_OVERLAP * smaller
                ):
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
