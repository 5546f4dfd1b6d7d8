"""Finding the blocks of a page that may be headings, from their type, words and surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import regex

from pdfgauge.extractor.geometry import enclosing_box
from pdfgauge.extractor.layout.markers import (
    BULLET,
    CONTENTS_ENTRY,
    SECTION_NUMBER,
    ends_sentence,
    list_marker,
)
from pdfgauge.extractor.layout.typesetting import TypesetBlock, undecided
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.body_type import BodyType, is_prose
from pdfgauge.model.document import FURNITURE, Block, OcrLine, Page
from pdfgauge.text.characters import CJK_CHARACTER

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
_QUOTATION = regex.compile(r"[\p{Pi}\"„].{25,}[\p{Pf}\"“]|.*(?:://|\w@\w|[=≤≥∑∫]).*")
_NUMBER_DEPTHS = {"part": 1, "chapter": 2, "decimal": 3, "section": 4, "clause": 8}


class Evidence(IntEnum):
    """What sets a block apart from the body, from the weakest sign to the strongest."""

    NONE = 0
    # Italics, capitals, another font or a section's number.
    FAINT = 1
    BOLD = 2
    LARGE = 3
    # The tags or the bookmarks name it.
    DECLARED = 4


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


def title_key(text: str) -> str:
    """Return a heading's letters, without a number that its bookmark may lack."""
    number = SECTION_NUMBER.match(text)
    return _NOT_LETTERS.sub("", text[number.end() if number else 0 :].casefold())


def heading_candidates(
    page: Page, body: BodyType, bookmarks: Mapping[str, int], params: ExtractorParams
) -> list[Candidate]:
    _join_display_lines(page, body, params)
    flow = [block for block in page.blocks if block.role not in (*FURNITURE, "ruby", "footnote")]
    found: list[Candidate] = []
    # A heading heads something, so the page is judged from its end.
    for block, following in reversed(list(zip(flow, [*flow[1:], None], strict=False))):
        if not isinstance(block, TypesetBlock) or block.role != "paragraph":
            continue
        if candidate := _candidate(block, body, bookmarks, params):
            below = found[-1] if found and found[-1].block is following else None
            candidate.heads_text = not below and _heads_text(block, following, params)
            if _has_section(candidate, below, following, len(flow), params):
                found.append(candidate)
    return found[::-1]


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
            and (round(upper.size), upper.style) == (round(lower.size), lower.style)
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
    block: TypesetBlock, body: BodyType, bookmarks: Mapping[str, int], params: ExtractorParams
) -> Candidate | None:
    text, tag = block.text, block.first.tag
    if len(text) > params.max_heading_length or block.continues or CONTENTS_ENTRY.match(text):
        return None
    number = SECTION_NUMBER.match(text)
    evidence = _evidence(block, body, number, params)
    level = tag.heading_level if tag and (evidence or not ends_sentence(text)) else 0
    if not level and bookmarks and evidence and not _has_columns(block, params):
        level = bookmarks.get(title_key(text), 0)
    if level and any(map(str.isalpha, text)):
        evidence = Evidence.DECLARED
    elif not evidence or not _reads_as_heading(block, evidence, number, params):
        return None
    return Candidate(block, evidence, level, _number_depth(number))


def _evidence(
    block: TypesetBlock, body: BodyType, number: regex.Match[str] | None, params: ExtractorParams
) -> Evidence:
    is_scanned = isinstance(block.lines[0], OcrLine)
    large = params.min_scanned_heading_size if is_scanned else params.min_heading_size
    if block.size >= large * body.size:
        return Evidence.LARGE
    if block.size < params.min_bold_heading_size * body.size:
        return Evidence.NONE
    if Style.BOLD in block.style & ~body.style:
        return Evidence.BOLD
    is_other_font = block.first.font != body.font and block.text.isascii()
    is_section = number and _number_depth(number) not in (3, 8)
    stands_out = is_other_font or block.text.isupper() or Style.ITALIC in block.style & ~body.style
    is_faint = (stands_out or is_section) and block.space_above > params.min_space_above
    return Evidence.FAINT if is_faint and Style.MONOSPACED not in block.style else Evidence.NONE


