"""Finding the blocks of a page that may be headings, from their type, words and surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from math import inf

import regex

from pdfgauge.extractor.geometry import enclosing_box, overlap_across
from pdfgauge.extractor.layout.markers import (
    BULLET,
    CONTENTS_ENTRY,
    NOTE_LABEL,
    SECTION_NUMBER,
    ends_sentence,
    list_marker,
)
from pdfgauge.extractor.layout.typesetting import OUT_OF_FLOW, TypesetBlock, undecided
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.body_type import BodyType, is_prose
from pdfgauge.model.document import Block, Page
from pdfgauge.text.characters import CJK_CHARACTER

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
# A quotation, an address, a formula, a part of a sentence, or a label with its value.
_NO_TITLE = regex.compile(
    r"[\p{Pi}\"„].{25,}[\p{Pf}\"“]|.*(?:://|\w@\w|[=≤≥∑∫]).*|.*(?:[,;，、；،]|: [\d/.-]+)"
    rf"|{NOTE_LABEL} .*"
)
_FULL_STOPS = ".。．।"
_NUMBER_DEPTHS = {"part": 1, "chapter": 2, "decimal": 3, "section": 4, "clause": 8}
# Numbers such as "1." and "(a)" start the items of lists as often as headings.
_LIST_DEPTHS = (_NUMBER_DEPTHS["decimal"], _NUMBER_DEPTHS["clause"])


class Evidence(IntEnum):
    """What sets a block apart from the body, from the weakest sign to the strongest."""

    NONE = 0
    # Italics, capitals, another font or a section's number.
    FAINT = 1
    BOLD = 2
    LARGE = 3
    DISPLAY = 4
    # The tags or the bookmarks name it.
    DECLARED = 5


@dataclass(slots=True)
class Candidate:
    block: TypesetBlock
    evidence: Evidence
    # The level that the tags or the bookmarks give it, or 0.
    declared_level: int
    # It rises with the depth of its number, as from "2" to "2.1", and is 0 without a number.
    number_depth: int
    # Prose, a list or a table stands directly under it.
    heads_text: bool = False
    # It stands directly under a larger one, as a subtitle or an author does.
    is_under_title: bool = False
    heads_subsection: bool = False


def title_key(text: str) -> str:
    """Return a heading's letters, without a number that its bookmark may lack."""
    number = SECTION_NUMBER.match(text)
    return _NOT_LETTERS.sub("", text[number.end() if number else 0 :].casefold())


def heading_candidates(
    page: Page, body: BodyType, bookmarks: Mapping[str, int], params: ExtractorParams
) -> list[Candidate]:
    _join_display_lines(page, body, params)
    flow = [block for block in page.blocks if block.role not in OUT_OF_FLOW]
    prose_types = {
        _type_of(block)
        for block in undecided(flow)
        if len(block.lines) > 1 and block.text[-1] in _FULL_STOPS and Style.BOLD not in block.style
    }
    found: list[Candidate] = []
    # A heading heads something, so the page is judged from its end.
    for index, block in reversed(list(enumerate(flow))):
        if not isinstance(block, TypesetBlock) or not _is_brief(block, params):
            continue
        following = _under(block, flow[index + 1 : index + 3])
        evidence = _evidence(block, following, body, _type_of(block) in prose_types, params)
        if candidate := _candidate(block, evidence, bookmarks, params):
            below = found[-1] if found and found[-1].block is following else None
            candidate.heads_text = not below and _heads_text(block, following, params)
            if below and evidence >= Evidence.LARGE and block.size > below.block.size:
                below.is_under_title = True
                candidate.heads_subsection = below.heads_text
            if _has_section(candidate, below, following, len(flow), params):
                found.append(candidate)
    return found[::-1]


def _under(block: TypesetBlock, following: list[Block]) -> Block | None:
    """Return the next block, or the one after it if a float beside the column comes between."""
    for other in following if block.frame.angle == 0 else ():
        if other.box[1] > block.box[1] and overlap_across(other.box, block.box):
            return other
    return following[0] if following else None


def _type_of(block: TypesetBlock) -> tuple[int, Style]:
    return round(2 * block.size), block.style


def _is_brief(block: TypesetBlock, params: ExtractorParams) -> bool:
    is_short = len(block.text) <= params.max_heading_length
    return block.role == "paragraph" and is_short and not CONTENTS_ENTRY.match(block.text)


