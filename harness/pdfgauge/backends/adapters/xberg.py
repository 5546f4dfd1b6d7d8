from pdfgauge.backends.backend import Backend, Library, Request

# A form feed would be trimmed as white space at either end of the text.
_PAGE_START = "PDFGAUGE-PAGE-START"


def extract(request: Request) -> list[str]:
    import asyncio

    import xberg

    pages = xberg.PageConfig(insert_page_markers=True, marker_format=f"\n\n{_PAGE_START}\n\n")
    config = xberg.ExtractionConfig(pages=pages, **request.options)
    document = xberg.ExtractInput(kind="bytes", bytes=request.pdf, mime_type="application/pdf")
    output = asyncio.run(xberg.extract(document, config))
    if output.errors:
        raise ValueError(output.errors[0].message)
    return str(output.results[0].content).replace(_PAGE_START, "", 1).split(_PAGE_START)


_USAGE = (
    "import asyncio, xberg; config = xberg.ExtractionConfig(use_cache=False, disable_ocr=True); "
    'text = asyncio.run(xberg.extract(xberg.ExtractInput(uri="file.pdf"), config))'
    ".results[0].content"
)
BACKENDS = [
    Backend(
        "xberg",
        extract,
        Library("xberg", is_isolated=True),
        "MIT",
        "native wheel",
        # Its cache would keep the user's text on disk, and falsify the time.
        options={"use_cache": False, "disable_ocr": True},
        runs_by_default=False,
        usage=_USAGE,
    )
]
