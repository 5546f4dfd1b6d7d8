from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.model.file_types import FileType


def extract(request: Request) -> list[str]:
    from bs4 import BeautifulSoup

    return [BeautifulSoup(request.pdf, "html.parser").get_text(str(request.options["separator"]))]


_USAGE = (
    'import bs4; text = bs4.BeautifulSoup(open("file.html", "rb"), "html.parser").get_text("\\n")'
)
BACKENDS = [
    Backend(
        "beautifulsoup",
        extract,
        Library("beautifulsoup4"),
        "MIT",
        options={"separator": "\n"},
        usage=_USAGE,
        takes=(FileType.HTML,),
    )
]
