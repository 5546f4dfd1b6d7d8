from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.model.file_types import FileType


def extract(request: Request) -> list[str]:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import bytes_to_str, detect_encoding

    html = bytes_to_str(request.pdf, detect_encoding(request.pdf, from_html_meta=True))
    return [extract_plain_text(html, **request.options)]


BACKENDS = [
    Backend(
        "resiliparse",
        extract,
        Library("resiliparse", is_isolated=True),
        "Apache-2.0",
        "native wheel",
        options={"main_content": True, "alt_texts": False},
        runs_by_default=False,
        takes=(FileType.HTML,),
    )
]
