from dataclasses import replace

from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    import pymupdf

    with pymupdf.open(stream=request.pdf, filetype="pdf") as document:
        return [page.get_text(**request.options) for page in document.pages()]


_USAGE = 'import pymupdf; text = "\\n".join(p.get_text() for p in pymupdf.open("file.pdf"))'
_PLAIN = Backend("pymupdf", extract, Library("pymupdf"), "AGPL-3.0", "native wheel", usage=_USAGE)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pymupdf-sort",
        options={"sort": True},
        runs_by_default=False,
        usage=_USAGE.replace("text()", "text(sort=True)"),
    ),
]
