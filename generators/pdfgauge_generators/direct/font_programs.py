"""Small font programs that hold just the glyphs of one PDF, at 1,000 units an em."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pdfgauge_generators.fonts import Face, shaped

ASCENT, DESCENT = 880, -120
LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}


@dataclass(frozen=True)
class GlyphOutline:
    """The shape and width of the glyph for `text`: one character, or a ligature's letters."""

    text: str
    width: int
    outline: RecordingPen

    @property
    def name(self) -> str:
        if self.text in LIGATURES:
            return self.text
        code = ord(self.text)
        return str(UV2AGL.get(code, f"uni{code:04X}" if code <= 0xFFFF else f"u{code:X}"))


def has_ligature(face: Face, letters: str) -> bool:
    return face.covers(LIGATURES[letters]) and face.inked_glyphs(letters) == 1


def load_glyph(face: Face, text: str, *, vertical: bool = False) -> GlyphOutline:
    character = LIGATURES.get(text, text)
    number = face.shaper.get_nominal_glyph(ord(character)) or 0
    if vertical:
        number = shaped(face, character, "ttb").glyph_infos[0].codepoint
    outline = RecordingPen()
    face.shaper.draw_glyph_with_pen(number, outline)
    return GlyphOutline(text, face.shaper.get_glyph_h_advance(number), outline)


def truetype(face: Face, glyphs: Sequence[GlyphOutline], *, with_characters: bool) -> bytes:
    """Return a TrueType font whose glyph n is `glyphs[n - 1]`, with a filled or an empty cmap."""
    names = [".notdef", *(f"g{number}" for number in range(len(glyphs)))]
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    for name, glyph in zip(names[1:], glyphs, strict=True):
        glyph.outline.replay(Cu2QuPen(pen := TTGlyphPen(None), max_err=1))
        outlines[name] = pen.glyph()
    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    characters = zip(glyphs, names[1:], strict=True) if with_characters else ()
    builder.setupCharacterMap({ord(glyph.text): name for glyph, name in characters})
    builder.setupGlyf(outlines)
    widths = [1000, *(glyph.width for glyph in glyphs)]
    builder.setupHorizontalMetrics(
        {name: (width, outlines[name].xMin) for name, width in zip(names, widths, strict=True)}
    )
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    names_table = {"familyName": face.postscript_name, "psName": face.postscript_name}
    builder.setupNameTable(names_table | {"styleName": "Regular"})
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := BytesIO())
    return file.getvalue()


def type1c(face: Face, glyphs: Sequence[GlyphOutline]) -> bytes:
    """Return a bare CFF font, whose glyphs are found by name."""
    programs = {".notdef": T2CharStringPen(1000, None).getCharString()}
    for glyph in glyphs:
        glyph.outline.replay(pen := T2CharStringPen(glyph.width, None))
        programs[glyph.name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(programs))
    builder.setupCFF(face.postscript_name, {}, programs, {})
    return bytes(builder.font["CFF "].compile(builder.font))
