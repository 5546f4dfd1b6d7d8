from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from liteparse import LiteParse

    # Its OCR downloads models, and by default it stops after 1,000 pages.
    parser = LiteParse(ocr_enabled=False, max_pages=1_000_000, quiet=True)
    return [page.text for page in parser.parse(request.pdf).pages]


_USAGE = (
    'from liteparse import LiteParse; text = LiteParse(ocr_enabled=False).parse("file.pdf").text'
)
BACKENDS = [
    Backend(
        "liteparse",
        extract,
        Library("liteparse", is_isolated=True),
        "Apache-2.0",
        "native wheel",
        runs_by_default=False,
        usage=_USAGE,
    )
]
