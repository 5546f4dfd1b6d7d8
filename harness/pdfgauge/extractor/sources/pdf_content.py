"""Reading the text, rules and pictures that a reader sees on a PDF's page."""

from itertools import groupby
from operator import attrgetter
from typing import Any

import playa
from playa.pdftypes import ContentStream, resolve1

from pdfgauge.extractor.geometry import ANY_PAGE
from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.annotations import paint_annotations
from pdfgauge.extractor.sources.canvas import Canvas
from pdfgauge.extractor.sources.font_decoder import FontDecoder
from pdfgauge.extractor.sources.fonts import plain
from pdfgauge.extractor.sources.graphics_state import Clip, GraphicsState
from pdfgauge.extractor.sources.hidden_text import hidden_texts
from pdfgauge.extractor.sources.interpreter import Interpreter
from pdfgauge.extractor.sources.marked_content import ActualText
from pdfgauge.extractor.sources.optional_content import Layers
from pdfgauge.extractor.sources.page_tree import page_view
from pdfgauge.extractor.sources.pdf_values import (
    is_missing,
    unpacked,
)
from pdfgauge.extractor.sources.visibility import Verdict, what_is_seen
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, object_number
from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.display import cause_of

_MAX_FONTS_KEPT = 200
# In ems. Replaced text that is further up or down is on another line.
_MAX_LINE_OFFSET = 0.7


class ContentReader:
    """Reads the pages of one document, and keeps its decoded fonts between them."""

    def __init__(self, pdf: playa.Document, params: ExtractorParams) -> None:
        self._pdf, self._params = pdf, params
        self._layers = Layers(pdf.catalog)
        self._fonts: dict[int | str, FontDecoder] = {}

    def read(self, page: dict[str, Any], number: int) -> PageContent:
        """Return the content of a page. If it is damaged, that is all that precedes the damage."""
        view, canvas = page_view(page), Canvas(self._params)
        box = (0, 0, view.width, view.height)
        content = PageContent(number, round(view.width, 2), round(view.height, 2), box)
        content.is_size_guessed, content.user_unit = view.is_guessed, view.user_unit
        state = GraphicsState(view.ctm, Clip(ANY_PAGE if view.is_guessed else box))
        if len(self._fonts) > _MAX_FONTS_KEPT:
            self._fonts.clear()
        try:
            self._paint(page, Interpreter(canvas, state, self._layers, self._font))
        except Exception as error:
            content.damage = cause_of(error)
        verdicts, content.rules, content.fills = what_is_seen(canvas, box)
        _add_text(verdicts, content)
        # Annotations are painted last, but their text has the order of the text beside it.
        for pieces in content.pieces.values() if "Annots" in page else ():
            pieces.sort(key=attrgetter("order"))
        content.hidden = hidden_texts(verdicts, self._params)
        content.pictures, content.curves = canvas.pictures, canvas.curves
        content.dots, content.blackouts = canvas.dots, canvas.blackouts
        content.has_vertical_writing = canvas.has_vertical_writing
        return content

    def _paint(self, page: dict[str, Any], interpreter: Interpreter) -> None:
        contents = page.get("Contents")
        listed = [resolve1(stream) for stream in as_list(contents)]
        streams = [unpacked(stream) for stream in listed if isinstance(stream, ContentStream)]
        # The streams are one, and an operator's operands may span two of them.
        interpreter.run(b"\n".join(data for data, _ in streams), as_dict(page.get("Resources")))
        if "Annots" in page:
            paint_annotations(page, as_dict(self._pdf.catalog.get("AcroForm")), interpreter)
        if not all(is_whole for _, is_whole in streams):
            raise ValueError("its content cannot be unpacked")
        if len(streams) < len(listed) or is_missing(contents):
            raise ValueError("its content is missing from the file")
        if interpreter.resources.missing:
            raise ValueError("a font, picture or form on it is missing from the file")

    def _font(self, reference: Any) -> FontDecoder:
        key = object_number(reference) or repr(reference)
        if key not in self._fonts:
            self._fonts[key] = FontDecoder(as_dict(reference))
        return self._fonts[key]


def _add_text(verdicts: list[Verdict], content: PageContent) -> None:
    for actual_text, group in groupby(verdicts, key=attrgetter("run.marks.actual_text")):
        marked = list(group)
        # The replacement would give away glyphs that are hidden.
        is_replaced = actual_text and not any(verdict.hides_text() for verdict in marked)
        if (
            actual_text
            and is_replaced
            and (pieces := [piece for verdict in marked for piece in verdict.seen])
        ):
            marked = [Verdict(marked[0].run, [_replacement(pieces, actual_text)], [])]
        for verdict in marked:
            if verdict.seen:
                content.pieces.setdefault(verdict.run.angle, []).extend(verdict.seen)
                content.has_invisible_text |= verdict.run.cause == "invisible"


def _replacement(pieces: list[TextPiece], actual_text: ActualText) -> TextPiece:
    """Return one piece with the text, as wide as the first line of the pieces that it replaces."""
    whole, text = pieces[0], plain(actual_text.text)
    # Beside a letter, a soft hyphen is one that was not needed.
    whole.text = text.replace(SOFT_HYPHEN, "") if len(text) > 1 else text
    for piece in pieces:
        if piece.right <= piece.left:
            continue  # A mark, which may lie anywhere.
        if whole.right <= whole.left:
            whole.left, whole.right, whole.middle = piece.left, piece.right, piece.middle
        elif abs(piece.middle - whole.middle) < _MAX_LINE_OFFSET * whole.size:
            whole.left, whole.right = min(whole.left, piece.left), max(whole.right, piece.right)
    return whole
