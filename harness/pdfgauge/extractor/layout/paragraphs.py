"""Finding where paragraphs end."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from math import inf
from operator import and_

import regex

from pdfgauge.extractor.layout.code import code_text, is_code, is_monospaced
from pdfgauge.extractor.layout.line_joining import Frame, paragraph
from pdfgauge.extractor.layout.markers import BULLET, CONTENTS_ENTRY, ends_sentence, list_marker
from pdfgauge.extractor.layout.segments import Rows
from pdfgauge.extractor.layout.typesetting import TypesetBlock, TypesetLine, block_values
from pdfgauge.extractor.page_content import PageContent, Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box
from pdfgauge.text.characters import CJK_CLASS, HYPHENS

Lines = list[TypesetLine]

_REFERENCE = regex.compile(r"\[\d{1,3}\] |\d{1,2}(?:\.\d{1,2})+ ?[\p{Lu}\p{Lo}]")
_CASELESS = regex.compile(r"\p{Lo}")
_ENTRY = regex.compile(r"\p{Lu}.*\p{Ll}.*[\p{L}\d)%]")
_WORD_END = regex.compile(rf"[ {CJK_CLASS}]")
_UNSPACED_NUMBER = regex.compile(r"\d{1,2}[.)][\d.]*(?=\p{Lo})")
_MAX_WORD_LENGTH = 60
# In ems. An item that starts so much later than the line above is nested.
_MIN_ITEM_SHIFT = 0.5


def paragraphs(
    rows: Rows, frame: Frame, params: ExtractorParams, content: PageContent
) -> Iterator[TypesetBlock]:
    """Yield the paragraphs and the listings of one column."""
    leftwards = frame.direction([segment for row in rows for segment in row]) == "rtl"
    lines = [TypesetLine.of(row, leftwards, content.tags) for row in rows]
    if content.dots and frame.angle == 0:
        _mark_drawn_bullets(lines, content.dots, leftwards, params)
    spacing, column_end = _usual_spacing(lines), max(line.end for line in lines)
    tightest = min(spacing.values(), default=0)
    found: list[Lines] = []
    for group in _groups(lines, spacing, params):
        _mark_full_lines(group, column_end, params)
        found.append(group[:1])
        for below in group[1:]:
            if _ends_paragraph(found[-1], below, params):
                found.append([])
            found[-1].append(below)
    above = -inf
    for part, is_listing in _with_listings_joined(found, params):
        first, last = part[0], part[-1]
        block = TypesetBlock(
            *block_values(paragraph([line.row for line in part], frame)),
            frame=frame,
            is_scanned=content.has_invisible_text,
            first=first,
            last=last,
            style=reduce(and_, [line.style for line in part]),
            indent=(first.start - last.start) / first.size,
            space_above=(first.middle - above - tightest) / first.size,
        )
        if is_listing:
            block.role, block.text = "code", code_text(part)
        elif number := _set_off_number(first, params):
            block.text = block.text.replace(number, number + " ", 1)
        above = last.middle
        yield block


def _set_off_number(line: TypesetLine, params: ExtractorParams) -> str:
    """Return a leading number whose gap was too narrow for a space among ideographs."""
    number, segment = _UNSPACED_NUMBER.match(line.text), line.row[0]
    if not number:
        return ""
    for count, (before, after) in enumerate(pairwise(segment.pieces[:12]), 1):
        if "".join(segment.clusters[:count]) == number[0]:
            return number[0] if after.left - before.right > params.number_gap * line.size else ""
    return ""


def _mark_drawn_bullets(
    lines: Lines, dots: Sequence[Box], leftwards: bool, params: ExtractorParams
) -> None:
    middles = [line.middle for line in lines]
    for left, top, right, bottom in dots:
        middle, end = (top + bottom) / 2, -left if leftwards else right
        nearest = bisect_left(middles, middle)
        for line in lines[max(nearest - 1, 0) : nearest + 1]:
            is_level = abs(line.middle - middle) < line.size / 3
            is_before = 0 < line.start - end < params.max_dot_gap * line.size
            if is_level and is_before and right - left < params.max_bullet_size * line.size:
                line.has_drawn_bullet = True


def _usual_spacing(lines: Lines) -> dict[int, float]:
    """Return the step from line to line inside a paragraph, for each rounded size."""
    steps: dict[int, list[float]] = {}
    for above, below in pairwise(lines):
        steps.setdefault(round(above.size), []).append(below.middle - above.middle)
    return {size: sorted(found)[len(found) // 4] for size, found in steps.items()}


def _groups(lines: Lines, spacing: dict[int, float], params: ExtractorParams) -> list[Lines]:
    """Split the lines where their size changes or a space stands between them."""
    groups = [lines[:1]]
    tightest = min((step / max(size, 1) for size, step in spacing.items()), default=0)
    for above, below in pairwise(lines):
        size = above.size
        # A size with few lines shows no spacing of its own.
        usual = min(spacing[round(size)], max(tightest, params.loose_line_spacing) * size)
        gap = params.sentence_gap if ends_sentence(above.text) else params.paragraph_gap
        # Prose may be spaced more widely than a table or a listing of its size.
        if _breaks_sentence(above, below, params):
            gap = params.mid_sentence_gap
        widest = min(usual + gap * size, params.max_line_spacing * size)
        is_resized = abs(below.size - size) > params.paragraph_size_change * size
        if is_resized or below.middle - above.middle > widest:
            groups.append([])
        groups[-1].append(below)
    return groups


def _breaks_sentence(above: TypesetLine, below: TypesetLine, params: ExtractorParams) -> bool:
    """Return whether a long line ends inside a sentence that the next one goes on with."""
    return (
        below.text[0].islower()
        and above.text[-1].islower()
        and above.end - above.start > params.min_sentence_width * above.size
        and above.end > below.end - above.size
        and below.start < above.start + above.size / 2
        and above.style == below.style
    )


def _mark_full_lines(group: Lines, column_end: float, params: ExtractorParams) -> None:
    # Labels with their amounts may be about as long as each other, but have not wrapped.
    if len(group) > 2 and all(line.text[-1].isdigit() for line in group):
        return
    size = group[0].size
    start, ends = min(line.start for line in group), sorted(line.end for line in group)
    # A line may stick out of a justified column.
    edge = ends[3 * len(ends) // 4]
    flush = sum(abs(edge - end) < params.flush_tolerance * size for end in ends)
    is_justified = flush >= max(3, len(group) / 2)
    end = edge if is_justified else ends[-1]
    # A quotation or an abstract may be narrower than its column.
    width = (end - start) / size
    is_prose = is_justified or _wraps(group, width, params)
    if width < 2 * params.min_wrapped_width or not is_prose:
        end = column_end
    if end - start < params.min_wrapped_width * size:
        return
    for index, (line, following) in enumerate(zip(group, [*group[1:], None], strict=True)):
        room = end - line.end
        if _is_row(line, params):
            continue
        if following is None:
            line.is_full = room < params.ragged_share * (end - start)
        elif is_justified and ends_sentence(line.text):
            line.is_full = room < params.min_room * size
        else:
            text = following.text
            word_end = _WORD_END.search(text, 0, _MAX_WORD_LENGTH)
            word = max(word_end.start() if word_end else min(len(text), _MAX_WORD_LENGTH), 2)
            needed = (following.end - following.start) * word / len(text)
            line.is_full = room <= needed + params.min_room * size or (
                is_prose and _is_narrowed(line, group[max(index - 2, 0) : index + 3], params)
            )
    # The longest lines of an address or of a list with no bullets only seem full.
    full = [line for line in group if line.is_full]
    is_narrow = len(group) > 2 and width < params.min_sentence_width
    if is_narrow and (len(full) == 1 or all(map(_is_entry, group))):
        for line in full:
            line.is_full = False


def _is_entry(line: TypesetLine) -> bool:
    """Return whether a line starts as a sentence does, and has no sign of going on."""
    return bool(_ENTRY.fullmatch(line.text)) and Style.BOLD not in line.style


def _is_row(line: TypesetLine, params: ExtractorParams) -> bool:
    """Return whether a line has several gaps that are wider than justification makes them."""
    if len(line.row) <= 2:
        return False
    gaps = [after.left - before.right for before, after in pairwise(line.row)]
    return sum(gap > params.max_wrapped_gap * line.size for gap in gaps) > 1


def _is_narrowed(line: TypesetLine, near: Lines, params: ExtractorParams) -> bool:
    """Return whether an unfinished line ends where its neighbours do, as beside a picture."""
    width = line.end - line.start
    alike = sum(abs(other.end - line.end) < params.ragged_share * width for other in near)
    is_wide = width > params.min_wrapped_width * line.size
    return alike > 2 and is_wide and not ends_sentence(line.text)


def _wraps(group: Lines, width: float, params: ExtractorParams) -> bool:
    """Return whether the words show that most unfinished lines wrap. The width is in ems."""
    # In a script with no capitals, only a long sentence shows it.
    is_sentence = width > params.min_sentence_width and ends_sentence(group[-1].text)
    starts = [below.text[0] for above, below in pairwise(group) if not ends_sentence(above.text)]
    wrapped = sum(
        bool(start.islower() or (is_sentence and _CASELESS.match(start))) for start in starts
    )
    return 2 * wrapped >= max(len(starts), len(group) / 2)


def _ends_paragraph(lines: Lines, below: TypesetLine, params: ExtractorParams) -> bool:
    """Return whether a new paragraph starts with the line below, which follows without a space."""
    above = lines[-1]
    is_finished = ends_sentence(above.text)
    shift = (below.start - above.start) / above.size
    if (
        below.has_drawn_bullet
        or CONTENTS_ENTRY.match(above.text)
        or _starts_item(lines, below, shift, params)
    ):
        return True
    if below.text[0].islower() and not is_finished:
        is_long = above.end - above.start > params.min_wrapped_share * (below.end - below.start)
        is_prose = above.text.count(" ") > 2 and is_long and above.style == below.style
        return not (above.is_full or above.text[-1] in HYPHENS or is_prose)
    if not above.is_full or _changes_style(above, below, is_finished):
        return True
    if above.tag and below.tag and (is_finished or len(lines) == 1):
        if above.tag.element == below.tag.element:
            return False
        if is_finished:
            return True
    # The second line of a paragraph starts elsewhere than the first if that is indented or hangs.
    is_centred = abs(above.start + above.end - below.start - below.end) < above.size / 2
    if len(lines) == 1 or is_centred or not params.min_indent < abs(shift) < params.max_indent:
        return False
    return is_finished or (shift < 0 and lines[0].start < above.start - above.size / 2)


def _starts_item(lines: Lines, below: TypesetLine, shift: float, params: ExtractorParams) -> bool:
    above = lines[-1]
    if not (marker := list_marker(below.text)) and not _REFERENCE.match(below.text):
        return False
    if BULLET.fullmatch(marker) and marker not in "-–−*o":
        return True
    # A dash, a number or an initial may also be part of a sentence that has wrapped.
    if list_marker(lines[0].text) or _REFERENCE.match(lines[0].text):
        is_flush = below.start < lines[0].start + above.size / 2
        return is_flush or not above.is_full or shift > _MIN_ITEM_SHIFT
    return not above.is_full or ends_sentence(above.text) or shift > params.min_indent


def _changes_style(above: TypesetLine, below: TypesetLine, is_finished: bool) -> bool:
    """Return whether a line that is all bold or all monospaced meets one that is not."""
    changed = (above.style ^ below.style) & (Style.BOLD | Style.MONOSPACED)
    if not changed or changed & below.style:
        return bool(changed) and is_finished
    # A bold lead-in may wrap into the second line.
    return not any(piece.style & changed for piece in below.row[0].pieces[:1])


def _with_listings_joined(
    found: list[Lines], params: ExtractorParams
) -> Iterator[tuple[Lines, bool]]:
    """Yield the lines of each block, and whether it is a listing."""
    runs = [(is_fixed, list(run)) for is_fixed, run in groupby(found, is_monospaced)]
    is_among_prose = any(len(part) > 1 for is_fixed, run in runs if not is_fixed for part in run)
    for is_fixed, run in runs:
        lines = [line for part in run for line in part]
        if is_fixed and is_code(lines, is_among_prose, params):
            yield lines, True
        else:
            yield from ((part, False) for part in run)
