from collections.abc import Iterator
from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> Iterator[str]:
    import pdfplumber

    with pdfplumber.open(BytesIO(request.pdf)) as pdf:
        for page in pdf.pages:
            yield page.extract_text()
            page.close()


BACKENDS = [Backend("pdfplumber", extract, Library("pdfplumber"), "MIT", imports=("pdfplumber",))]
