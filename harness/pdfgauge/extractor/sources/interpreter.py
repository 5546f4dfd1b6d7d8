"""Running the operators of a page's content streams (ISO 32000-2, clauses 8 and 9)."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from playa.pdftypes import ContentStream, resolve1
from playa.utils import mult_matrix

from pdfgauge.extractor.page_content import PAGINATION, Style
from pdfgauge.extractor.sources import content_syntax, paths
from pdfgauge.extractor.sources.canvas import Canvas
from pdfgauge.extractor.sources.content_syntax import OperandError, last_name, numbers, text_parts
from pdfgauge.extractor.sources.font_decoder import LoadedFont
from pdfgauge.extractor.sources.graphics_state import Clip, GraphicsState
from pdfgauge.extractor.sources.inks import BLACK, COMPONENTS, Ink, components_of, rgb
from pdfgauge.extractor.sources.optional_content import Layers
from pdfgauge.extractor.sources.pdf_values import (
    as_box,
    as_matrix,
    as_number,
    is_missing,
    unpacked,
)
from pdfgauge.extractor.sources.state_operators import STATE_OPERATORS, next_line
from pdfgauge.extractor.sources.text_placement import set_text
from pdfgauge.extractor.sources.text_runs import ActualText, Marks, TextRun
from pdfgauge.extractor.sources.tiles import tile_state
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name, as_text
from pdfgauge.model.document import HiddenCause

_MAX_FORM_DEPTH = 24
_MAX_OBJECTS = 2_000_000
_FILLING_MODES, _STROKING_MODES, _CLIPPING_MODES = (0, 2, 4, 6), (1, 2, 5, 6), (4, 5, 6, 7)
_ONLY_MCID = re.compile(rb"\s*/\w+\s*<<\s*/MCID\s+(\d{1,9})\s*>>\s*")


class Interpreter:
    """Paints one page on a canvas."""

    def __init__(
        self,
        canvas: Canvas,
        state: GraphicsState,
        layers: Layers,
        font: Callable[[Any], LoadedFont],
    ) -> None:
        self.canvas, self.state, self.layers, self._load_font = canvas, state, layers, font
        # How many things have been painted.
        self.order = 0
        self.marks = Marks()
        # A font or a drawn object is missing from the file.
        self.lacks_objects = False
        self._saved: list[GraphicsState] = []
        self._outer_marks: list[Marks] = []
        self._resources: dict[str, Any] = {}
        # The font and size that the operands of Tf stand for in these resources.
        self._fonts: dict[bytes, tuple[LoadedFont, float]] = {}
        self._forms: list[ContentStream] = []
        # Patterns are placed from the matrix that the content started with.
        self._first_ctm = state.ctm
        self._path: list[bytes] = []
        self._clips_path = False

    def run(self, data: bytes, resources: dict[str, Any]) -> None:
        """Run a stream. Whatever it does to the state ends with it."""
        outer = self.state, self._saved, self.marks, self._outer_marks
        scope = self._resources, self._fonts, self._first_ctm
        self.state, self._saved, self._outer_marks = self.state.copy(), [], []
        self._resources, self._fonts, self._first_ctm = resources, {}, self.state.ctm
        try:
            position: int | None = 0
            while position is not None:
                position = self._run_to_image(data, position)
        finally:
            self.state, self._saved, self.marks, self._outer_marks = outer
            self._resources, self._fonts, self._first_ctm = scope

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
            state.clip = state.clip._replace(is_exact=state.clip.is_exact and not state.is_masked)
            state.fill, state.stroke = state.fill._replace(alpha=1), state.stroke._replace(alpha=1)
        if self.layers.is_off(form.get("OC")):
            self.marks = self.marks._replace(is_off=True)
        self._forms.append(form)
        try:
            data, is_whole = unpacked(form)
            self.run(data, (resources or self._resources) | as_dict(form.get("Resources")))
        finally:
            self._forms.pop()
            self.state, self.marks = outer_state, outer_marks
        if not is_whole:
            raise ValueError("its content cannot be unpacked")

    def _run_to_image(self, data: bytes, start: int) -> int | None:
        """Run to the end, or else through the first inline image and return where that ends."""
        for match in content_syntax.operations(data, start):
            operands, path, operator = match.groups()
            if path:
                self._path.append(match[0])
                continue
            try:
                if change := STATE_OPERATORS.get(operator):
                    change(self.state, operands)
                    continue
                if method := _OPERATORS.get(operator):
                    method(self, operands)
            except OperandError:
                continue
            if operator == b"ID":
                image, end = content_syntax.inline_image(operands, data, match.end() + 1)
                self._draw_image(image)
                return end
            if operator == b"(":
                raise ValueError("a string in its content does not end")
            if self.order > _MAX_OBJECTS:
                raise ValueError(f"it draws more than {_MAX_OBJECTS:,} objects")
        return None

    def _resource(self, kind: str, name: str) -> Any:
        resource = as_dict(self._resources.get(kind)).get(name)
        self.lacks_objects |= kind in ("Font", "XObject") and is_missing(resource)
        return resource

    # The graphics state.

    def _save(self, _: bytes) -> None:
        self._saved.append(self.state.copy())

    def _restore(self, _: bytes) -> None:
        if self._saved:
            self.state = self._saved.pop()

    def _set_parameters(self, operands: bytes) -> None:
        state, given = self.state, as_dict(self._resource("ExtGState", last_name(operands)))
        if "ca" in given and (alpha := as_number(given["ca"], 1)) != state.fill.alpha:
            state.fill = state.fill._replace(alpha=alpha)
        if "CA" in given and (alpha := as_number(given["CA"], 1)) != state.stroke.alpha:
            state.stroke = state.stroke._replace(alpha=alpha)
        if "LW" in given:
            state.line_width = as_number(given["LW"], 1)
        if "BM" in given and (modes := as_list(given["BM"])):
            state.is_blended = as_name(modes[0]) not in ("Normal", "Compatible")
        if "SMask" in given:
            state.is_masked = bool(as_dict(given["SMask"]))
        if "op" in given or "OP" in given:
            state.overprints = resolve1(given.get("op", given.get("OP"))) is True
        if "Font" in given and len(font := as_list(given["Font"])) == 2:
            state.font, state.font_size = self._load_font(font[0]), as_number(font[1], 1)

    def _in_space(self, ink: Ink, operands: bytes) -> Ink:
        name = last_name(operands)
        count = COMPONENTS.get(name) or components_of(self._resource("ColorSpace", name))
        return Ink(BLACK if count else None, ink.alpha, count)

    def _in_colour(self, ink: Ink, operands: bytes) -> Ink:
        if b"/" in operands:
            return Ink(None, ink.alpha, 0, self._resource("Pattern", last_name(operands)) or {})
        values = numbers(operands)
        return Ink(rgb(values) if len(values) == ink.components else None, *ink[1:3])

    # Paths, images and forms.

    def _clip(self, _: bytes) -> None:
        self._clips_path = True

    def _paint(self, *, fills: bool, strokes: bool, is_even_odd: bool, closes: bool) -> None:
        path, state, clips = b" ".join(self._path), self.state, self._clips_path
        self._path, self._clips_path = [], False
        self.order += 1
        if fills and self._leaves_ink(state.fill):
            self.canvas.fill(self.order, path, state, is_even_odd=is_even_odd)
            if state.fill.pattern is not None:
                self._draw_tile(resolve1(state.fill.pattern), path)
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
        drawn = resolve1(self._resource("XObject", last_name(operands)))
        if isinstance(drawn, ContentStream):
            if (subtype := as_name(drawn.get("Subtype"))) == "Form":
                self.draw_form(drawn)
            elif subtype == "Image" and not self.layers.is_off(drawn.get("OC")):
                self._draw_image(drawn)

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
        mcid, actual_text, is_off = outer = self.marks
        self._outer_marks.append(outer)
        if match := _ONLY_MCID.fullmatch(operands):
            properties: dict[str, Any] = {"MCID": int(match[1])}
        else:
            tag, given = [None, None, *content_syntax.objects(operands)][-2:]
            given = self._resource("Properties", name) if (name := as_name(given)) else given
            is_off = is_off or (as_name(tag) == "OC" and self.layers.is_off(given))
            properties = as_dict(given)
        # A form with tags of its own numbers them apart from the page's.
        if isinstance(own := properties.get("MCID"), int) and not any(
            "StructParents" in form for form in self._forms
        ):
            mcid = own
        if as_name(properties.get("Type")) == "Pagination":
            mcid = mcid if as_name(properties.get("Subtype")) == "Watermark" else PAGINATION
        if not actual_text and (text := as_text(properties.get("ActualText"))) is not None:
            actual_text = ActualText(text)
        self.marks = Marks(mcid, actual_text, is_off)

    def _end_mark(self, _: bytes) -> None:
        if self._outer_marks:
            self.marks = self._outer_marks.pop()

    # Text.

    def _set_font(self, operands: bytes) -> None:
        if operands not in self._fonts:
            font = self._load_font(self._resource("Font", last_name(operands)))
            self._fonts[operands] = font, numbers(operands, 1)[0]
        self.state.font, self.state.font_size = self._fonts[operands]

    def _show_on_next_line(self, operands: bytes) -> None:
        next_line(self.state, b"")
        self._show(operands)

    def _show_with_spacing(self, operands: bytes) -> None:
        *spacings, (string, _) = text_parts(operands) or [(b"", b"")]
        both = numbers(b" ".join(number for _, number in spacings), 2)
        self.state.word_spacing, self.state.character_spacing = both
        self._show_on_next_line(string)

    def _show(self, operands: bytes) -> None:
        state, canvas, mode = self.state, self.canvas, self.state.render_mode
        font = self._load_font(None) if state.font is None else state.font
        inks = [state.fill] if mode in _FILLING_MODES and state.fill.alpha else []
        if mode in _STROKING_MODES and state.stroke.alpha:
            inks.append(state.stroke)
        cause: HiddenCause | None = None if inks and state.group_alpha else "invisible"
        colour = state.colour(inks[0]) if inks and inks[0].colour == inks[-1].colour else None
        self.order += 1
        marks = self.marks
        run = TextRun(
            self.order, marks, state.clip.box, colour, "switched-off" if marks.is_off else cause
        )
        set_text(run, operands, font, state, canvas.params)
        if run.pieces:
            if len(inks) == 2 and colour is not None:
                # Filling and stroking in one colour makes a bold where the font has none.
                for piece in run.pieces:
                    piece.style |= Style.BOLD
            canvas.runs.append(run)
            canvas.has_vertical_writing |= font.decoder.is_vertical
            if mode in _CLIPPING_MODES:
                clipping = state.clip.runs or []
                clipping.append(run)
                state.clip = Clip(state.clip.box, False, clipping)


_Operator = Callable[[Interpreter, bytes], None]


def _ink_operator(name: str, changed: Callable[[Interpreter, Ink, bytes], Ink]) -> _Operator:
    def set_ink(self: Interpreter, operands: bytes) -> None:
        setattr(self.state, name, changed(self, getattr(self.state, name), operands))

    return set_ink


def _painting_operator(name: bytes) -> _Operator:
    fills, strokes = name[0] in b"fFbB", name[0] in b"sSbB"
    is_even_odd, closes = name.endswith(b"*"), name[0] in b"sb"
    return lambda self, _: self._paint(
        fills=fills, strokes=strokes, is_even_odd=is_even_odd, closes=closes
    )


# Each has a twin in capitals for strokes.
_INK_OPERATORS: dict[bytes, Callable[[Interpreter, Ink, bytes], Ink]] = {
    b"cs": Interpreter._in_space,
    b"sc": Interpreter._in_colour,
    b"scn": Interpreter._in_colour,
}
# The others, such as those for dashes and line caps, change neither the text nor what hides it.
_OPERATORS: dict[bytes, _Operator] = {
    b"q": Interpreter._save,
    b"Q": Interpreter._restore,
    b"gs": Interpreter._set_parameters,
    **{name: _ink_operator("fill", change) for name, change in _INK_OPERATORS.items()},
    **{name.upper(): _ink_operator("stroke", change) for name, change in _INK_OPERATORS.items()},
    **{name: _painting_operator(name) for name in b"S s f F f* B B* b b* n".split()},
    b"W": Interpreter._clip,
    b"W*": Interpreter._clip,
    b"sh": Interpreter._shade,
    b"Do": Interpreter._draw_object,
    b"BMC": Interpreter._begin_mark,
    b"BDC": Interpreter._begin_mark_with_properties,
    b"EMC": Interpreter._end_mark,
    b"Tf": Interpreter._set_font,
    b"Tj": Interpreter._show,
    b"TJ": Interpreter._show,
    b"'": Interpreter._show_on_next_line,
    b'"': Interpreter._show_with_spacing,
}
