"""Reading by OCR the parts of a page that its route names, so that no text comes twice."""

import hashlib
from collections.abc import Callable

from PIL import Image

from pdfgauge.external.page_checks import TooLargeError
from pdfgauge.extractor.fallback.placed_lines import ImagePlacement, PlacedLine
from pdfgauge.extractor.fallback.result import OcrResult
from pdfgauge.extractor.fallback.settings import OcrSettings
from pdfgauge.extractor.fallback.text_layer import TextLayer
from pdfgauge.extractor.ocr.engines import HOW_TO_INSTALL
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.ocr.page_reader import PageReader, Reading
from pdfgauge.extractor.page_content import PageContent, SourcePage, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.photographs import has_background
from pdfgauge.extractor.routing import Route
from pdfgauge.jobs import job_count
from pdfgauge.model.document import Box, ReviewItem
from pdfgauge.text.display import cause_of

_MAX_PICTURES_KEPT = 3

_PlacedReading = tuple[Reading | None, list[PlacedLine]]


class OcrFallback:
    """Reads the pages of one document, and keeps its engines and recent pictures between them."""

    def __init__(self, settings: OcrSettings, params: ExtractorParams) -> None:
        self._reader = PageReader(settings.language, settings.engine, job_count(settings.jobs))
        self._settings, self._params = settings, params
        self._recent: dict[tuple[bytes, Box], _PlacedReading] = {}

    def read(self, page: SourcePage, route: Route) -> OcrResult:
        """Return what OCR read. A failure is part of the result, so the text layer survives it."""
        (content, rasterize), result = page, OcrResult()
        self._reader.deadline.start(self._settings.page_timeout)
        try:
            for area in route.pictures:
                image = rasterize(area, False)
                result += self._picture(result.merged_with(content), area, image, route.is_scan)
            if route.reads_whole_page:
                image = rasterize(content.visible_box, True)
                result += self._whole_page(result.merged_with(content), image, route.unusable_fonts)
        except TooLargeError as error:
            result += OcrResult(unread=str(error))
        except TimeoutError as error:
            result += OcrResult(unread=f"that had {error}; see --page-timeout", has_failed=True)
        except Exception as error:
            result += OcrResult(unread=f"that failed ({cause_of(error)})", has_failed=True)
        return result

    def _picture(
        self, content: PageContent, area: Box, image: Image.Image, is_scan: bool
    ) -> OcrResult:
        """Read a picture by OCR, and return the lines that the page's text layer lacks."""
        is_on_paper = has_background(image.reduce(2), self._params)
        if not is_scan and not is_on_paper:
            return OcrResult()
        # A page that is one photograph is read too, as a picture, since it may show a document.
        is_scan &= is_on_paper
        layer = TextLayer(content, self._params)
        if content.has_invisible_text:
            reading, lines = self._recognize(image, area, lambda *line: not layer.covers(*line))
        else:
            reading, lines = self._recognize_once(image, area, needs_a_line=not is_on_paper)
        if not reading or layer.has_lines(lines, area):
            return OcrResult()
        lines = [line for line in lines if not layer.has_line(line)]
        if not is_scan or not any(line.read.crop.is_line for line in lines):
            # A picture among text is more often a photograph or a chart, so it needs more proof.
            sure = [line for line in lines if self._is_sure(line) and len(line.read.text) > 2]
            lines = lines if 3 * len(sure) > len(lines) else sure
        too_many = 1 if is_scan else self._params.min_illegible_lines
        is_all_lost = is_scan and reading.unread and not reading.lines
        is_unread = is_all_lost or _illegible_lines(reading) >= too_many
        crops = reading.unread if is_scan and lines else []
        boxes = [lines[0].placement.page_box(crop.box) for crop in crops]
        return OcrResult(
            lines,
            _rules(reading, lines),
            illegible=[ReviewItem("", box, 0, "illegible") for box in boxes],
            unread=self._why_unread(reading) if is_unread else "",
        )

    def _whole_page(
        self, content: PageContent, image: Image.Image, unusable: set[str]
    ) -> OcrResult:
        """Return the lines that the text layer lacks or has in a bad font."""
        if not self._reader.recognizers:
            return OcrResult(unread=self._why_unread(None))
        layer = TextLayer(content, self._params)
        reading, lines = self._recognize(image, content.visible_box)
        is_sound = layer.judge_fonts(lines)
        sound = frozenset(font for font in is_sound if is_sound[font])
        # The lines that OCR took from pictures have no font, and are not blamed.
        bad = unusable | (is_sound.keys() - sound - {""})
        taken, replaced = self._replacements(layer, lines, bad, set(is_sound))
        is_unread = bad and (not taken or (reading and _illegible_lines(reading)))
        unread = self._why_unread(reading) if is_unread else ""
        if not reading or not taken:
            return OcrResult(sound_fonts=sound, unread=unread)
        return OcrResult(taken, _rules(reading, taken), frozenset(replaced), sound, unread=unread)

    def _replacements(
        self, layer: TextLayer, lines: list[PlacedLine], bad_fonts: set[str], judged_fonts: set[str]
    ) -> tuple[list[PlacedLine], set[TextPiece]]:
        """Return the lines to take from OCR, and the text that gives way to them."""
        taken: list[PlacedLine] = []
        replaced: set[TextPiece] = set()
        kept: set[TextPiece] = set()
        for line in lines:
            if pieces := layer.under(line):
                # A heading's font may have too little text to be judged, so its line is compared.
                is_judged = any(piece.font in judged_fonts for piece in pieces)
                is_wrong = bool(bad_fonts) and not is_judged and layer.contradicts(line)
                is_taken = is_wrong or _share(pieces, bad_fonts) > self._params.bad_font_share
            else:
                is_new = not layer.touches(line) and self._is_sure(line)
                is_taken = is_new or self._settings.mode == "always"
            (replaced if is_taken else kept).update(pieces)
            if is_taken:
                taken.append(line)
        in_bad_fonts = {piece for piece in layer.pieces if piece.font in bad_fonts}
        return taken, replaced | (in_bad_fonts - kept)

    def _is_sure(self, line: PlacedLine) -> bool:
        return line.read.score >= self._params.min_new_line_score

    def _recognize_once(self, image: Image.Image, area: Box, needs_a_line: bool) -> _PlacedReading:
        """Recognize an image unless a recent page had it too, as it would a letterhead."""
        key = hashlib.sha256(image.tobytes()).digest(), area
        if key not in self._recent:
            if len(self._recent) >= _MAX_PICTURES_KEPT:
                del self._recent[next(iter(self._recent))]
            self._recent[key] = self._recognize(image, area, needs_a_line=needs_a_line)
        return self._recent[key]

    def _recognize(
        self,
        image: Image.Image,
        area: Box,
        is_wanted: Callable[[LineCrop, ImagePlacement], bool] = lambda *_: True,
        needs_a_line: bool = False,
    ) -> _PlacedReading:
        reading = self._reader.read(
            image,
            lambda prepared, crop: is_wanted(crop, ImagePlacement(area, prepared, image.width)),
            needs_a_line=needs_a_line,
        )
        if not reading:
            return None, []
        placement = ImagePlacement(area, reading.preprocessed, image.width)
        return reading, [PlacedLine(line, placement) for line in reading.lines]

    def _why_unread(self, reading: Reading | None) -> str:
        if not self._reader.recognizers:
            return f"no OCR engine is installed; {HOW_TO_INSTALL}"
        if reading and reading.lacking_script:
            return f"no engine in use has the {reading.lacking_script} script"
        if reading and reading.lines:
            return "some lines are illegible, or in a script that no installed engine has"
        return "it is illegible, or in a script that no installed engine has"


def _rules(reading: Reading, lines: list[PlacedLine]) -> list[Box]:
    return [lines[0].placement.deskewed_box(rule) for rule in reading.rules] if lines else []


def _illegible_lines(reading: Reading) -> int:
    return sum(crop.is_line for crop in reading.unread)


def _share(pieces: list[TextPiece], fonts: set[str]) -> float:
    """Return the share of the pieces' characters that are in these fonts."""
    total = sum(len(piece.text) for piece in pieces)
    return sum(len(piece.text) for piece in pieces if piece.font in fonts) / (total or 1)
