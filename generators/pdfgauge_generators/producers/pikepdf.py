"""Direct drawing with pikepdf, in a chosen encoding."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
from io import BytesIO
from itertools import groupby
from pathlib import Path

from pikepdf import Dictionary, Pdf

from pdfgauge_generators.direct.encodings import ENCODINGS, Encoding
from pdfgauge_generators.direct.font_objects import Embedding
from pdfgauge_generators.direct.outlines import LIGATURES, has_ligature, load_glyph
from pdfgauge_generators.direct.typesetting import Text, objection, typeset
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.page import colour_of

DEFAULT_ENCODING = "to-unicode"

# For each face and glyph, the name of its font in the page's resources, and its code there.
_Codes = dict[tuple[Face, str], tuple[str, bytes]]


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    return map(_draw, fixtures)


def _draw(fixture: Fixture) -> bytes:
    page, encoding = fixture.page, ENCODINGS.get(fixture.encoding, ENCODINGS[DEFAULT_ENCODING])
    vertical, height = page.layout.vertical, page.layout.paper[1]
    sheets = typeset(page, fixture.seed)
    used: dict[Face, set[str]] = defaultdict(set)
    for text in (text for sheet in sheets for text in sheet.texts):
        used[text.face].update(_glyph_texts(text, encoding))

    pdf, fonts = Pdf.new(), Dictionary()
    codes: _Codes = {}
    for face, texts in used.items():
        glyphs = [load_glyph(face, text, vertical=vertical) for text in sorted(texts)]
        for font in encoding.embed(Embedding(pdf, face, glyphs, page.language, vertical)):
            name = f"/F{len(fonts.keys()) + 1}"
            fonts[name] = font.dictionary
            codes |= {(face, text): (name, code) for text, code in font.codes.items()}

    for sheet in sheets:
        steps = [
            f"0.5 w {a:.2f} {height - b:.2f} m {c:.2f} {height - d:.2f} l S"
            for a, b, c, d in sheet.rules
        ]
        steps += [_show(text, height, encoding, codes) for text in sheet.texts]
        drawn = pdf.add_blank_page(page_size=page.layout.paper).obj
        drawn.Resources = Dictionary(Font=fonts)
        drawn.Contents = pdf.make_stream("\n".join(steps).encode())
    pdf.save(file := BytesIO(), min_version="1.6")
    return file.getvalue()


def _glyph_texts(text: Text, encoding: Encoding) -> list[str]:
    ligatures = [each for each in encoding.ligatures if has_ligature(text.face, each)]
    return re.findall("|".join([*ligatures, "."]), text.text)


def _show(text: Text, height: float, encoding: Encoding, codes: _Codes) -> str:
    colour = " ".join(f"{part / 255:.4f}" for part in colour_of(text.ink))
    steps = [f"BT {colour} rg 1 0 0 1 {text.x:.2f} {height - text.y:.2f} Tm"]
    for font, same_font in groupby(_glyph_texts(text, encoding), lambda g: codes[text.face, g][0]):
        steps.append(f"{font} {text.size:g} Tf")
        for spelled, group in groupby(same_font, lambda g: encoding.actual_text and g in LIGATURES):
            glyphs = list(group)
            show = f"<{b''.join(codes[text.face, glyph][1] for glyph in glyphs).hex()}> Tj"
            span = f"/Span <</ActualText ({''.join(glyphs)})>> BDC {show} EMC"
            steps.append(span if spelled else show)
    return " ".join([*steps, "ET"])


PRODUCER = Producer(render, lambda: metadata.version("pikepdf"), objection, batch=10)
