"""The producers that a suite can name."""

from pdfgauge_generators.producers import chromium, libreoffice, lualatex, pikepdf, pymupdf, typst

PRODUCERS = {
    "chromium": chromium.PRODUCER,
    "libreoffice": libreoffice.PRODUCER,
    "typst": typst.PRODUCER,
    "lualatex": lualatex.PRODUCER,
    "pymupdf": pymupdf.PRODUCER,
    "pikepdf": pikepdf.PRODUCER,
}
