from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> Iterator[str]:
    import pdfplumber

    with pdfplumber.open(BytesIO(request.pdf)) as pdf:
        for page in pdf.pages:
            yield page.extract_text(**request.options)
            page.close()


_USAGE = (
    "import pdfplumber; "
    'text = "\\n".join(p.extract_text() for p in pdfplumber.open("file.pdf").pages)'
)
_PLAIN = Backend("pdfplumber", extract, Library("pdfplumber"), "MIT", usage=_USAGE)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pdfplumber-rtl",
        options={"char_dir_render": "rtl"},
        runs_by_default=False,
        usage=_USAGE.replace("text()", 'text(char_dir_render="rtl")'),
    ),
]
