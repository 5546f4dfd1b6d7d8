"""Marking the captions and the footnotes of a page."""

import regex

from pdfgauge.extractor.geometry import overlap_across
from pdfgauge.extractor.layout.markers import CAPTION, CONTENTS_ENTRY
from pdfgauge.extractor.layout.typesetting import TypesetBlock, undecided
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.body_type import BodyType
from pdfgauge.model.document import Page

_NOTE_MARK = regex.compile(
    r"(?:\p{N}{1,3}[.)]?|[*∗†‡§¶※]+|[(\[]\d{1,3}[)\]]) ?[\p{L}\p{Pi}\"'(].{5}"
)
_UNSPACED_MARK = regex.compile(r"^\p{N}+(?=\p{L})")


def mark_captions(page: Page) -> None:
    for block in undecided(page.blocks):
        is_labelled = CAPTION.match(block.text) and not CONTENTS_ENTRY.match(block.text)
        if is_labelled or _is_tagged(block, "Caption"):
            block.role = "caption"


def mark_footnotes(page: Page, body: BodyType, params: ExtractorParams) -> None:
    """Mark the small text that starts with a note's mark, and has only small text below it."""
    blocks = undecided(page.blocks)
    small = params.max_footnote_size * body.size
    # The lowest blocks are the ones that a note may stand above.
    text = sorted(
        (block for block in blocks if block.size >= small), key=lambda block: -block.box[1]
    )
    lowest = [block for block in text if len(block.lines) > 1][: params.max_columns]
    note = None
    for block in blocks:
        top = block.box[1]
        is_low = top > params.min_footnote_depth * page.height and block.frame.angle == 0
        if _is_tagged(block, "Note", "FENote"):
            block.role = "footnote"
        elif block.size < small and is_low:
            column = [other for other in lowest if overlap_across(other.box, block.box)]
            goes_on = note and note.size == block.size and block.space_above < 1
            is_last = all(other.box[1] < top for other in column)
            if is_last and (goes_on or (column and _NOTE_MARK.match(block.text))):
                block.role = "footnote"
                _space_mark(block, params)
        note = block if block.role == "footnote" else None


def _space_mark(note: TypesetBlock, params: ExtractorParams) -> None:
    """Put a space between a raised mark and the note's first word."""
    pieces = note.first.row[0].pieces
    if pieces and pieces[0].size < params.max_superscript_size * note.size:
        note.text = _UNSPACED_MARK.sub(r"\g<0> ", note.text)


def _is_tagged(block: TypesetBlock, *roles: str) -> bool:
    return block.first.tag is not None and not block.first.tag.within.isdisjoint(roles)
