from io import BytesIO

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pdfminer.high_level import extract_text

    # It ends every page with a form feed.
    return extract_text(BytesIO(request.pdf)).removesuffix("\f").split("\f")


_USAGE = 'from pdfminer.high_level import extract_text; text = extract_text("file.pdf")'
BACKENDS = [Backend("pdfminer", extract, Library("pdfminer.six"), "MIT", usage=_USAGE)]
