"""Running the operators of a page's content streams (ISO 32000-2, clauses 8 and 9)."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from playa.pdftypes import ContentStream
from playa.utils import mult_matrix

from pdfgauge.extractor.sources import content_syntax, paths
from pdfgauge.extractor.sources.canvas import Canvas
from pdfgauge.extractor.sources.content_syntax import OperandError, numbers, text_parts
from pdfgauge.extractor.sources.font_decoder import FontDecoder
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import Ink
from pdfgauge.extractor.sources.marked_content import Marks
from pdfgauge.extractor.sources.optional_content import Layers
from pdfgauge.extractor.sources.pdf_values import as_box, as_matrix, as_number, unpacked
from pdfgauge.extractor.sources.resource_operators import RESOURCE_OPERATORS
from pdfgauge.extractor.sources.resources import Resources
from pdfgauge.extractor.sources.state_operators import STATE_OPERATORS, next_line
from pdfgauge.extractor.sources.text_showing import show_text
from pdfgauge.extractor.sources.tiles import tile_state
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_name

_MAX_FORM_DEPTH = 24
_MAX_OBJECTS = 2_000_000


class Interpreter:
    """Paints one page on a canvas."""

    def __init__(
        self,
        canvas: Canvas,
        state: GraphicsState,
        layers: Layers,
        font: Callable[[Any], FontDecoder],
    ) -> None:
        self.canvas, self.state, self.layers = canvas, state, layers
        # How many things have been painted.
        self.order = 0
        self.marks = Marks()
        self.resources = Resources(font)
        self._saved: list[GraphicsState] = []
        self._outer_marks: list[Marks] = []
        self._forms: list[ContentStream] = []
        # Patterns are placed from the matrix that the content started with.
        self._first_ctm = state.ctm
        self._path: list[bytes] = []
        self._clips_path = False

    def run(self, data: bytes, resources: dict[str, Any]) -> None:
        """Run a stream. Whatever it does to the state ends with it."""
        outer = self.state, self._saved, self.marks, self._outer_marks
        scope = self.resources, self._first_ctm
        self.state, self._saved, self._outer_marks = self.state.copy(), [], []
        self.resources, self._first_ctm = self.resources.inner(resources), self.state.ctm
        try:
            self._operate(data)
        finally:
            self.state, self._saved, self.marks, self._outer_marks = outer
            self.resources, self._first_ctm = scope

    def draw_form(self, form: ContentStream, resources: dict[str, Any] | None = None) -> None:
        """Run a form, a pattern's cell or an annotation's appearance."""
        self.order += 1
        if any(form.objid == outer.objid for outer in self._forms):
            return
        if len(self._forms) >= _MAX_FORM_DEPTH:
            raise ValueError("its forms are nested too deeply")
        outer_state, outer_marks = self.state, self.marks
        state = self.state = outer_state.copy()
        state.ctm = mult_matrix(as_matrix(form.get("Matrix")), state.ctm)
        if box := as_box(form.get("BBox")):
            self._clip_to(paths.corners(box, state.ctm))
        if "Group" in form:
            state.group_alpha *= state.fill.alpha
            state.is_group_blended |= state.is_blended
            state.clip = replace(state.clip, is_exact=state.clip.is_exact and not state.is_masked)
            state.fill, state.stroke = replace(state.fill, alpha=1), replace(state.stroke, alpha=1)
        if self.layers.is_off(form.get("OC")):
            self.marks = replace(self.marks, is_off=True)
        self._forms.append(form)
        try:
            data, is_whole = unpacked(form)
            self.run(data, (resources or self.resources.entries) | as_dict(form.get("Resources")))
        finally:
            self._forms.pop()
            self.state, self.marks = outer_state, outer_marks
        if not is_whole:
            raise ValueError("its content cannot be unpacked")

    def _operate(self, data: bytes) -> None:
        for operands, path, operator in content_syntax.operations(data):
            if path:
                self._path.append(operands + path)
                operands = b""
            try:
                if operator in STATE_OPERATORS:
                    STATE_OPERATORS[operator](self.state, operands)
                elif operator in _OPERATORS:
                    _OPERATORS[operator](self, operands)
                    if self.order > _MAX_OBJECTS:
                        raise ValueError(f"it draws more than {_MAX_OBJECTS:,} objects")
                elif operator in RESOURCE_OPERATORS:
                    RESOURCE_OPERATORS[operator](self.state, operands, self.resources)
            except OperandError:
                continue

    def _break_off(self, _: bytes) -> None:
        raise ValueError("a string in its content does not end")

    # The graphics state.

    def _save(self, _: bytes) -> None:
        self._saved.append(self.state.copy())

    def _restore(self, _: bytes) -> None:
        if self._saved:
            self.state = self._saved.pop()

    # Paths, images and forms.

    def _clip(self, _: bytes) -> None:
        self._clips_path = True

    def _paint(self, fills: bool, strokes: bool, is_even_odd: bool, closes: bool) -> None:
        path, state, clips = b" ".join(self._path), self.state, self._clips_path
        self._path, self._clips_path = [], False
        self.order += 1
        if fills and self._leaves_ink(state.fill):
            self.canvas.fill(self.order, path, state, is_even_odd=is_even_odd)
            if state.fill.pattern is not None:
                self._draw_tile(state.fill.pattern, path)
        if strokes and self._leaves_ink(state.stroke):
            self.canvas.stroke(self.order, path + b" h" if closes else path, state)
        if not clips:
            return
        if not paths.has_curves(path) and len(found := paths.outlines_of(path, state.ctm)) == 1:
            self._clip_to(found[0])
        elif box := paths.path_box(path, state.ctm):
            state.clip = state.clip.narrowed(box, is_exact=False)

    def _clip_to(self, outline: paths.Outline) -> None:
        box = paths.box_of(outline)
        self.state.clip = self.state.clip.narrowed(box, is_exact=paths.is_rectangle(outline, box))

    def _leaves_ink(self, ink: Ink) -> bool:
        """Return whether painting shows. If so, it shows the glyphs that it is clipped to."""
        if self.marks.is_off or not (ink.alpha and self.state.group_alpha):
            return False
        while runs := self.state.clip.runs:
            run = runs.pop()
            run.colour, run.cause = None, None if run.cause == "invisible" else run.cause
        return True

    def _draw_tile(self, pattern: Any, path: bytes) -> None:
        outer = self.state
        if not isinstance(pattern, ContentStream):
            return
        if not (state := tile_state(pattern, path, outer, self._first_ctm)):
            return
        self.state = state
        try:
            self.draw_form(pattern)
        finally:
            self.state = outer

    def _shade(self, _: bytes) -> None:
        self.order += 1
        if self._leaves_ink(self.state.fill):
            self.canvas.shade(self.order, self.state)

    def _draw_object(self, operands: bytes) -> None:
        drawn = self.resources.find("XObject", operands)
        if isinstance(drawn, ContentStream):
            if (subtype := as_name(drawn.get("Subtype"))) == "Form":
                self.draw_form(drawn)
            elif subtype == "Image" and not self.layers.is_off(drawn.get("OC")):
                self._draw_image(drawn)

    def _draw_inline_image(self, operands: bytes) -> None:
        self._draw_image(content_syntax.inline_image(operands))

    def _draw_image(self, image: Mapping[str, Any]) -> None:
        self.order += 1
        if self._leaves_ink(self.state.fill):
            across, down = (int(as_number(image.get(key), 1)) for key in ("Width", "Height"))
            masks = (image.get(key) for key in ("SMask", "Mask", "ImageMask", "IM", "SMaskInData"))
            self.canvas.picture(self.order, across, down, self.state, is_solid=not any(masks))

    # Marked content.

    def _begin_mark(self, _: bytes) -> None:
        self._outer_marks.append(self.marks)

    def _begin_mark_with_properties(self, operands: bytes) -> None:
        self._outer_marks.append(self.marks)
        is_apart = bool(self._forms) and any("StructParents" in form for form in self._forms)
        self.marks = self.marks.inner(
            operands, self.resources, self.layers, is_numbered_apart=is_apart
        )

    def _end_mark(self, _: bytes) -> None:
        if self._outer_marks:
            self.marks = self._outer_marks.pop()

    # Text.

    def _show_on_next_line(self, operands: bytes) -> None:
        next_line(self.state, b"")
        self._show(operands)

    def _show_with_spacing(self, operands: bytes) -> None:
        *spacings, (string, _, _) = text_parts(operands) or [(b"", b"", b"")]
        both = numbers(b" ".join(number for _, _, number in spacings), 2)
        self.state.word_spacing, self.state.character_spacing = both
        self._show_on_next_line(string)

    def _show(self, operands: bytes) -> None:
        self.order += 1
        font = self.state.font or self.resources.load_font(None)
        show_text(self.canvas, self.order, operands, font, self.state, self.marks)


_Operator = Callable[[Interpreter, bytes], None]


def _painting_operator(name: bytes) -> _Operator:
    fills, strokes = name[0] in b"fFbB", name[0] in b"sSbB"
    is_even_odd, closes = name.endswith(b"*"), name[0] in b"sb"
    return lambda self, _: self._paint(fills, strokes, is_even_odd, closes)


# The others, such as those for dashes and line caps, change neither the text nor what hides it.
_OPERATORS: dict[bytes, _Operator] = {
    b"q": Interpreter._save,
    b"Q": Interpreter._restore,
    **{name: _painting_operator(name) for name in b"S s f F f* B B* b b* n".split()},
    b"W": Interpreter._clip,
    b"W*": Interpreter._clip,
    b"sh": Interpreter._shade,
    b"Do": Interpreter._draw_object,
    b"ID": Interpreter._draw_inline_image,
    b"(": Interpreter._break_off,
    b"BMC": Interpreter._begin_mark,
    b"BDC": Interpreter._begin_mark_with_properties,
    b"EMC": Interpreter._end_mark,
    b"Tj": Interpreter._show,
    b"TJ": Interpreter._show,
    b"'": Interpreter._show_on_next_line,
    b'"': Interpreter._show_with_spacing,
}
