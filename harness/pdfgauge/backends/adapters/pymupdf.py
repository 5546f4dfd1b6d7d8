from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    import pymupdf

    with pymupdf.open(stream=request.pdf, filetype="pdf") as document:
        return [page.get_text() for page in document.pages()]


BACKENDS = [Backend("pymupdf", extract, Library("pymupdf"), "AGPL-3.0", imports=("pymupdf",))]
