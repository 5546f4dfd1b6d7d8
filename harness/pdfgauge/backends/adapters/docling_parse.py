from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from docling_parse.pdf_parser import DoclingPdfParser

    document = DoclingPdfParser(loglevel="fatal").load(path_or_stream=BytesIO(request.pdf))
    try:
        # It has no call for plain text: these are its lines, in its order.
        pages = (page.textline_cells for _, page in document.iterate_pages())
        return ["\n".join(line.text for line in lines) for lines in pages]
    finally:
        document.unload()


BACKENDS = [
    Backend(
        "docling-parse",
        extract,
        Library("docling-parse", is_isolated=True),
        "MIT",
        "native wheel",
        runs_by_default=False,
    )
]
