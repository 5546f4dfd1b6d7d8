from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from kreuzberg import ExtractionConfig, PageConfig, extract_bytes_sync

    # Its cache would keep the user's text on disk, and falsify the time.
    config = ExtractionConfig(use_cache=False, pages=PageConfig(extract_pages=True))
    result = extract_bytes_sync(request.pdf, "application/pdf", config)
    return [page["content"] for page in result.pages or []] or [result.content]


_USAGE = 'import kreuzberg; text = kreuzberg.extract_file_sync("file.pdf").content'
BACKENDS = [
    Backend(
        "kreuzberg",
        extract,
        Library("kreuzberg", is_isolated=True),
        "MIT",
        "native wheel",
        runs_by_default=False,
        usage=_USAGE,
    )
]
