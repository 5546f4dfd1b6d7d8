"""The producers that a suite can name."""

from pdfgauge_generators.producers import chromium, libreoffice, lualatex, pikepdf, pymupdf, typst
from pdfgauge_generators.producers.soffice import office_producer

PRODUCERS = {
    "chromium": chromium.PRODUCER,
    "libreoffice": libreoffice.PRODUCER,
    "impress": office_producer("impress", "impress.fodp"),
    "calc": office_producer("calc", "calc.fods"),
    "typst": typst.PRODUCER,
    "lualatex": lualatex.PRODUCER,
    "pymupdf": pymupdf.PRODUCER,
    "pikepdf": pikepdf.PRODUCER,
}
