from collections.abc import Iterator

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> Iterator[str]:
    from pdfgauge.extractor.extracting import opened, read_pages

    with opened(request.pdf, []) as pdf:
        yield from (page.text() for page in read_pages(pdf))


_USAGE = "pdfgauge extract file.pdf"
BACKENDS = [Backend("pdfgauge", extract, Library("pdfgauge"), "MIT", usage=_USAGE)]
