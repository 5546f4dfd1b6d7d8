from collections.abc import Iterator

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> Iterator[str]:
    import pypdfium2

    document = pypdfium2.PdfDocument(request.pdf)
    try:
        for page in document:
            yield page.get_textpage().get_text_range()
            page.close()
    finally:
        document.close()


BACKENDS = [Backend("pypdfium2", extract, Library("pypdfium2"), "BSD-3-Clause", "native wheel")]
