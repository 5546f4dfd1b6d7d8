"""Telling what a reader sees of all that a page paints. What is in doubt counts as seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from pdfgauge.external.page_checks import SCAN_COVERAGE
from pdfgauge.extractor.geometry import area_of, clipped, contains, shared_area, turned
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.sources import paths
from pdfgauge.extractor.sources.canvas import Canvas, Paint, PaintKind
from pdfgauge.extractor.sources.inks import WHITE, Colour
from pdfgauge.extractor.sources.paint_index import OverpaintedError, PaintIndex
from pdfgauge.extractor.sources.text_runs import BODY, TextRun
from pdfgauge.model.document import Box, HiddenCause
from pdfgauge.text.characters import REPLACEMENT

# In ems, up and down from a glyph's middle, to the ends of most letters.
_INK = 0.38
# The share of a glyph's width, at each side, that is not enough to read it by.
_SIDE = 0.4
# Text so many times as large as other text may be its background.
_BACKGROUND_SIZE = 1.5


@dataclass(slots=True, eq=False)
class Verdict:
    """A run's pieces that are seen, and its glyphs that are not."""

    run: TextRun
    seen: list[TextPiece]
    hidden: list[tuple[HiddenCause, TextPiece]]

    def hides_text(self) -> bool:
        return any(glyph.text.strip() for _, glyph in self.hidden)


def what_is_seen(canvas: Canvas, page: Box) -> tuple[list[Verdict], list[Box], list[Box]]:
    """Return a verdict on each run, and the rules and the fills that show."""
    try:
        return _Visibility(canvas, page, canvas.paints).judge()
    except OverpaintedError:
        # All its paint then counts as one picture behind the text.
        return _Visibility(
            replace(canvas, drawings=[]), page, [Paint(0, "picture", page, None)]
        ).judge()


