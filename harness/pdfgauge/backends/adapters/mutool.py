from pdfgauge.backends.backend import Backend, Program, Request
from pdfgauge.backends.user_tools import as_file
from pdfgauge.external.programs import call


def extract(request: Request) -> list[str]:
    with as_file(request.pdf) as path:
        output = call("mutool", ["draw", "-q", "-F", "txt", "-o", "-", path])
    # It ends every page with a form feed and a line feed.
    return output.decode("utf-8", "replace").removesuffix("\f\n").split("\f\n")


BACKENDS = [
    Backend(
        "mutool",
        extract,
        Program("mutool", "-v"),
        "AGPL-3.0",
        "program",
        runs_by_default=False,
        usage="mutool draw -q -F txt -o - file.pdf",
    )
]
