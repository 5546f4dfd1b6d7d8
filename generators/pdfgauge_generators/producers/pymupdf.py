"""Direct drawing with PyMuPDF."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
from itertools import groupby
from pathlib import Path

import pymupdf

from pdfgauge_generators.direct import typesetting
from pdfgauge_generators.direct.outlines import load_glyph, truetype
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.page import Page, colour_of


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    return map(_draw, fixtures)


def _draw(fixture: Fixture) -> bytes:
    sheets = typesetting.typeset(fixture.page, fixture.seed)
    used: dict[Face, set[str]] = defaultdict(set)
    for text in (text for sheet in sheets for text in sheet.texts):
        used[text.face].update(text.text)
    fonts = {face: _subset(face, characters) for face, characters in used.items()}

    width, height = fixture.page.layout.paper
    with pymupdf.open() as document:
        for sheet in sheets:
            page = document.new_page(width=width, height=height)
            rules = page.new_shape()
            for rule in sheet.rules:
                rules.draw_line(rule[:2], rule[2:])
            rules.finish(width=0.5, closePath=False)
            rules.commit()
            for ink, texts in groupby(sheet.texts, lambda text: text.ink):
                writer = pymupdf.TextWriter(page.rect, color=[c / 255 for c in colour_of(ink)])
                for text in texts:
                    writer.append((text.x, text.y), text.text, fonts[text.face], text.size)
                writer.write_text(page)
        return bytes(document.tobytes(garbage=3, deflate=True))


def _subset(face: Face, characters: set[str]) -> pymupdf.Font:
    glyphs = [load_glyph(face, character) for character in sorted(characters)]
    return pymupdf.Font(fontbuffer=truetype(face, glyphs, with_characters=True))


def _objection(page: Page) -> str | None:
    return "PyMuPDF draws no vertical text" if page.layout.vertical else typesetting.objection(page)


PRODUCER = Producer(render, lambda: metadata.version("pymupdf"), _objection, batch=10)
