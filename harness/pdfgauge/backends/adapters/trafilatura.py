from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.model.file_types import FileType


def extract(request: Request) -> list[str]:
    import trafilatura

    # Its plain text has pipes in tables too, which would count as errors there.
    output_format = str(request.options["output_format"])
    return [trafilatura.extract(request.pdf, output_format=output_format) or ""]


_USAGE = (
    "import trafilatura; "
    'text = trafilatura.extract(open("file.html", "rb").read(), output_format="markdown")'
)
BACKENDS = [
    Backend(
        "trafilatura",
        extract,
        Library("trafilatura"),
        "Apache-2.0",
        options={"output_format": "markdown"},
        writes_markdown=True,
        usage=_USAGE,
        takes=(FileType.HTML,),
    )
]
