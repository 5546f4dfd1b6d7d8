"""What kind of PDF a file is. It runs as a backend does, since a damaged file may crash PDFium."""

from collections.abc import Iterator
from dataclasses import dataclass

from pdfgauge.backends.backend import Backend, Library, Request

_MOST_PAGES_LOOKED_AT = 20
# A stamp or a page number on a scanned page is not a text layer.
_STAMP_CHARACTERS = 40
_SCAN_COVERAGE = 0.8


@dataclass(frozen=True)
class Survey:
    pages: int
    is_scan: bool

    @classmethod
    def from_output(cls, output: str) -> "Survey":
        kinds = output.split("\f")
        return cls(len(kinds), kinds.count("image") >= max(kinds.count("text"), 1))


def describe_pages(request: Request) -> Iterator[str]:
    """One word for each page: `text`, `image`, or nothing where it is blank or not sampled."""
    import pypdfium2

    with pypdfium2.PdfDocument(request.pdf) as document:
        step = -(-len(document) // _MOST_PAGES_LOOKED_AT)
        for index in range(len(document)):
            if index % step:
                yield ""
                continue
            page = document[index]
            objects = list(page.get_objects())
            if not any(each.type == pypdfium2.raw.FPDF_PAGEOBJ_TEXT for each in objects):
                yield "image" if objects else ""
                continue
            pictured = sum(
                (right - left) * (top - bottom)
                for each in objects
                if each.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
                for left, bottom, right, top in [each.get_bounds()]
            )
            is_stamped_scan = (
                pictured > _SCAN_COVERAGE * page.get_width() * page.get_height()
                and page.get_textpage().count_chars() < _STAMP_CHARACTERS
            )
            yield "image" if is_stamped_scan else "text"


SURVEY = Backend("survey", describe_pages, Library("pypdfium2"), "")