def _join_display_lines(page: Page, body: BodyType, params: ExtractorParams) -> None:
    """Join the lines of a heading that is centred or broken by hand, though they are short."""
    joined = set()
    for above, below in reversed(list(pairwise(page.blocks))):
        if len(pair := undecided([above, below])) < 2:
            continue
        upper, lower = pair
        is_large = upper.size >= params.min_heading_size * body.size
        is_centred = abs(upper.last.start + upper.last.end - lower.first.start - lower.first.end)
        is_display = is_large or (Style.BOLD in upper.style & ~body.style and is_centred < 2)
        step = (lower.first.middle - upper.last.middle) / upper.size
        if (
            is_display
            and _type_of(upper) == _type_of(lower)
            and 0 < step < params.loose_line_spacing
            and upper.last.start < lower.first.end
            and lower.first.start < upper.last.end
            and len(upper.lines) + len(lower.lines) <= params.max_heading_lines
            and not (ends_sentence(upper.text) and upper.text[-1] != ":")
            and not (SECTION_NUMBER.match(lower.text) or list_marker(lower.text))
            and not CONTENTS_ENTRY.match(upper.text)
        ):
            is_unspaced = CJK_CHARACTER.match(upper.text[-1]) and CJK_CHARACTER.match(lower.text)
            upper.text += lower.text if is_unspaced else " " + lower.text
            upper.box, upper.last = enclosing_box([upper.box, lower.box]), lower.last
            upper.lines += lower.lines
            joined.add(id(lower))
    page.blocks = [block for block in page.blocks if id(block) not in joined]


def _candidate(
    block: TypesetBlock, evidence: Evidence, bookmarks: Mapping[str, int], params: ExtractorParams
) -> Candidate | None:
    text, tag = block.text, block.first.tag
    level = tag.heading_level if tag and (evidence or not ends_sentence(text)) else 0
    if not level and bookmarks and evidence and not _has_columns(block, params):
        level = bookmarks.get(title_key(text), 0)
    if level and any(map(str.isalpha, text)):
        return Candidate(block, Evidence.DECLARED, level, _number_depth(text))
    if evidence and _reads_as_heading(block, evidence, params):
        return Candidate(block, evidence, 0, _number_depth(text))
    return None


def _evidence(
    block: TypesetBlock,
    following: Block | None,
    body: BodyType,
    is_type_of_prose: bool,
    params: ExtractorParams,
) -> Evidence:
    is_scanned = block.has_estimated_size
    large = params.min_scanned_heading_size if is_scanned else params.min_heading_size
    style = block.style & ~body.style
    if block.size >= large * body.size and not is_type_of_prose:
        is_display = block.size >= params.min_display_size * body.size
        return Evidence.DISPLAY if is_display else Evidence.LARGE
    is_small = _full_size(block) < params.min_bold_heading_size * body.size
    if Style.BOLD in style and not is_small:
        return Evidence.BOLD
    if not isinstance(following, TypesetBlock) or Style.MONOSPACED in style:
        return Evidence.NONE
    # A box or a note may have smaller text than the body, and headings to match.
    if block.size >= params.min_faint_heading_size * following.size and not is_scanned:
        is_body = abs(block.size - body.size) < params.max_size_noise * body.size
        if Style.BOLD in style or not (is_type_of_prose or is_body or is_small):
            return Evidence.FAINT
    if is_small or block.space_above <= params.min_space_above:
        return Evidence.NONE
    fonts = {piece.font for segment in block.first.row for piece in segment.pieces}
    is_other_font = fonts and fonts.isdisjoint([body.font, following.first.font])
    is_section = _number_depth(block.text) not in (0, *_LIST_DEPTHS)
    stands_out = is_other_font or is_section or block.text.isupper() or Style.ITALIC in style
    return Evidence.FAINT if stands_out else Evidence.NONE


def _full_size(block: TypesetBlock) -> float:
    """Return a block's size, which for small capitals is that of their initials."""
    if not block.text.isupper():
        return block.size
    return max([block.size, *(piece.size for part in block.first.row for piece in part.pieces)])


