from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    import pdf_inspector

    pages = pdf_inspector.extract_pages_markdown_bytes(request.pdf).pages
    return [page.markdown for page in pages]


_USAGE = (
    "import pdf_inspector; "
    'text = "\\n".join(p.markdown for p in '
    'pdf_inspector.extract_pages_markdown("file.pdf").pages)'
)
BACKENDS = [
    Backend(
        "pdf-inspector",
        extract,
        Library("pdf-inspector", is_isolated=True),
        "MIT",
        "native wheel",
        writes_markdown=True,
        runs_by_default=False,
        usage=_USAGE,
    )
]
