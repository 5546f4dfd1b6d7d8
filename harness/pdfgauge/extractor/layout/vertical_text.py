"""Finding vertical text that is drawn one upright glyph at a time."""

from dataclasses import replace
from itertools import pairwise

import regex

from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box
from pdfgauge.text.characters import CJK_CLASS

_CJK_OR_HANGUL = regex.compile(rf"[{CJK_CLASS}\p{{Hangul}}]")
# In ems. A glyph of a stack is further down than this from the last, and less far to the side.
_STACK_SLACK = 0.3
# In ems, for the next piece of a horizontal line: its offset in height, its overlap and its gap.
_MAX_OFFSET, _MAX_OVERLAP, _MAX_GAP = 0.2, 0.3, 0.6


def split_vertical(
    pieces: list[TextPiece], params: ExtractorParams
) -> tuple[list[TextPiece], list[TextPiece]]:
    """Return the pieces that stay horizontal, and the vertical ones moved into their own frame."""
    if not (stacks := _stacks(pieces, params)):
        return pieces, []
    in_stack = {index for stack in stacks for index in stack}
    # A few labels, as on a form, take no glyphs from the cells between them.
    if len(stacks) <= params.max_stacked_labels and 2 * len(in_stack) < len(pieces):
        areas = [
            _area([pieces[at] for at in stack], params.label_reach, params) for stack in stacks
        ]
    else:
        areas = [_area([pieces[at] for at in in_stack], params.stack_reach, params)]

    across: list[TextPiece] = []
    down: list[TextPiece] = []
    for group in _side_by_side(pieces, in_stack):
        first, last = group[0], group[-1]
        is_short = len(group) == 1 == len(first.text) or (
            last.right - first.left < params.max_upright_width * first.size
            and not any(_CJK_OR_HANGUL.match(piece.text) for piece in group)
        )
        if is_short and any(
            left < first.left < right and top < first.middle < bottom
            for left, top, right, bottom in areas
        ):
            text, half = "".join(piece.text for piece in group), first.size / 2
            centre = (first.left + last.right) / 2
            if _CJK_OR_HANGUL.match(text) and last.right - first.left > half:
                centre = first.left + half
            start, end = first.middle - half, first.middle + half
            down.append(replace(first, text=text, left=start, right=end, middle=-centre))
        else:
            across += group
    return across, down


def _area(stacked: list[TextPiece], sideways: float, params: ExtractorParams) -> Box:
    """Return where single glyphs belong to the stacked ones. `sideways` is in ems."""
    size = max(piece.size for piece in stacked)
    lefts, middles = [piece.left for piece in stacked], [piece.middle for piece in stacked]
    across, down = sideways * size, params.stack_reach * size / 2
    right = max(piece.right for piece in stacked)
    return min(lefts) - across, min(middles) - down, right + across, max(middles) + down


def _stacks(pieces: list[TextPiece], params: ExtractorParams) -> list[list[int]]:
    """Return the indexes in each stack of CJK characters that are drawn under each other."""
    stacks: list[list[int]] = []
    for index, (above, below) in enumerate(pairwise(pieces)):
        if above.middle == below.middle:
            continue
        size = above.size
        if (
            _STACK_SLACK * size < below.middle - above.middle < params.max_spaced_stack_step * size
            and abs(below.left - above.left) < _STACK_SLACK * size
            and _CJK_OR_HANGUL.match(above.text)
            and _CJK_OR_HANGUL.match(below.text)
        ):
            if not stacks or stacks[-1][-1] != index:
                stacks.append([index])
            stacks[-1].append(index + 1)

    def is_text(stack: list[int]) -> bool:
        first, last = pieces[stack[0]], pieces[stack[-1]]
        step = (last.middle - first.middle) / (len(stack) - 1) / first.size
        return len(stack) >= params.min_stacked_glyphs * (1 if step < params.max_stack_step else 3)

    return list(filter(is_text, stacks))


def _side_by_side(pieces: list[TextPiece], alone: set[int]) -> list[list[TextPiece]]:
    """Group the pieces that follow each other on a horizontal line, except those in `alone`."""
    groups: list[list[TextPiece]] = []
    for index, piece in enumerate(pieces):
        last = groups[-1][-1] if groups and index not in alone and index - 1 not in alone else None
        if (
            last
            and abs(piece.middle - last.middle) < _MAX_OFFSET * piece.size
            and -_MAX_OVERLAP * piece.size < piece.left - last.right < _MAX_GAP * piece.size
        ):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups
