"""Reading a tagged PDF into the document model."""

import logging
import math
import re
from collections.abc import Sequence

import playa

from pdfgauge.external import pdfium
from pdfgauge.formats.tagged_pdf import plausibility
from pdfgauge.formats.tagged_pdf.blocks import BlockReader, float_strays
from pdfgauge.formats.tagged_pdf.content import ContentReader
from pdfgauge.formats.tagged_pdf.objects import UnusableTagsError, as_dict
from pdfgauge.formats.tagged_pdf.pieces import Piece, stretches_of
from pdfgauge.formats.tagged_pdf.tree import TreeReader
from pdfgauge.formats.text import body_text
from pdfgauge.model.document import Block, Box, Document, Page
from pdfgauge.model.text_box import TextBox, text_boxes
from pdfgauge.text.characters import PRIVATE_USE_CLASS, REPLACEMENT

# playa warns of every oddity. Those that matter show as text that the tags miss.
logging.getLogger("playa").addHandler(logging.NullHandler())

# How far a line reaches above and below its baseline, in ems.
_ASCENT, _DESCENT = 0.9, 0.35
_PRIVATE = re.compile(f"[{PRIVATE_USE_CLASS}]")
_NO_CHARACTER = re.compile(f"[{PRIVATE_USE_CLASS}{REPLACEMENT}]")


def parse_tagged_pdf(pdf: bytes, passwords: Sequence[str] = ()) -> Document:
    """Return what the tags say as one page, or raise UnusableTagsError with the cause."""
    try:
        with playa.parse(_unlocked(pdf, passwords)) as document:
            if not (root := as_dict(document.catalog.get("StructTreeRoot"))):
                raise UnusableTagsError("it has no tags")
            content = ContentReader(document).read()
            tree = TreeReader(root, content).read()
    except UnusableTagsError:
        raise
    except Exception as error:  # On damaged files playa raises errors of every type.
        raise UnusableTagsError(f"damaged ({type(error).__name__})") from None
    reader = BlockReader()
    tagged = reader.read(tree)
    body = [entry.block for entry in tagged]
    untagged = [piece for pieces in content.marked.values() for piece in stretches_of(pieces)]
    artifacts = list(stretches_of([*content.artifacts, *reader.artifacts]))
    text = body_text(Document([Page(blocks=body)]))
    plausibility.check_coverage(text, untagged, artifacts)
    unmapped = _NO_CHARACTER.findall(text)
    plausibility.check_characters(text, len(unmapped), content.invisible_characters)
    plausibility.check_structure(tagged)
    float_strays(tagged)
    for block in body:
        block.text = _NO_CHARACTER.sub("", block.text)
        for cell in block.cells:
            cell.text = _NO_CHARACTER.sub("", cell.text).strip()
    body = [block for block in body if block.text.strip()]
    # One backend writes a symbol font's bullet as its private code, and another as what it shows.
    markers = [*reader.markers, *filter(_PRIVATE.match, unmapped)]
    body[0].marker = " ".join(markers + ["•" for marker in markers if _NO_CHARACTER.match(marker)])
    outside = [*artifacts, *untagged, *stretches_of(content.unseen)]
    others = [piece.text for piece in outside] + content.annotations
    optional = [
        Block("page-number" if text.isdecimal() else "running-head", text) for text in others
    ]
    optional += [Block("ruby", text) for text in reader.ruby if text]
    lines = (line for entry in tagged for line in entry.lines)
    boxes = (box for line in lines for box in _boxes(line, content.frames[line.page]))
    return Document([Page(blocks=body + optional)], boxes=tuple(boxes))


def _boxes(line: Piece, frame: Box) -> list[TextBox]:
    """Return the line's box, turned back from the direction of its text to that of the page."""
    left, top, right, bottom = frame
    cos, sin = math.cos(math.radians(line.angle)), math.sin(math.radians(line.angle))
    outline = (
        number
        for along in (line.left, line.right)
        for across in (line.baseline - _ASCENT * line.size, line.baseline + _DESCENT * line.size)
        for number in (along * cos - across * sin - left, along * sin + across * cos - top)
    )
    size = right - left, bottom - top
    return text_boxes(line.reading or line.text, outline, size, line.page + 1)


def _unlocked(pdf: bytes, passwords: Sequence[str]) -> bytes:
    """Return the PDF without encryption. PDFium opens it, as it does for the backends."""
    try:
        document, _ = pdfium.open_pdf(pdf, passwords)
    except pdfium.UnreadableError as error:
        raise UnusableTagsError(str(error)) from None
    with document:
        return pdfium.unlocked_copy(document, []) if b"/Encrypt" in pdf else pdf