def _number_depth(text: str) -> int:
    if not (number := SECTION_NUMBER.match(text)):
        return 0
    parts = regex.findall(r"\w+", number["decimal"] or "")
    # "2.0" is a chapter.
    return _NUMBER_DEPTHS[number.lastgroup or "decimal"] + sum(part != "0" for part in parts[1:])


def _reads_as_heading(block: TypesetBlock, evidence: Evidence, params: ExtractorParams) -> bool:
    """Return False for a sentence, a lead-in, a quotation, a formula, a figure or a table's row."""
    text, number = block.text, SECTION_NUMBER.match(block.text)
    title = text[number.end() :] if number and number["decimal"] else text
    letters = len(_NOT_LETTERS.sub("", title))
    if letters < 2 or 2 * letters < len(title.replace(" ", "")) or _NO_TITLE.fullmatch(text):
        return False
    if BULLET.match(text) or block.first.has_drawn_bullet or _has_columns(block, params):
        return False
    words = text.count(" ") + 1 + len(CJK_CHARACTER.findall(text)) // 2
    is_short = words <= params.max_label_words
    if text[-1] in _FULL_STOPS and not (is_short and (number or evidence == Evidence.DISPLAY)):
        return False
    if evidence >= Evidence.LARGE:
        return (is_short or not text[0].islower()) and len(block.lines) <= params.max_heading_lines
    is_lead_in = text[-1] in ":：" or (text[0] in "([" and not number)
    if title[0].islower() or (is_lead_in and not (number and is_short)):
        return False
    if evidence == Evidence.BOLD:
        return len(block.lines) < params.max_heading_lines and words <= params.max_bold_words
    return len(block.lines) <= (2 if text.isupper() else 1) and words <= params.max_faint_words


def _has_columns(block: TypesetBlock, params: ExtractorParams) -> bool:
    """Return whether a wide gap follows words, as in a table's head or a contents entry."""
    return any(
        max(after.left - before.right, before.left - after.right)
        > params.max_heading_gap * block.size
        and (len(after.text) > 1 or after.text.isdigit())
        and not SECTION_NUMBER.fullmatch(before.text + " ")
        for before, after in pairwise(block.last.row[:: -1 if block.direction == "rtl" else 1])
    )


def _heads_text(block: TypesetBlock, following: Block | None, params: ExtractorParams) -> bool:
    if following is None or following.role in ("table", "code"):
        return following is not None and following.box[3] > block.box[3]
    if not isinstance(following, TypesetBlock) or following.frame.angle != block.frame.angle:
        return False
    is_text = (
        is_prose(following, params) or list_marker(following.text) or ends_sentence(following.text)
    )
    gap = (following.first.middle - block.last.middle) / block.size
    is_run_on = following.text[0].islower() and block.last.is_full
    is_smaller = _full_size(block) < params.min_bold_heading_size * following.size
    return bool(is_text) and -1 < gap < params.max_space_below and not (is_smaller or is_run_on)


def _has_section(
    candidate: Candidate,
    below: Candidate | None,
    following: Block | None,
    block_count: int,
    params: ExtractorParams,
) -> bool:
    """Return whether what follows a candidate may be its section."""
    block, evidence = candidate.block, candidate.evidence
    if evidence == Evidence.DECLARED or candidate.heads_text:
        return True
    if below:
        is_outer = 0 < candidate.number_depth < (below.number_depth or inf)
        is_label = 0 < candidate.number_depth <= _NUMBER_DEPTHS["chapter"]
        is_larger = block.size > (1 + params.max_size_noise) * below.block.size
        is_spaced = below.heads_text and below.block.space_above > params.min_space_above
        is_empty_section = is_spaced and _type_of(block) == _type_of(below.block)
        return is_outer or is_label or is_larger or is_empty_section or evidence > below.evidence
    if evidence == Evidence.FAINT:
        return False
    if not isinstance(following, TypesetBlock):
        return evidence >= Evidence.LARGE and (block_count == 1 or bool(candidate.number_depth))
    is_alike = _type_of(following) == _type_of(block)
    if evidence >= Evidence.LARGE:
        return not is_alike and following.size < block.size
    gap = (following.first.middle - block.last.middle) / block.size
    is_spaced = block.space_above > params.min_space_above and 0 < gap < params.max_space_below
    return not is_alike and is_spaced and any(map(str.isalpha, following.text))
