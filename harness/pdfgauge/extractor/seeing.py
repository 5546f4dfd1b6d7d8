"""Reading a page by OCR along its route, so that no text comes twice."""

import hashlib
from collections import defaultdict
from collections.abc import Callable

from PIL import Image

from pdfgauge.external.page_checks import TooLargeError
from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import Glyph
from pdfgauge.extractor.layer import Layer
from pdfgauge.extractor.layout import lay_out
from pdfgauge.extractor.ocr.engines import HOW_TO_INSTALL
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.ocr.page_reader import PageReader, Reading
from pdfgauge.extractor.pictures import has_ground
from pdfgauge.extractor.recognized import Placement, Recognized, draw, with_evidence
from pdfgauge.extractor.review import doubts
from pdfgauge.extractor.routing import OcrSettings, Paint, Route
from pdfgauge.model.document import Box, Doubt, Page
from pdfgauge.text.display import cause_of

# A picture among text is more often a photograph or a chart than a scan, so it needs more proof.
_SURE_IN_A_PICTURE = 0.7
_MIN_UNREAD_IN_A_PICTURE = 3
# Of a line's characters. Fewer are the signs of a formula in sound text.
_BAD_SHARE = 0.25
_PICTURES_KEPT = 3

_Seen = tuple[Reading | None, list[Recognized]]


