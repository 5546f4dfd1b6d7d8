from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    import playa

    with playa.parse(request.pdf) as document:
        return [page.extract_text() for page in document.pages]


_USAGE = (
    'import playa; pdf = playa.open("file.pdf"); '
    'text = "\\n".join(p.extract_text() for p in pdf.pages)'
)
BACKENDS = [
    Backend(
        "playa",
        extract,
        Library("playa-pdf", extras=("crypto",), is_isolated=True),
        "MIT",
        runs_by_default=False,
        usage=_USAGE,
    )
]
