from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pdf_oxide import PdfDocument

    return [page.text for page in PdfDocument.from_bytes(request.pdf)]


_USAGE = 'import pdf_oxide; text = "\\n".join(p.text for p in pdf_oxide.PdfDocument("file.pdf"))'
BACKENDS = [
    Backend(
        "pdf-oxide",
        extract,
        Library("pdf-oxide", is_isolated=True),
        "MIT OR Apache-2.0",
        "native wheel",
        runs_by_default=False,
        usage=_USAGE,
    )
]