class Eye:
    def __init__(self, settings: OcrSettings, file: str | None) -> None:
        self._reader = PageReader(settings.language, settings.engine, settings.jobs)
        self._mode, self._seconds, self._file = settings.mode, settings.page_timeout, file
        # Those that looked odd on an earlier page, and were found right.
        self.sound_fonts: set[str] = set()
        self._recent: dict[tuple[bytes, Box], _Seen] = {}

    def read(self, page: Page, drawing: Drawing, paper: Box, paint: Paint, route: Route) -> None:
        is_scan = page.status == "no-text-layer"
        found: list[Recognized] = []
        self._reader.deadline.start(self._seconds)
        try:
            for area in route.pictures:
                found += self._picture(page, drawing, area, paint(area, False), is_scan)
            if route.is_whole:
                found += self._whole(page, drawing, paper, paint(paper, True), route)
        except TooLargeError as error:
            page.unread = str(error)
        except TimeoutError as error:
            page.unread, page.ocr_failed = f"that had {error}; see --page-timeout", True
        except Exception as error:  # An engine's failure must not cost the text layer.
            page.unread, page.ocr_failed = f"that failed ({cause_of(error)})", True
        page.blocks = lay_out(drawing, paper)
        for block, parts in with_evidence(page.blocks, found, self._file, page.number):
            page.review += doubts(block, parts)
        if is_scan and (found or not page.unread):
            page.status = "ok" if page.blocks else "blank"

    def _picture(
        self, page: Page, drawing: Drawing, area: Box, image: Image.Image, is_scan: bool
    ) -> list[Recognized]:
        is_on_paper = has_ground(image.reduce(2))
        if not is_scan and not is_on_paper:
            return []
        # A page that is a photograph may be one of a document.
        is_scan &= is_on_paper
        layer = Layer(drawing)
        if drawing.has_rough_words:
            reading, found = self._look(image, area, lambda *line: not layer.covers(*line))
        else:
            reading, found = self._look_once(image, area, needs_a_line=not is_on_paper)
        if not reading or layer.has_already(found, area):
            return []
        found = [each for each in found if not layer.has(each)]
        if not is_scan or not any(each.line.crop.is_line for each in found):
            sure = [e for e in found if e.line.merit >= _SURE_IN_A_PICTURE and len(e.line.text) > 2]
            found = found if 3 * len(sure) > len(found) else sure
        is_lost = is_scan and reading.unread and not reading.lines
        if is_lost or _lost_lines(reading) >= (1 if is_scan else _MIN_UNREAD_IN_A_PICTURE):
            self._give_up(page, reading)
        if is_scan and found:
            placement = found[0].placement
            page.review += [
                Doubt("", placement.on_page(placement.level(each.box)), 0, "illegible")
                for each in reading.unread
            ]
        draw(drawing, reading, found)
        return found

    def _whole(
        self, page: Page, drawing: Drawing, paper: Box, image: Image.Image, route: Route
    ) -> list[Recognized]:
        """Lines in a bad font, and lines with no glyphs at all, are taken from the OCR."""
        if not self._reader.readers:
            self._give_up(page, None)
            return []
        layer = Layer(drawing)
        reading, seen = self._look(image, paper)
        verdicts = layer.judge_fonts(seen)
        self.sound_fonts |= {font for font, is_sound in verdicts.items() if is_sound}
        bad = route.unusable_fonts | {font for font in verdicts if not verdicts[font] and font}
        found: list[Recognized] = []
        replaced: set[int] = set()
        kept: set[int] = set()
        for each in seen:
            glyphs = layer.under(each.line.crop, each.placement)
            # Such as a heading, whose font has too little text to be judged by itself.
            is_bad = (
                bad and not verdicts.keys() & {g.font for g in glyphs} and layer.disagrees(each)
            )
            if glyphs:
                is_taken = is_bad or _share(glyphs, bad) > _BAD_SHARE
            else:
                is_new = not layer.touches(each.line.crop, each.placement)
                is_taken = self._mode == "always" or (
                    is_new and each.line.merit >= _SURE_IN_A_PICTURE
                )
            (replaced if is_taken else kept).update(map(id, glyphs))
            found += [each] * bool(is_taken)
        if bad and (not found or (reading and _lost_lines(reading))):
            self._give_up(page, reading)
        if reading and found:
            drawing.glyphs = defaultdict(list) | {
                angle: [
                    g
                    for g in glyphs
                    if id(g) not in replaced and (g.font not in bad or id(g) in kept)
                ]
                for angle, glyphs in drawing.glyphs.items()
            }
            draw(drawing, reading, found)
        return found

    def _look_once(self, image: Image.Image, area: Box, *, needs_a_line: bool) -> _Seen:
        """A letterhead or a slide's background is the same on every page."""
        key = hashlib.sha256(image.tobytes()).digest(), area
        if key not in self._recent:
            if len(self._recent) >= _PICTURES_KEPT:
                del self._recent[next(iter(self._recent))]
            self._recent[key] = self._look(image, area, needs_a_line=needs_a_line)
        return self._recent[key]

    def _look(
        self,
        image: Image.Image,
        area: Box,
        is_wanted: Callable[[LineCrop, Placement], bool] = lambda *_: True,
        *,
        needs_a_line: bool = False,
    ) -> _Seen:
        reading = self._reader.read(
            image,
            lambda preprocessed, crop: is_wanted(crop, Placement(area, preprocessed, image.width)),
            needs_a_line=needs_a_line,
        )
        if not reading:
            return None, []
        placement = Placement(area, reading.preprocessed, image.width)
        return reading, [Recognized(line, placement) for line in reading.lines]

    def _give_up(self, page: Page, reading: Reading | None) -> None:
        if not self._reader.readers:
            page.unread = f"no OCR engine is installed; {HOW_TO_INSTALL}"
        elif reading and reading.lacking_script:
            page.unread = f"no engine in use has the {reading.lacking_script} script"
        elif reading and reading.lines:
            page.unread = "some lines are illegible, or in a script that no installed engine has"
        else:
            page.unread = "it is illegible, or in a script that no installed engine has"


def _lost_lines(reading: Reading) -> int:
    return sum(each.is_line for each in reading.unread)


def _share(glyphs: list[Glyph], fonts: set[str]) -> float:
    return sum(len(g.text) for g in glyphs if g.font in fonts) / (
        sum(len(g.text) for g in glyphs) or 1
    )
