"""Painting a page's form fields, typed notes and stamps over its content."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from playa.pdftypes import ContentStream, resolve1
from playa.utils import apply_matrix_norm, apply_matrix_pt, mult_matrix, transform_bbox

from pdfgauge.extractor.geometry import contains
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.sources.fonts import USUAL_WIDTHS, plain
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import BLACK, Colour, Ink, rgb
from pdfgauge.extractor.sources.interpreter import Interpreter
from pdfgauge.extractor.sources.marked_content import Marks
from pdfgauge.extractor.sources.pdf_values import (
    as_box,
    as_matrix,
    as_number,
    as_numbers,
)
from pdfgauge.extractor.sources.text_placement import in_frame
from pdfgauge.extractor.sources.text_runs import TextRun
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name, as_text
from pdfgauge.model.document import Box

# The others mark up the text and leave it legible, or show theirs only when they are opened.
_WITH_TEXT = ("Widget", "FreeText", "Stamp", "Watermark")
_SHAPES = ("Square", "Circle", "Polygon", "Redact", "Highlight")
_HIDDEN_FLAGS = 2 | 32
_MULTILINE, _PASSWORD, _RADIO, _PUSH_BUTTON, _COMB = (1 << bit for bit in (12, 13, 15, 16, 24))
_MAX_FIELD_DEPTH = 32
_FONT_SIZE = re.compile(r"(\d*\.?\d+)\s+Tf")
# In points, for text whose size is left to the viewer; the margin inside a box; and in ems.
_AUTOMATIC_SIZE, _PADDING, _LINE_SPACING = 11, 2, 1.15
# In ems. Printed text that is further up or down is not on an annotation's line.
_MAX_LINE_OFFSET = 0.6
_TICKED, _EMPTY = "☒", "☐"
_PRINTED_BOXES = frozenset("☐□❏❐❑❒◻▢○◯❍")
_FONT_NAME = "annotation"


def paint_annotations(page: dict[str, Any], form: dict[str, Any], painter: Interpreter) -> None:
    """Paint the annotations. `form` is the document's /AcroForm."""
    canvas, page_state = painter.canvas, painter.state
    printed, paints = len(canvas.runs), len(canvas.paints)
    pictures, curves = len(canvas.pictures), canvas.curves
    for annotation in map(as_dict, as_list(page.get("Annots"))):
        subtype = as_name(annotation.get("Subtype"))
        if subtype in _WITH_TEXT + _SHAPES and (box := as_box(annotation.get("Rect"))):
            is_hidden = bool(int(as_number(annotation.get("F"))) & _HIDDEN_FLAGS)
            painter.marks = Marks(is_off=is_hidden or painter.layers.is_off(annotation.get("OC")))
            painter.state = GraphicsState(page_state.ctm, page_state.clip)
            painter.state.group_alpha = as_number(annotation.get("CA"), 1)
            painter.state.is_group_blended = as_name(annotation.get("BM")) not in ("", "Normal")
            earlier = len(canvas.paints)
            _Annotation(annotation, box, form, painter).paint(subtype)
            if subtype in _SHAPES:
                canvas.blackouts += [
                    paint.box for paint in canvas.paints[earlier:] if paint.is_opaque
                ]
    # Their shapes hide text and set it off, but are no part of the page's tables or scans.
    del canvas.pictures[pictures:]
    canvas.curves = curves
    for paint in canvas.paints[paints:]:
        paint.kind = "shape"
    if added := canvas.runs[printed:]:
        _place_in_order(added, canvas.runs[:printed])


