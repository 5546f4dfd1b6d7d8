from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from kreuzberg import ExtractionConfig, PageConfig, extract_bytes_sync

    # Its per-page text lacks the clean-up that `content` gets, so page breaks are marked in that.
    pages = PageConfig(insert_page_markers=True, marker_format="\f")
    config = ExtractionConfig(pages=pages, **request.options)
    return [extract_bytes_sync(request.pdf, "application/pdf", config).content]


_USAGE = (
    "import kreuzberg; config = kreuzberg.ExtractionConfig(use_cache=False); "
    'text = kreuzberg.extract_file_sync("file.pdf", config=config).content'
)
BACKENDS = [
    Backend(
        "kreuzberg",
        extract,
        Library("kreuzberg", is_isolated=True),
        "MIT",
        "native wheel",
        # Its cache would keep the user's text on disk, and falsify the time.
        options={"use_cache": False},
        runs_by_default=False,
        usage=_USAGE,
    )
]
