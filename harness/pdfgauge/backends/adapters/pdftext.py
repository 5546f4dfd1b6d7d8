from pdfgauge.backends.backend import Backend, Library, Request


def extract(request: Request) -> list[str]:
    from pdftext.extraction import paginated_plain_text_output

    return list(paginated_plain_text_output(request.pdf))


_USAGE = 'from pdftext.extraction import plain_text_output; text = plain_text_output("file.pdf")'
BACKENDS = [
    Backend(
        "pdftext",
        extract,
        Library("pdftext", is_isolated=True),
        "Apache-2.0",
        "native wheel",
        runs_by_default=False,
        usage=_USAGE,
    )
]
