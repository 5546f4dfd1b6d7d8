"""PDF font dictionaries (ISO 32000-1, sections 9.6 to 9.10)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fontTools.pens.basePen import decomposeQuadraticSegment
from pikepdf import Array, Dictionary, Name, Object, Pdf

from pdfgauge_generators.direct.font_programs import ASCENT, DESCENT, GlyphOutline, truetype, type1c
from pdfgauge_generators.fonts import Face

_BOX = [-200, -300, 1200, 1000]
_SYMBOLIC, _NONSYMBOLIC = 4, 32
_MAX_ENTRIES = 100


@dataclass(frozen=True)
class PdfFont:
    dictionary: Object
    codes: dict[str, bytes]


@dataclass(frozen=True)
class Embedding:
    """The glyphs of one face that one PDF uses."""

    pdf: Pdf
    face: Face
    glyphs: Sequence[GlyphOutline]
    language: str
    vertical: bool

    @property
    def name(self) -> Name:
        return Name(f"/AAAAAA+{self.face.postscript_name}")

    def descriptor(self, flags: int, **font_file: Any) -> Object:
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=self.name,
            Flags=flags,
            FontBBox=_BOX,
            ItalicAngle=0,
            Ascent=ASCENT,
            Descent=DESCENT,
            CapHeight=700,
            StemV=80,
            **font_file,
        )
        return self.pdf.make_indirect(descriptor)


def simple_font(font: Embedding, codes: Sequence[int], encoding: Object | None) -> PdfFont:
    """Return a Type 1 font. Without an encoding its own applies, which is StandardEncoding."""
    program = font.pdf.make_stream(type1c(font.face, font.glyphs), Subtype=Name.Type1C)
    dictionary = Dictionary(
        Subtype=Name.Type1,
        BaseFont=font.name,
        FontDescriptor=font.descriptor(_NONSYMBOLIC, FontFile3=program),
    )
    if encoding is not None:
        dictionary.Encoding = encoding
    return _with_single_bytes(font, dictionary, codes)


def differences(glyphs: Sequence[GlyphOutline]) -> Object:
    """Return an encoding that numbers the glyphs from 1, so that only their names identify them."""
    names = [Name(f"/{glyph.name}") for glyph in glyphs]
    return Dictionary(Type=Name.Encoding, Differences=[1, *names])


def type3_font(font: Embedding) -> PdfFont:
    streams = {f"/{glyph.name}": font.pdf.make_stream(_procedure(glyph)) for glyph in font.glyphs}
    dictionary = Dictionary(
        Subtype=Name.Type3,
        FontBBox=_BOX,
        FontMatrix=[0.001, 0, 0, 0.001, 0, 0],
        CharProcs=Dictionary(streams),
        Encoding=differences(font.glyphs),
        FontDescriptor=font.descriptor(_NONSYMBOLIC),
    )
    return _with_single_bytes(font, dictionary, range(1, len(font.glyphs) + 1))


def composite_font(
    font: Embedding,
    cmap: str,
    collection: tuple[str, int],
    codes: Sequence[bytes],
    cids: Sequence[int],
    to_unicode: Mapping[bytes, str] | None = None,
) -> PdfFont:
    glyph_numbers = bytearray(2 * max(cids) + 2)
    for number, cid in enumerate(cids, 1):
        glyph_numbers[2 * cid : 2 * cid + 2] = number.to_bytes(2)
    widths = {cid: glyph.width for cid, glyph in zip(cids, font.glyphs, strict=True)}
    program = truetype(font.face, font.glyphs, with_characters=False)
    font_file = font.pdf.make_stream(program, Length1=len(program))
    ordering, supplement = collection
    descendant = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=font.name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering=ordering, Supplement=supplement),
        FontDescriptor=font.descriptor(_SYMBOLIC, FontFile2=font_file),
        W=[entry for cid in sorted(widths) for entry in (cid, Array([widths[cid]]))],
        CIDToGIDMap=font.pdf.make_stream(bytes(glyph_numbers)),
    )
    dictionary = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=font.name,
        Encoding=Name(f"/{cmap}"),
        DescendantFonts=[font.pdf.make_indirect(descendant)],
    )
    if to_unicode is not None:
        dictionary.ToUnicode = font.pdf.make_stream(_to_unicode_cmap(to_unicode))
    texts = (glyph.text for glyph in font.glyphs)
    return PdfFont(font.pdf.make_indirect(dictionary), dict(zip(texts, codes, strict=True)))


def _with_single_bytes(font: Embedding, dictionary: Dictionary, codes: Sequence[int]) -> PdfFont:
    glyphs = dict(zip(codes, font.glyphs, strict=True))
    used = range(min(codes), max(codes) + 1)
    dictionary.Type, dictionary.FirstChar, dictionary.LastChar = Name.Font, used[0], used[-1]
    dictionary.Widths = [glyphs[code].width if code in glyphs else 0 for code in used]
    by_text = {glyph.text: bytes([code]) for code, glyph in glyphs.items()}
    return PdfFont(font.pdf.make_indirect(dictionary), by_text)


def _procedure(glyph: GlyphOutline) -> bytes:
    steps = [f"{glyph.width} 0 {' '.join(map(str, _BOX))} d1"]
    here = (0.0, 0.0)
    for operation, points in glyph.outline.value:
        if operation == "qCurveTo":
            for control, end in decomposeQuadraticSegment(points):
                near, far = (
                    tuple((own + 2 * pull) / 3 for own, pull in zip(point, control, strict=True))
                    for point in (here, end)
                )
                steps.append(_step([near, far, end], "c"))
                here = end
        elif points:
            steps.append(_step(points, {"moveTo": "m", "lineTo": "l", "curveTo": "c"}[operation]))
            here = points[-1]
    return "\n".join([*steps, "f"] if len(steps) > 1 else steps).encode()


def _step(points: Sequence[Sequence[float]], operator: str) -> str:
    return " ".join([*(f"{value:.0f}" for point in points for value in point), operator])


def _to_unicode_cmap(mapping: Mapping[bytes, str]) -> bytes:
    entries = [
        f"<{code.hex().upper()}> <{text.encode('utf-16-be').hex().upper()}>"
        for code, text in mapping.items()
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def",
        "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange",
    ]
    for start in range(0, len(entries), _MAX_ENTRIES):
        some = entries[start : start + _MAX_ENTRIES]
        lines += [f"{len(some)} beginbfchar", *some, "endbfchar"]
    lines.append("endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n")
    return "\n".join(lines).encode()
