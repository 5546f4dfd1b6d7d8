"""From glyphs to segments: stretches of one line, without a gap wide enough for a gutter."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

import regex

from pdfgauge.extractor.geometry import Glyph
from pdfgauge.extractor.marks import with_marks
from pdfgauge.model.document import Box
from pdfgauge.text.characters import CJK_CLASS, SUPERSCRIPTS

# In ems.
GUTTER = 0.72
_WORD_GAP = 0.14
# Typesetters leave a quarter of an em between ideographs and other letters, and stretch it.
_CJK_GAP = 0.6
_SHORT_GAP = 0.21
_SAME_LINE = 0.52
_SMALL = 0.85

_UNSPACED = regex.compile(f"[{CJK_CLASS}]")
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
    """`clusters` are from left to right, with spaces."""

    clusters: list[str]
    left: float
    top: float
    right: float
    bottom: float
    size: float
    font: str
    is_ruby: bool = False

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def text(self) -> str:
        return "".join(self.clusters)


@dataclass(slots=True, eq=False)
class _Run:
    glyphs: list[Glyph]
    left: float
    right: float
    middle: float
    size: float


def find_segments(glyphs: list[Glyph], dividers: list[Box], *, is_rough: bool) -> list[Segment]:
    """`dividers` are rules across the lines, which no segment crosses."""
    has_spaces = 50 * sum(each.text == " " for each in glyphs) > len(glyphs)
    runs = _runs(with_marks(glyphs))
    dividers = sorted(dividers)
    places = [each[0] for each in dividers]
    body, ruby = _without_ruby(runs)
    segments = []
    for lines, is_ruby in ((_lines(body), False), (_lines(ruby), True)):
        for line in lines:
            near = dividers[bisect_left(places, line.left) : bisect_right(places, line.right)]
            cuts = [left for left, top, _, bottom in near if top < line.middle < bottom]
            for piece in _pieces(line.glyphs, cuts, is_rough):
                segments.append(segment := _segment(piece, has_spaces=has_spaces))
                segment.is_ruby = is_ruby
    return segments


def _runs(glyphs: list[Glyph]) -> list[_Run]:
    """Glyphs that were drawn one after another, and touch."""
    runs: list[_Run] = []
    run = None
    for glyph in glyphs:
        size = glyph.size
        if (
            run
            and run.size == size
            and -0.05 * size < glyph.middle - run.middle < 0.05 * size
            and run.left - GUTTER * size < glyph.right
            and glyph.left < run.right + GUTTER * size
        ):
            run.glyphs.append(glyph)
            if glyph.right > run.right:
                run.right = glyph.right
            if glyph.left < run.left:
                run.left = glyph.left
        else:
            runs.append(run := _Run([glyph], glyph.left, glyph.right, glyph.middle, size))
    return runs


def _without_ruby(runs: list[_Run]) -> tuple[list[_Run], list[_Run]]:
    """Ruby is small kana just above larger ideographs."""
    largest = max((run.size for run in runs), default=0)
    ordered = sorted(runs, key=attrgetter("middle"))
    middles = [run.middle for run in ordered]
    body: list[_Run] = []
    ruby: list[_Run] = []
    for run in runs:
        is_ruby = False
        if run.size < 0.7 * largest and _KANA.fullmatch("".join(each.text for each in run.glyphs)):
            below = ordered[
                bisect_right(middles, run.middle + 0.8 * run.size) : bisect_left(
                    middles, run.middle + 2.6 * run.size
                )
            ]
            is_ruby = any(
                run.size < 0.7 * base.size
                and base.left - base.size < run.right
                and run.left < base.right + base.size
                for base in below
            )
        (ruby if is_ruby else body).append(run)
    return body, ruby


def _lines(runs: list[_Run]) -> list[_Run]:
    """Runs joined with those beside them, from left to right."""
    lines: list[_Run] = []
    # Lines by where they are, so that a run is compared only with its neighbours.
    shelves: dict[int, list[_Run]] = {}
    step = 1.5 * (sorted(run.size for run in runs)[len(runs) // 2] if runs else 1)
    for run in sorted(runs, key=attrgetter("left")):
        shelf, best, least = int(run.middle // step), None, _SAME_LINE
        for near in (shelf - 1, shelf, shelf + 1):
            for line in shelves.get(near, ())[-6:]:
                size, smaller = max(line.size, run.size), min(line.size, run.size)
                offset = abs(line.middle - run.middle) / size
                is_beside = run.left > line.right - 0.6 * size or offset < 0.3
                # Small text under a large initial is another line.
                is_beside &= size < 2.2 * smaller or run.left > line.right - 0.2 * smaller
                if offset < least and run.left < line.right + GUTTER * size and is_beside:
                    best, least = line, offset
        if best is None:
            lines.append(run)
            shelves.setdefault(shelf, []).append(run)
            continue
        # The line follows its last run, so that it may slope as a scan's does.
        if run.size >= best.size:
            if shelf != (earlier := int(best.middle // step)):
                shelves[earlier].remove(best)
                shelves.setdefault(shelf, []).append(best)
            best.middle, best.size = run.middle, run.size
        best.glyphs += run.glyphs
        best.right = max(best.right, run.right)
    return lines


def _pieces(glyphs: list[Glyph], cuts: list[float], is_rough: bool) -> list[list[Glyph]]:
    """A line's glyphs in order, each once, split at wide gaps."""
    if blanks := [each for each in glyphs if each.text == "_"]:
        # A form's answer is typed over its line.
        others = [each for each in glyphs if each.text != "_"]
        places = sorted((each.left + each.right) / 2 for each in blanks)
        if any(
            bisect_left(places, g.left) < bisect_left(places, g.right)
            for g in others
            if g.text != " "
        ):
            glyphs = others
    glyphs.sort(key=lambda each: each.left + each.right)
    pieces: list[list[Glyph]] = []
    last, space = None, None
    for glyph in glyphs:
        text = glyph.text
        if text == " ":
            space = glyph
            continue
        if last:
            gap = glyph.left - last.right
            if gap < 0 and _overlaps(last, glyph):
                continue
            # In some fonts a space is a whole em.
            is_spanned = space and gap < 1.1 * glyph.size
            is_spanned = (
                is_spanned and space and (is_rough or gap < 1.2 * (space.right - space.left))
            )
            if (is_spanned or gap < GUTTER * max(glyph.size, last.size)) and not (
                cuts and any(last.left < cut < glyph.right and gap > 0 for cut in cuts)
            ):
                # A space that others are drawn over is none.
                if space and gap > 0.04 * glyph.size:
                    pieces[-1].append(space)
                pieces[-1].append(glyph)
                last, space = glyph, None
                continue
        pieces.append([glyph])
        last, space = glyph, None
    return pieces


