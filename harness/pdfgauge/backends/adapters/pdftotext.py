from dataclasses import replace
from pathlib import Path

from pdfgauge.backends.backend import Backend, Program, Request
from pdfgauge.external.programs import call, require


def extract(request: Request) -> list[str]:
    flags = ["-layout"] if request.options.get("layout") else []
    output = call("pdftotext", [*flags, "-enc", "UTF-8", "-", "-"], stdin=request.pdf)
    # It ends every page with a form feed.
    return output.decode("utf-8", "replace").removesuffix("\f").split("\f")


def _poppler_data() -> list[Path]:
    """Return the folders of Poppler's CMaps, without which many CJK fonts give no text."""
    prefix = Path(require("pdftotext")).parents[1]
    return [root / "share/poppler" for root in dict.fromkeys([prefix, Path("/usr")])]


_USAGE = "pdftotext -enc UTF-8 file.pdf -"
_PLAIN = Backend(
    "pdftotext",
    extract,
    Program("pdftotext", "-v", data=_poppler_data),
    "GPL-2.0-or-later",
    "program",
    usage=_USAGE,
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