def _number_depth(number: regex.Match[str] | None) -> int:
    if not number:
        return 0
    parts = regex.findall(r"\w+", number["decimal"] or "")
    # "2.0" is a chapter.
    return _NUMBER_DEPTHS[number.lastgroup or "decimal"] + sum(part != "0" for part in parts[1:])


def _reads_as_heading(
    block: TypesetBlock,
    evidence: Evidence,
    number: regex.Match[str] | None,
    params: ExtractorParams,
) -> bool:
    """Return False for a sentence, a lead-in, a quotation, a formula, a figure or a table's row."""
    text = block.text
    title = text[number.end() :] if number and number["decimal"] else text
    letters = len(_NOT_LETTERS.sub("", title))
    if letters < 2 or 2 * letters < len(title.replace(" ", "")) or _QUOTATION.fullmatch(text):
        return False
    if text[-1] in ",;，、；،" or _has_columns(block, params):
        return False
    words = text.count(" ") + 1 + len(CJK_CHARACTER.findall(text)) // 2
    is_short = words <= params.max_label_words
    is_sentence = text[-1] in ".。．।"
    if evidence == Evidence.LARGE:
        is_brief = is_short or not (is_sentence or text[0].islower() or BULLET.match(text))
        return is_brief and len(block.lines) <= params.max_heading_lines
    if BULLET.match(text) or title[0].islower() or text[-1] in ":：" or text[0] in "([":
        return bool(number) and is_short and not title[0].islower() and evidence == Evidence.BOLD
    if is_sentence and not (number and is_short):
        return False
    return len(block.lines) <= (params.max_heading_lines - 1 if evidence == Evidence.BOLD else 1)


def _has_columns(block: TypesetBlock, params: ExtractorParams) -> bool:
    """Return whether a wide gap follows words, as in a table's head or a contents entry."""
    gap = params.max_heading_gap * block.size
    return any(
        (after.left - before.right > gap and min(len(before.text), len(after.text)) > 1)
        or (
            after.left - before.right > gap and after is block.last.row[-1] and after.text.isdigit()
        )
        for before, after in pairwise(block.last.row)
        if not SECTION_NUMBER.fullmatch(before.text + " ")
    )


def _heads_text(block: TypesetBlock, following: Block | None, params: ExtractorParams) -> bool:
    if following is None or following.role in ("table", "code"):
        return following is not None
    if not isinstance(following, TypesetBlock) or following.frame.angle != block.frame.angle:
        return False
    is_text = (
        is_prose(following, params) or list_marker(following.text) or ends_sentence(following.text)
    )
    gap = (following.first.middle - block.last.middle) / block.size
    is_smaller = block.size < params.min_bold_heading_size * following.size
    return bool(is_text) and -1 < gap < params.max_space_below and not is_smaller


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
        is_outer = 0 < candidate.number_depth < below.number_depth
        is_label = 0 < candidate.number_depth <= _NUMBER_DEPTHS["chapter"]
        is_larger = block.size > (1 + params.max_size_noise) * below.block.size
        return is_outer or is_label or is_larger or evidence > below.evidence
    if evidence == Evidence.FAINT:
        return False
    if not isinstance(following, TypesetBlock):
        return evidence == Evidence.LARGE and (block_count == 1 or bool(candidate.number_depth))
    is_alike = (round(following.size), following.style) == (round(block.size), block.style)
    if evidence == Evidence.LARGE:
        return not is_alike and following.size < block.size
    gap = (following.first.middle - block.last.middle) / block.size
    is_spaced = block.space_above > params.min_space_above and 0 < gap < params.max_space_below
    return not is_alike and is_spaced and any(map(str.isalpha, following.text))