class _Annotation:
    def __init__(
        self, entries: dict[str, Any], box: Box, form: dict[str, Any], painter: Interpreter
    ) -> None:
        self._own, self._box, self._form, self._painter = entries, box, form, painter
        # With what a field inherits.
        self._entries, parent = entries, as_dict(entries.get("Parent"))
        for _ in range(_MAX_FIELD_DEPTH):
            if not parent:
                break
            self._entries, parent = parent | self._entries, as_dict(parent.get("Parent"))
        self._flags = int(as_number(self._entries.get("Ff")))

    def paint(self, subtype: str) -> None:
        runs = self._painter.canvas.runs
        count, kind = len(runs), as_name(self._entries.get("FT")) if subtype == "Widget" else ""
        if kind == "Btn" and not self._flags & _PUSH_BUTTON:
            if not self._painter.marks.is_off:
                self._write(_TICKED if self._is_ticked() else _EMPTY, alignment=1)
            return
        if subtype == "Highlight":
            self._fill_black_highlight()
            return
        has_appearance = self._paint_appearance()
        if kind == "Tx" and self._flags & _PASSWORD:
            del runs[count:]
        elif kind in ("Tx", "Ch") and (value := self._value()) is not None:
            if not self._shows(value, runs[count:]):
                del runs[count:]
                self._write(value, wraps=kind == "Ch" or bool(self._flags & _MULTILINE))
        elif subtype == "FreeText" and not has_appearance:
            self._write(as_text(self._own.get("Contents")) or "", wraps=True)
        elif (
            subtype == "Square"
            and not has_appearance
            and (colour := rgb(as_numbers(self._own.get("IC"))))
        ):
            self._fill(self._box, colour)

    def _shows(self, value: str, runs: list[TextRun]) -> bool:
        """Return whether an appearance has a field's value. It may be stale, or have scrolled."""
        shown = "".join(piece.text for run in runs for piece in run.pieces)
        if self._flags & _COMB or not all(contains(run.clip, run.box()) for run in runs):
            return False
        if value and shown and "F" in as_dict(self._entries.get("AA")):
            # A script has formatted the value, and may have rounded it.
            return set(value.partition(".")[0]) & set("123456789") <= set(shown)
        return "".join(shown.split()) == "".join(value.split())

    def _paint_appearance(self) -> bool:
        """Paint the normal appearance, fitted to the box, and return whether there is one."""
        appearance = resolve1(as_dict(self._own.get("AP")).get("N"))
        if isinstance(appearance, dict):
            appearance = resolve1(appearance.get(as_name(self._own.get("AS"))))
        if not isinstance(appearance, ContentStream):
            return False
        left, bottom, right, top = self._box
        bounds = as_box(appearance.get("BBox")) or (0, 0, right - left, top - bottom)
        x0, y0, x1, y1 = transform_bbox(as_matrix(appearance.get("Matrix")), bounds)
        across, up = (right - left) / (x1 - x0 or 1), (top - bottom) / (y1 - y0 or 1)
        state = self._painter.state
        ctm, fit = state.ctm, (across, 0, 0, up, left - across * x0, bottom - up * y0)
        state.ctm = mult_matrix(fit, ctm)
        self._painter.draw_form(appearance, as_dict(self._form.get("DR")))
        state.ctm = ctm
        return True

    def _fill_black_highlight(self) -> None:
        """Paint a highlight if it is black, since that alone leaves no text legible."""
        if rgb(as_numbers(self._own.get("C"))) == BLACK:
            self._painter.state.is_group_blended = False
            points = as_numbers(self._own.get("QuadPoints"))
            for start in range(0, len(points) - 7, 8):
                xs, ys = points[start : start + 8 : 2], points[start + 1 : start + 8 : 2]
                self._fill((min(xs), min(ys), max(xs), max(ys)), BLACK)

    def _fill(self, box: Box, colour: Colour) -> None:
        left, bottom, right, top = box
        self._painter.state.fill = Ink(colour)
        self._painter.run(b"%f %f %f %f re f" % (left, bottom, right - left, top - bottom), {})

    def _is_ticked(self) -> bool:
        state, value = as_name(self._own.get("AS")), as_name(self._entries.get("V"))
        value = value or as_text(self._entries.get("V")) or "Off"
        # Viewers go by the state. A program that fills a box may have set only its value.
        is_alone = "V" in self._own
        if state and (state != "Off" or not is_alone):
            return state != "Off"
        states = as_dict(as_dict(self._own.get("AP")).get("N"))
        return value != "Off" and (
            value in states if states else is_alone or not self._flags & _RADIO
        )

    def _value(self) -> str | None:
        """Return a field's value as it is shown, or None if it has none."""
        value = resolve1(self._entries.get("V"))
        if value is None:
            return None
        values = [value.buffer] if isinstance(value, ContentStream) else as_list(value)
        options = map(as_list, as_list(self._entries.get("Opt")))
        labels = {as_text(option[0]): as_text(option[-1]) for option in options if option}
        texts = (
            f"{item:g}" if isinstance(item, int | float) else as_text(item) or as_name(item)
            for item in values
        )
        return "\n".join(labels.get(text) or text for text in texts)

    def _write(self, text: str, *, wraps: bool = False, alignment: float | None = None) -> None:
        """Set text in the box as a viewer would, a line to a piece."""
        painter, entries = self._painter, self._form | self._entries
        turn = as_dict(self._own.get("MK")).get("R", self._own.get("Rotate"))
        radians = math.radians(as_number(turn) // 90 * 90)
        ctm, params = painter.state.ctm, painter.canvas.params
        along = apply_matrix_norm(ctm, (math.cos(radians), math.sin(radians)))
        (angle, x0, y0), (_, x1, y1) = (
            in_frame(*apply_matrix_pt(ctm, corner), *along, params)
            for corner in (self._box[:2], self._box[2:])
        )
        left, top, width, height = min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0)
        given = _FONT_SIZE.search(as_text(entries.get("DA")) or "")
        size = float(given[1]) if given and alignment is None else 0
        size = min((size or _AUTOMATIC_SIZE) * math.hypot(*along), height)
        room = max(width - 2 * _PADDING, width / 2)
        lines = [plain(line).strip() for line in text.strip().splitlines()]
        lines = list(_wrapped(lines, room / size)) if wraps else [" ".join(lines)]
        # Text that would scroll is made smaller, so that it stays in its box.
        size = min(size, height / (_LINE_SPACING * max(len(lines) - 1, 0) + 1))
        is_centred = len(lines) == 1 and (not wraps or height < 2 * _LINE_SPACING * size)
        middle = top + (height / 2 if is_centred else size / 2)
        share = min(as_number(entries.get("Q")) if alignment is None else alignment, 2) / 2
        for line in lines:
            length = min(_width(line) * size, room)
            start = left + (width - room) / 2 + share * (room - length)
            painter.order += 1
            piece = TextPiece(line, start, start + length, middle, size, _FONT_NAME)
            marks, clip = painter.marks, painter.state.clip.box
            run = TextRun(
                painter.order, marks, clip, None, "switched-off" if marks.is_off else None
            )
            run.angle, run.pieces = angle, [piece]
            painter.canvas.runs += [run] if line else []
            middle += _LINE_SPACING * size


