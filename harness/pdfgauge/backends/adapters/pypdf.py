from dataclasses import replace
from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(request.pdf)).pages
    if request.options.get("layout"):
        return [page.extract_text(extraction_mode="layout") for page in pages]
    return [page.extract_text() for page in pages]


_USAGE = (
    'import pypdf; text = "\\n".join(p.extract_text() for p in pypdf.PdfReader("file.pdf").pages)'
)
_PLAIN = Backend(
    "pypdf", extract, Library("pypdf", extras=("crypto",)), "BSD-3-Clause", usage=_USAGE
)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pypdf-layout",
        options={"layout": True},
        runs_by_default=False,
        usage=_USAGE.replace("text()", 'text(extraction_mode="layout")'),
    ),
]
