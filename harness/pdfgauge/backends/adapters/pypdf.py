from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pypdf import PdfReader

    return [page.extract_text() for page in PdfReader(BytesIO(request.pdf)).pages]


BACKENDS = [Backend("pypdf", extract, Library("pypdf"), "BSD-3-Clause", imports=("pypdf",))]
