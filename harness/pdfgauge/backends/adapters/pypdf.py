from dataclasses import replace
from io import BytesIO
from typing import Any

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(request.pdf)).pages
    options: dict[str, Any] = dict(request.options)
    return [page.extract_text(**options) for page in pages]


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
        options={"extraction_mode": "layout"},
        runs_by_default=False,
        usage=_USAGE.replace("text()", 'text(extraction_mode="layout")'),
    ),
]
