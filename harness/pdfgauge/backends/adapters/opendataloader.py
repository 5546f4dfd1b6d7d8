from functools import cache
from importlib.resources import files
from pathlib import Path

from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.backends.java import JAVA, JAVA_PROGRAMS, start_java
from pdfgauge.workers.runtime import Runtime

_PAGE_START = "PDFGAUGE-PAGE-START"


@cache
def _runtime(*flags: str) -> Runtime:
    # Its Python function starts Java at each call, so we call the jar in its wheel ourselves.
    jar = Path(str(files("opendataloader_pdf") / "jar" / "opendataloader-pdf-cli.jar"))
    arguments = [*flags, f"--markdown-page-separator={_PAGE_START}", "document.pdf"]
    return start_java("OpenDataLoader", [jar], arguments, "document.md")


def extract(request: Request) -> list[str]:
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in request.options.items())
    markdown = _runtime(*flags).convert(request.pdf)
    return markdown.removeprefix(_PAGE_START).split(_PAGE_START)


_USAGE = (
    'import opendataloader_pdf; text = opendataloader_pdf.convert("file.pdf", format="markdown", '
    'image_output="off", to_stdout=True)'
)
BACKENDS = [
    Backend(
        "opendataloader",
        extract,
        Library("opendataloader-pdf", is_isolated=True, programs=(JAVA,)),
        "Apache-2.0",
        "Java",
        # Writing out the pictures would count as its time.
        options={"format": "markdown", "image_output": "off"},
        writes_markdown=True,
        runs_by_default=False,
        usage=_USAGE,
        needs=JAVA_PROGRAMS,
    )
]
