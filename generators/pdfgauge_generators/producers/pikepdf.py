"""The producer that writes content streams with pikepdf, in a chosen encoding."""

import re
from collections import defaultdict
from importlib import metadata
from io import BytesIO
from itertools import groupby

from pikepdf import Dictionary, Pdf

from pdfgauge_generators.direct.encodings import ENCODINGS, Encoding
from pdfgauge_generators.direct.font_objects import Embedding
from pdfgauge_generators.direct.font_programs import LIGATURES, has_ligature, load_glyph
from pdfgauge_generators.direct.typesetter import PlacedText, refusal, typeset
from pdfgauge_generators.fixture import TextFixture
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.producers.producer import Producer, as_written

DEFAULT_ENCODING = "to-unicode"

# For each face and glyph, the name of its font in the page's resources, and its code there.
_Codes = dict[tuple[Face, str], tuple[str, bytes]]


def _draw(fixture: TextFixture) -> bytes:
    document = fixture.document
    encoding = ENCODINGS.get(fixture.treatment.encoding, ENCODINGS[DEFAULT_ENCODING])
    vertical, height = document.layout.vertical, document.layout.paper[1]
    pages = typeset(document, fixture.seed)
    used: dict[Face, set[str]] = defaultdict(set)
    for text in (text for page in pages for text in page.texts):
        used[text.face].update(_glyph_texts(text, encoding))

    pdf, fonts = Pdf.new(), Dictionary()
    codes: _Codes = {}
    for face, texts in used.items():
        glyphs = [load_glyph(face, text, vertical=vertical) for text in sorted(texts)]
        for font in encoding.embed(Embedding(pdf, face, glyphs, document.language, vertical)):
            name = f"/F{len(fonts.keys()) + 1}"
            fonts[name] = font.dictionary
            codes |= {(face, text): (name, code) for text, code in font.codes.items()}

    for page in pages:
        steps = [
            f"0.5 w {x0:.2f} {height - y0:.2f} m {x1:.2f} {height - y1:.2f} l S"
            for x0, y0, x1, y1 in page.rules
        ]
        steps += [_show(text, height, encoding, codes) for text in page.texts]
        drawn = pdf.add_blank_page(page_size=document.layout.paper).obj
        drawn.Resources = Dictionary(Font=fonts)
        drawn.Contents = pdf.make_stream("\n".join(steps).encode())
    pdf.save(file := BytesIO(), min_version="1.6")
    return file.getvalue()


def _glyph_texts(text: PlacedText, encoding: Encoding) -> list[str]:
    ligatures = [letters for letters in encoding.ligatures if has_ligature(text.face, letters)]
    return re.findall("|".join([*ligatures, "."]), text.text)


def _show(text: PlacedText, height: float, encoding: Encoding, codes: _Codes) -> str:
    colour = " ".join(f"{part / 255:.4f}" for part in text.colour)
    steps = [f"BT {colour} rg 1 0 0 1 {text.x:.2f} {height - text.y:.2f} Tm"]
    spelled_out = LIGATURES if encoding.actual_text else {}
    fonts = groupby(_glyph_texts(text, encoding), lambda glyph: codes[text.face, glyph][0])
    for font, same_font in fonts:
        steps.append(f"{font} {text.size:g} Tf")
        for is_ligature, group in groupby(same_font, lambda glyph: glyph in spelled_out):
            glyphs = list(group)
            show = f"<{b''.join(codes[text.face, glyph][1] for glyph in glyphs).hex()}> Tj"
            span = f"/Span <</ActualText ({''.join(glyphs)})>> BDC {show} EMC"
            steps.append(span if is_ligature else show)
    return " ".join([*steps, "ET"])


PRODUCER = Producer(
    as_written,
    lambda: metadata.version("pikepdf"),
    batch_size=10,
    write=_draw,
    refusal=refusal,
    draws_directly=True,
)
