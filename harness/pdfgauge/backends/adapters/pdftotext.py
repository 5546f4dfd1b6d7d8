from pdfgauge.backends.backend import Backend, Program, Request
from pdfgauge.programs.system import call


def extract(request: Request) -> list[str]:
    flags = ["-layout"] if request.options.get("layout") else []
    output = call("pdftotext", [*flags, "-enc", "UTF-8", "-", "-"], stdin=request.pdf)
    # It ends every page with a form feed.
    return output.decode("utf-8", "replace").removesuffix("\f").split("\f")


_POPPLER = Program("pdftotext", "-v")
BACKENDS = [
    Backend("pdftotext", extract, _POPPLER, "GPL-2.0-or-later"),
    Backend("pdftotext-layout", extract, _POPPLER, "GPL-2.0-or-later", options={"layout": True}),
]
