from functools import cache
from io import BytesIO
from typing import Any

from pdfgauge.backends.backend import Backend, Library, Request


@cache
def _converter() -> Any:
    from markitdown import MarkItDown

    return MarkItDown()


def extract(request: Request) -> list[str]:
    converted = _converter().convert_stream(BytesIO(request.pdf), file_extension=".pdf")
    return list(converted.markdown.split("\f"))


_USAGE = 'from markitdown import MarkItDown; text = MarkItDown().convert("file.pdf").markdown'
BACKENDS = [
    Backend(
        "markitdown",
        extract,
        Library("markitdown", extras=("pdf",), is_isolated=True),
        "MIT",
        "ONNX Runtime",
        writes_markdown=True,
        runs_by_default=False,
        usage=_USAGE,
    )
]
