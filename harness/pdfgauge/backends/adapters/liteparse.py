from dataclasses import replace

from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.backends.tesseract_models import TESSERACT, has_models, models_of
from pdfgauge.external import tesseract
from pdfgauge.model.file_types import FileType


def extract(request: Request, **ocr: str) -> list[str]:
    from liteparse import LiteParse

    pages = LiteParse(quiet=True, **request.options, **ocr).parse(request.pdf).pages
    return [page.markdown if "output_format" in request.options else page.text for page in pages]


def extract_with_ocr(request: Request) -> list[str]:
    # Without the system's models it would download its own.
    folder = str(tesseract.data_files()[0]) if has_models() else ""
    return extract(request, ocr_language="+".join(models_of(request)), tessdata_path=folder)


# By default it stops after 1,000 pages.
_ALL_PAGES = {"max_pages": 1_000_000}
_USAGE = (
    "from liteparse import LiteParse; "
    'pages = LiteParse({}, max_pages=1_000_000).parse("file.pdf").pages; '
    'text = "\\n".join(p.{} for p in pages)'
)
_PLAIN = Backend(
    "liteparse",
    extract,
    Library("liteparse", is_isolated=True),
    "Apache-2.0",
    "native wheel",
    options={"ocr_enabled": False} | _ALL_PAGES,
    runs_by_default=False,
    usage=_USAGE.format("ocr_enabled=False", "text"),
)
_MARKDOWN = replace(
    _PLAIN,
    name="liteparse-markdown",
    options={"output_format": "markdown", **_PLAIN.options},
    writes_markdown=True,
    usage=_USAGE.format('output_format="markdown", ocr_enabled=False', "markdown"),
)
BACKENDS = [
    _PLAIN,
    _MARKDOWN,
    replace(
        _MARKDOWN,
        name="liteparse-ocr",
        extract=extract_with_ocr,
        source=Library("liteparse", is_isolated=True, programs=(TESSERACT,)),
        options={"output_format": "markdown", "ocr_backend": "tesseract", **_ALL_PAGES},
        languages=tesseract.LANGUAGES,
        usage="",
        takes=(FileType.PDF, FileType.IMAGE),
        is_equipped=has_models,
    ),
]