def _overlaps(last: Glyph, glyph: Glyph) -> bool:
    """Take in a glyph that is drawn over the last: the same again for bold, or an accent."""
    narrower = min(last.right - last.left, glyph.right - glyph.left)
    if last.right - glyph.left < 0.6 * narrower:
        return False
    if glyph.text == last.text:
        return True
    letter, accent = (glyph, last) if last.text in _ACCENTS else (last, glyph)
    if accent.text not in _ACCENTS or not letter.text.isalpha():
        return False
    along = ((accent.left + accent.right) / 2 - letter.left) / (letter.right - letter.left or 1)
    place = 1 if along < 0.5 else len(letter.text)
    last.text = letter.text[:place].replace("ı", "i") + _ACCENTS[accent.text] + letter.text[place:]
    last.left, last.right = letter.left, letter.right
    return True


def _has_cjk(glyphs: list[Glyph]) -> bool:
    return any(_UNSPACED.match(each.text) for each in glyphs)


def _segment(glyphs: list[Glyph], *, has_spaces: bool) -> Segment:
    main = glyphs[len(glyphs) // 2]
    if not glyphs[0].size == main.size == glyphs[-1].size:
        sizes = Counter(each.size for each in glyphs)
        usual = max(sizes, key=lambda size: sizes[size] * size**3)
        main = next(each for each in glyphs if each.size == usual)
    size = main.size
    gaps = [after.left - before.right for before, after in pairwise(glyphs)]
    # Letter-spacing widens every gap.
    is_letterwise = len(gaps) > (1 if has_spaces else 4) and 2 * sum(
        len(each.text) for each in glyphs
    ) < 3 * len(glyphs)
    tracking = sorted(gaps)[len(gaps) // 3] if is_letterwise else 0
    least = _WORD_GAP * size + (
        tracking if 0 < tracking < (0.45 if has_spaces else 0.3) * size else 0
    )
    clusters = [glyphs[0].text]
    for gap, (before, glyph) in zip(gaps, pairwise(glyphs), strict=True):
        text = glyph.text
        if gap > least and " " not in (before.text, text):
            pair = before.text[-1] + text[0]
            if _UNSPACED.search(pair) or (has_spaces and _HANGUL_OR_THAI.search(pair)):
                is_space = gap > _CJK_GAP * size + max(tracking, 0)
            else:
                # Small gaps are kerning where spaces are drawn, or ideographs set on a grid.
                is_space = gap > _SHORT_GAP * size or not (has_spaces or _has_cjk(glyphs))
            if is_space:
                clusters.append(" ")
        if (
            glyph.size < _SMALL * size
            and text.isdigit()
            and glyph.middle < main.middle - 0.1 * size
        ):
            # 10² is not 102.
            text = text.translate(SUPERSCRIPTS) if clusters[-1][-1].isdigit() else text
        clusters.append(text)
    top, bottom = main.middle - size / 2, main.middle + size / 2
    return Segment(clusters, glyphs[0].left, top, glyphs[-1].right, bottom, size, main.font)
