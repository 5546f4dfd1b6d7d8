from collections.abc import Iterator
from contextlib import closing

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> Iterator[str]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(request.pdf)) as document:
        for page in document:
            yield page.get_textpage().get_text_range()
            page.close()


_USAGE = (
    "import pypdfium2; "
    'text = "\\n".join(p.get_textpage().get_text_range() for p in '
    'pypdfium2.PdfDocument("file.pdf"))'
)
BACKENDS = [
    Backend(
        "pypdfium2", extract, Library("pypdfium2"), "BSD-3-Clause", "native wheel", usage=_USAGE
    )
]
