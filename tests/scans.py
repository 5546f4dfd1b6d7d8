"""Pages of the built-in corpus as images, and PDFs made of images."""

from io import BytesIO

import pikepdf
import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.truth_files import read_truth


def fixture(pattern):
    return next((BUILT_IN / "core").glob(f"{pattern}.pdf"))


def truth_of(pdf):
    return read_truth(pdf.with_suffix(".txt"))[0]


def image_of(pdf, dpi):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(dpi / 72, grayscale=True).to_pil().copy()


def printed(lines, size=(1300, 420), ink=0, paper=255):
    """At 200 dpi."""
    image, font = Image.new("L", size, paper), ImageFont.truetype("DejaVuSans.ttf", 30)
    for number, line in enumerate(lines):
        for column, cell in enumerate(line.split("\t")):
            ImageDraw.Draw(image).text((50 + 400 * column, 50 + 56 * number), cell, ink, font)
    return image


def saved(image, kind="PNG", dpi=200, **options):
    image.save(file := BytesIO(), kind, **{"dpi": (dpi, dpi)} | options)
    return file.getvalue()


def with_picture(pdf, image, box):
    """The PDF with the image on its first page. `box` is from the bottom left."""
    with pikepdf.open(pdf) as host, pikepdf.open(BytesIO(saved(image, "PDF", quality=90))) as guest:
        host.pages[0].add_overlay(guest.pages[0], pikepdf.Rectangle(*box))
        host.save(file := BytesIO())
    return file.getvalue()


def lines_of(document):
    return [line for page in document.pages for block in page.blocks for line in block.lines]


def sources_of(document):
    return {line.source for line in lines_of(document)}
