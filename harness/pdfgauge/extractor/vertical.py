"""Finding vertical text that is drawn one upright glyph at a time."""

from itertools import pairwise

import regex

from pdfgauge.extractor.geometry import Glyph
from pdfgauge.text.characters import CJK_CLASS

_CJK = regex.compile(rf"[{CJK_CLASS}\p{{Hangul}}]")
_MIN_STACKED = 3
# In ems. Horizontal lines lie further apart.
_LONGEST_STEP = 1.16
_LONGEST_TRACKED_STEP = 1.5
_WIDEST_UPRIGHT_RUN = 1.7
_REACH = 2.6


def split_vertical(glyphs: list[Glyph]) -> tuple[list[Glyph], list[Glyph]]:
    """Those that stay horizontal, and those that run downwards, now in that frame."""
    stacks = _stacks(glyphs)
    stacked = [glyphs[index] for stack in stacks for index in stack]
    if not stacked:
        return glyphs, []
    reach = _REACH * max(each.size for each in stacked)
    left, right = min(each.left for each in stacked), max(each.right for each in stacked)
    top, bottom = min(each.middle for each in stacked), max(each.middle for each in stacked)
    in_stack = {index for stack in stacks for index in stack}

    across: list[Glyph] = []
    down: list[Glyph] = []
    for run in _side_by_side(glyphs, in_stack):
        first, last = run[0], run[-1]
        is_near = left - reach < first.left < right + reach
        is_near = is_near and top - reach / 2 < first.middle < bottom + reach / 2
        is_short = len(run) == 1 == len(first.text) or (
            last.right - first.left < _WIDEST_UPRIGHT_RUN * first.size
            and not any(_CJK.match(each.text) for each in run)
        )
        if is_near and is_short:
            text, half = "".join(each.text for each in run), first.size / 2
            centre = (first.left + last.right) / 2
            if _CJK.match(text) and last.right - first.left > half:
                centre = first.left + half
            start, end = first.middle - half, first.middle + half
            down.append(Glyph(text, start, end, -centre, first.size, first.font))
        else:
            across += run
    return across, down


def _stacks(glyphs: list[Glyph]) -> list[list[int]]:
    stacks: list[list[int]] = []
    for index, (above, below) in enumerate(pairwise(glyphs)):
        size = above.size
        if (
            0.3 * size < below.middle - above.middle < _LONGEST_TRACKED_STEP * size
            and abs(below.left - above.left) < 0.3 * size
            and _CJK.match(above.text)
            and _CJK.match(below.text)
        ):
            if not stacks or stacks[-1][-1] != index:
                stacks.append([index])
            stacks[-1].append(index + 1)

    def is_text(stack: list[int]) -> bool:
        first, last = glyphs[stack[0]], glyphs[stack[-1]]
        step = (last.middle - first.middle) / (len(stack) - 1) / first.size
        return len(stack) >= _MIN_STACKED * (1 if step < _LONGEST_STEP else 3)

    return list(filter(is_text, stacks))


def _side_by_side(glyphs: list[Glyph], alone: set[int]) -> list[list[Glyph]]:
    runs: list[list[Glyph]] = []
    for index, glyph in enumerate(glyphs):
        last = runs[-1][-1] if runs and index not in alone and index - 1 not in alone else None
        if (
            last
            and abs(glyph.middle - last.middle) < 0.2 * glyph.size
            and -0.3 * glyph.size < glyph.left - last.right < 0.6 * glyph.size
        ):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return runs
