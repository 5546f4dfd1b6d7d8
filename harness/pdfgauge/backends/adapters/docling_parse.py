from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from docling_parse import PdfEditor

    with PdfEditor(source=BytesIO(request.pdf)) as pdf:
        return [pdf.extract_text(page_no=index + 1) for index in range(pdf.page_count())]


_USAGE = (
    'import docling_parse; pdf = docling_parse.PdfEditor(source="file.pdf"); '
    'text = "\\n".join(pdf.extract_text(page_no=n + 1) for n in range(pdf.page_count()))'
)
BACKENDS = [
    Backend(
        "docling-parse",
        extract,
        Library("docling-parse", is_isolated=True),
        "MIT",
        "native wheel",
        runs_by_default=False,
        usage=_USAGE,
    )
]