def _width(text: str) -> float:
    """Return about how many ems wide a text is."""
    return sum(USUAL_WIDTHS.get(sign, 1000 if sign > "\u2000" else 550) for sign in text) / 1000


def _wrapped(lines: list[str], ems: float) -> Iterator[str]:
    for line in lines:
        words: list[str] = []
        width = 0.0
        for word in line.split():
            if words and width + _width(word) > ems:
                yield " ".join(words)
                words, width = [], 0
            words.append(word)
            width += _width(f"{word} ")
        yield " ".join(words)


def _place_in_order(added: list[TextRun], printed: list[TextRun]) -> None:
    """Give annotations' text the order of the text before it, and drop boxes printed under it."""
    placed = [
        ((run.angle, piece.middle, piece.left), piece) for run in printed for piece in run.pieces
    ]
    placed.sort(key=itemgetter(0))
    places, pieces = [place for place, _ in placed], [piece for _, piece in placed]
    for run in added:
        first = run.pieces[0]
        start, end = (
            bisect_left(places, (run.angle, first.middle + side * first.size))
            for side in (-_MAX_LINE_OFFSET, _MAX_LINE_OFFSET)
        )
        line = pieces[start:end]
        before = [piece for piece in line if piece.left < first.left]
        if before:
            order = max(before, key=lambda piece: piece.left).order
        elif line:
            order = min(line, key=lambda piece: piece.left).order
        else:
            order = pieces[max(start - 1, 0)].order if pieces else run.order
        for piece in run.pieces:
            piece.order = order
        if first.text in (_TICKED, _EMPTY):
            for piece in line:
                is_under = piece.left < first.right and first.left < piece.right
                if is_under and piece.text in _PRINTED_BOXES:
                    piece.text = " "
