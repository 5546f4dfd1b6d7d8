from dataclasses import replace

from pdfgauge.backends.backend import Backend, Program, Request
from pdfgauge.programs.system import call


def extract(request: Request) -> list[str]:
    flags = ["-layout"] if request.options.get("layout") else []
    output = call("pdftotext", [*flags, "-enc", "UTF-8", "-", "-"], stdin=request.pdf)
    # It ends every page with a form feed.
    return output.decode("utf-8", "replace").removesuffix("\f").split("\f")


_USAGE = "pdftotext -enc UTF-8 file.pdf -"
_PLAIN = Backend(
    "pdftotext", extract, Program("pdftotext", "-v"), "GPL-2.0-or-later", "program", usage=_USAGE
)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pdftotext-layout",
        options={"layout": True},
        usage=_USAGE.replace("-enc", "-layout -enc"),
    ),
]
