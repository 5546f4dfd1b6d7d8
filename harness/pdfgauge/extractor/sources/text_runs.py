"""The text that one operator shows, and its glyphs as positioned pieces."""

from dataclasses import dataclass, field

from pdfgauge.extractor.geometry import turned
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.sources.font_decoder import FontDecoder, ShownText
from pdfgauge.extractor.sources.inks import Colour
from pdfgauge.extractor.sources.marked_content import Marks
from pdfgauge.model.document import Box, HiddenCause

# In ems, up and down from the middle of the em square: what a letter cannot be read without.
BODY = 0.22


@dataclass(slots=True, eq=False)
class TextRun:
    """The text of one operator, and how it is painted."""

    order: int
    marks: Marks
    clip: Box
    colour: Colour
    # Why it leaves no ink, if it leaves none.
    cause: HiddenCause | None
    angle: int = 0
    pieces: list[TextPiece] = field(default_factory=list)
    setting: "Setting | None" = None

    def box(self, half_height: float = BODY) -> Box:
        """Return the box on the page of a band along the middle of the text."""
        first = self.pieces[0]
        left, right, half = first.left, first.right, half_height * first.size
        for piece in self.pieces:
            if piece.right > right:
                right = piece.right
            if piece.left < left:
                left = piece.left
        box = left, first.middle - half, right, first.middle + half
        return turned(box, self.angle) if self.angle else box

    def glyphs(self) -> list[TextPiece]:
        """Return the pieces with no letters joined."""
        return place_glyphs(self, self.setting, 0.0)[0] if self.setting else self.pieces


# The text, its font, where it starts and its size in its frame, the font size, the scale
# from text space, the spacing after each glyph and each word, and the letter-spacing in points.
Setting = tuple[ShownText, FontDecoder, float, float, float, float, float, float, float, float]


def place_glyphs(run: TextRun, setting: Setting, kern: float) -> tuple[list[TextPiece], float]:
    """Return the pieces, with letters joined if nearer than `kern`, and the advance of all."""
    shown, font, start, middle, size, font_size, scale, between, after_word, tracking = setting
    name, style, order, mcid = font.name, font.style, run.order, run.marks.mcid
    unit, between, after_word = font_size * scale, between * scale, after_word * scale
    pieces, left, overlap = [], start, -kern
    word: TextPiece | None = None
    step = unit / (1000.0 if font.is_vertical else -1000.0)
    for glyphs, shift in shown:
        for text, advance, takes_word_spacing, is_plain in glyphs:
            end = left + advance * unit
            right = end + tracking if advance else left
            if is_plain and word is not None and overlap < left - word.right < kern:
                word.text += text
                word.right = right
            else:
                piece = TextPiece(text, left, right, middle, size, name, style, order, mcid)
                pieces.append(piece)
                word = piece if is_plain else None
            left = end + between + after_word if takes_word_spacing else end + between
        left += shift * step
    return pieces, (left - start) / (scale or 1)