class _Visibility:
    def __init__(self, canvas: Canvas, page: Box, paints: list[Paint]) -> None:
        self._canvas, self._page, self._params, self._paints = canvas, page, canvas.params, paints
        self._areas = PaintIndex((paint for paint in paints if paint.kind != "rule"), page)
        self._pictures = [paint for paint in paints if paint.kind == "picture"]
        # OCR may put its text under the scan, in any colour. That is all text before this order.
        self._scan_order, area = 0, 0.0
        for picture in reversed(self._pictures):
            area += area_of(picture.box)
            if area > SCAN_COVERAGE * area_of(page):
                self._scan_order = picture.order
                break

    def judge(self) -> tuple[list[Verdict], list[Box], list[Box]]:
        return self._verdicts(), self._shapes("rule"), self._shapes("fill")

    def _verdicts(self) -> list[Verdict]:
        verdicts = [self._verdict(run) for run in self._canvas.runs]
        if self._pictures and not self._scan_order and not any(one.seen for one in verdicts):
            self._scan_order = self._pictures[-1].order  # A scan that is small for its page.
            verdicts = [self._verdict(run) for run in self._canvas.runs]
        return verdicts

    def _shapes(self, kind: PaintKind) -> list[Box]:
        """Return the rules, or the fills, that stand out from what is round them."""
        shortest = self._params.min_rule_length
        largest = self._params.max_fill_share * area_of(self._page)
        return [
            box
            for paint in self._canvas.paints
            if paint.kind == kind
            if max(across := (box := paint.box)[2] - box[0], down := box[3] - box[1]) >= shortest
            if across * down < largest and self._stands_out(paint)
        ]

    def _stands_out(self, shape: Paint) -> bool:
        left, top, right, bottom = box = shape.box
        if shape.kind == "rule":
            box = left - 1, top - 1, right + 1, bottom + 1
        for paint in self._areas.touching(box):
            is_over_all = paint.is_opaque and not paint.outline and contains(paint.box, box)
            if paint.order > shape.order:
                # Some producers paint each cell again, in the colour that it has.
                if is_over_all and not self._are_alike(paint.colour, shape.colour):
                    return False
            elif paint.order < shape.order and shared_area(paint.box, box):
                if not self._are_alike(paint.colour, shape.colour):
                    return True
                if is_over_all:
                    return False
        return not self._are_alike(shape.colour, WHITE)

    def _verdict(self, run: TextRun) -> Verdict:
        body = run.box()
        paints = self._areas.touching(body)
        if not run.cause and contains(run.clip, body) and self._is_clear(run, body, paints):
            return Verdict(run, run.pieces, [])
        cause = None if run.cause == "invisible" and run in self._transcript else run.cause
        glyphs = run.glyphs()
        causes = [cause or self._cause(run, glyph, paints) for glyph in glyphs]
        judged = list(zip(causes, glyphs, strict=True))
        seen = [glyph for cause, glyph in judged if not cause]
        verdict = Verdict(run, seen, [(cause, glyph) for cause, glyph in judged if cause])
        # A space has no colour.
        is_whole = not verdict.hides_text() and (seen or "same-colour" in causes)
        return Verdict(run, run.pieces, []) if is_whole else verdict

    def _is_clear(self, run: TextRun, body: Box, paints: list[Paint]) -> bool:
        """Return whether nothing covers a run, and all that is behind it has another colour."""
        for paint in paints:
            if paint.order > run.order:
                if paint.is_opaque:
                    return False
            elif self._are_alike(paint.colour, run.colour):
                return False
            elif contains(paint.box, body):
                return True
        return not self._are_alike(run.colour, WHITE)

    def _cause(self, run: TextRun, glyph: TextPiece, paints: list[Paint]) -> HiddenCause | None:
        """Return why a glyph is hidden, unless any corner of its core shows."""
        side = _SIDE * (glyph.right - glyph.left)
        start, end, middle = glyph.left + side, glyph.right - side, glyph.middle
        ink, body = _INK * glyph.size, BODY * glyph.size
        inked = turned((start, middle - ink, end, middle + ink), run.angle)
        if not _meet(inked, run.clip):
            return "clipped" if _meet(inked, self._page) else "off-page"
        core = turned((start, middle - body, end, middle + body), run.angle)
        left, top, right, bottom = clipped(core, run.clip) if _meet(core, run.clip) else core
        cause = None
        for x, y in (left, top), (right, bottom), (left, bottom), (right, top):
            if not (cause := self._cause_at(run, x, y, paints)):
                break
        return cause

    def _cause_at(
        self, run: TextRun, x: float, y: float, paints: list[Paint]
    ) -> HiddenCause | None:
        point, background = (x, y, x, y), 0
        paints = [paint for paint in paints if contains(paint.box, point)]
        if run.cause:
            # Invisible text stands for the scan, so what hides the scan hides it too.
            over = list(takewhile(lambda paint: paint.kind != "picture", paints))
            is_covered = len(over) < len(paints) and any(paint.covers(x, y) for paint in over)
            return "covered" if is_covered else None
        for paint in paints:
            if paint.kind == "picture" and run.order < self._scan_order:
                return None
            if paint.order > run.order:
                if paint.covers(x, y):
                    return "covered"
            elif not self._are_alike(paint.colour, run.colour):
                return None
            elif paint.covers(x, y):
                background = paint.order
                break
        if not background and not self._are_alike(run.colour, WHITE):
            return None
        for detail in self._details.touching(point):
            is_between = background < detail.order < run.order
            if is_between and not self._are_alike(detail.colour, run.colour):
                return None
        for other in self._lettering.touching(point):
            is_between = background < other.order < run.order
            if is_between and not self._are_alike(other.colour, run.colour):
                height = other.box[3] - other.box[1]
                if other.kind == "fill" or height > _BACKGROUND_SIZE * run.pieces[0].size:
                    return None
        return "same-colour"

    def _are_alike(self, one: Colour, other: Colour) -> bool:
        if one is None or other is None:
            return False
        most = self._params.max_colour_difference
        return (
            -most < one[0] - other[0] < most
            and -most < one[1] - other[1] < most
            and -most < one[2] - other[2] < most
        )

    @cached_property
    def _details(self) -> PaintIndex:
        """Return the drawings and the rules. A gradient may be made of thin strips."""
        rules = [paint for paint in self._paints if paint.kind == "rule"]
        return PaintIndex([*rules, *self._drawings()], self._page)

    def _drawings(self) -> Iterator[Paint]:
        for order, colour, path, ctm, margin in self._canvas.drawings:
            if box := paths.path_box(path, ctm):
                wider = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
                yield Paint(order, "shape", wider, colour)

    @cached_property
    def _lettering(self) -> PaintIndex:
        """Return the text as paint. A lone glyph is a fill, since it may be a disc or a block."""
        return PaintIndex(
            (
                Paint(
                    run.order,
                    "fill" if len(set(_text(run).strip())) == 1 else "shape",
                    run.box(0.5),
                    run.colour,
                )
                for run in self._canvas.runs
                if not run.cause
            ),
            self._page,
        )

    @cached_property
    def _transcript(self) -> set[TextRun]:
        """Return the invisible text that stands for a scan, or for letters with no text."""
        runs = self._canvas.runs
        invisible = [run for run in runs if run.cause == "invisible"]
        pictured = {run for run in runs if self._is_on_picture(run)}
        readable = [run for run in pictured if not run.cause and REPLACEMENT not in _text(run)]
        found = pictured.intersection(invisible)
        # A picture with more visible text on it is a background.
        if _length(found) < _length(set(readable)):
            found = set()
        if others := [run for run in invisible if run not in found]:
            unmapped = [
                Paint(run.order, "shape", run.box(), None)
                for run in runs
                if not run.cause and REPLACEMENT in _text(run)
            ]
            shapes = [paint for paint in self._paints if paint.kind == "shape"]
            letters = PaintIndex([*self._drawings(), *shapes, *unmapped], self._page)
            found |= {run for run in others if self._is_on_letters(run, letters)}
        # If most of it has its ink, the rest is only placed badly.
        return set(invisible) if 2 * _length(found) > _length(set(invisible)) else found

    def _is_on_picture(self, run: TextRun) -> bool:
        paints = self._areas.touching(run.box())
        return any(paint.kind == "picture" for paint in paints)

    def _is_on_letters(self, run: TextRun, letters: PaintIndex) -> bool:
        """Return whether a run meets a shape of about its size, or a path of many outlines."""
        return any(
            min(box[2] - box[0], box[3] - box[1]) < 2 * run.pieces[0].size
            or paint.order in self._compound_paths
            for paint in letters.touching(run.box())
            if (box := paint.box)
        )

    @cached_property
    def _compound_paths(self) -> set[int]:
        return {order for order, _, path, _, _ in self._canvas.drawings if path.count(b"m") > 2}


def _text(run: TextRun) -> str:
    return "".join([piece.text for piece in run.pieces])


def _length(runs: set[TextRun]) -> int:
    return sum(len(_text(run)) for run in runs)


def _meet(one: Box, other: Box) -> bool:
    left, top, right, bottom = clipped(one, other)
    return left <= right and top <= bottom
