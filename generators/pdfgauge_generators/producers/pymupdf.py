"""The producer that draws the typesetter's lines with PyMuPDF."""

from collections import defaultdict
from importlib import metadata
from itertools import groupby

import pymupdf

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.direct import typesetter
from pdfgauge_generators.direct.font_programs import load_glyph, truetype
from pdfgauge_generators.fixture import TextFixture
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.producers.producer import Producer, as_written


def _draw(fixture: TextFixture) -> bytes:
    pages = typesetter.typeset(fixture.document, fixture.seed)
    used: dict[Face, set[str]] = defaultdict(set)
    for text in (text for page in pages for text in page.texts):
        used[text.face].update(text.text)
    fonts = {face: _subset(face, characters) for face, characters in used.items()}

    width, height = fixture.document.layout.paper
    with pymupdf.open() as pdf:
        for page in pages:
            drawn = pdf.new_page(width=width, height=height)
            rules = drawn.new_shape()
            for rule in page.rules:
                rules.draw_line(rule[:2], rule[2:])
            rules.finish(width=0.5, closePath=False)
            rules.commit()
            for colour, texts in groupby(page.texts, lambda text: text.colour):
                writer = pymupdf.TextWriter(drawn.rect, color=[part / 255 for part in colour])
                for text in texts:
                    writer.append((text.x, text.y), text.text, fonts[text.face], text.size)
                writer.write_text(drawn)
        return bytes(pdf.tobytes(garbage=3, deflate=True))


def _subset(face: Face, characters: set[str]) -> pymupdf.Font:
    glyphs = [load_glyph(face, character) for character in sorted(characters)]
    return pymupdf.Font(fontbuffer=truetype(face, glyphs, with_characters=True))


def _refusal(document: ComposedDocument) -> str | None:
    if document.layout.vertical:
        return "PyMuPDF draws no vertical text"
    return typesetter.refusal(document)


PRODUCER = Producer(
    as_written,
    lambda: metadata.version("pymupdf"),
    batch_size=10,
    write=_draw,
    refusal=_refusal,
    draws_directly=True,
)
