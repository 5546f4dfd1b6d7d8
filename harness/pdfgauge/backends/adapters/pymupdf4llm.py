from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    import pymupdf
    import pymupdf4llm

    with pymupdf.open(stream=request.pdf, filetype="pdf") as document:
        # Otherwise its score would depend on which OCR programs the machine happens to have.
        pages = pymupdf4llm.to_markdown(document, page_chunks=True, use_ocr=False)
    return [page["text"] for page in pages]


_USAGE = 'import pymupdf4llm; text = pymupdf4llm.to_markdown("file.pdf", use_ocr=False)'
BACKENDS = [
    Backend(
        "pymupdf4llm",
        extract,
        Library("pymupdf4llm", is_isolated=True),
        "AGPL-3.0",
        "ONNX Runtime",
        writes_markdown=True,
        runs_by_default=False,
        usage=_USAGE,
    )
]
