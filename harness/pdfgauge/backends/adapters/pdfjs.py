import json
from functools import cache, partial

from pdfgauge.backends import npm_packages
from pdfgauge.backends.backend import Backend, Package, Program, Request
from pdfgauge.external.programs import RUNTIME_SOURCES, require
from pdfgauge.workers.runtime import Runtime

_NAME = "pdfjs-dist"


@cache
def _runtime(*data_folders: tuple[str, object]) -> Runtime:
    folder = npm_packages.modules_folder(_NAME) / _NAME
    options = json.dumps({name: f"{folder}/{path}" for name, path in data_folders})
    return Runtime([require("node"), RUNTIME_SOURCES / "pdfjs.mjs", folder, options])


def extract(request: Request) -> list[str]:
    return _runtime(*request.options.items()).convert(request.pdf).split("\f")


_NODE = Program(
    "node",
    data=lambda: [RUNTIME_SOURCES, npm_packages.modules_folder(_NAME)],
    package=Package(
        _NAME, partial(npm_packages.installed_version, _NAME), partial(npm_packages.install, _NAME)
    ),
)
_USAGE = (
    "node --input-type=module -e 'console.log = console.warn; "
    'const { getDocument } = await import("pdfjs-dist/legacy/build/pdf.mjs"); '
    'const data = "node_modules/pdfjs-dist/"; const pdf = await getDocument({ url: "file.pdf", '
    'cMapUrl: data + "cmaps/", standardFontDataUrl: data + "standard_fonts/" }).promise; '
    "for (let n = 1; n <= pdf.numPages; n++) { "
    "const { items } = await (await pdf.getPage(n)).getTextContent(); "
    r"""process.stdout.write(items.map(i => i.str + (i.hasEOL ? "\n" : "")).join("") + "\f") }'"""
)
BACKENDS = [
    Backend(
        "pdfjs",
        extract,
        _NODE,
        "Apache-2.0",
        "Node",
        # Without the data in its package, it cannot decode some fonts.
        options={"cMapUrl": "cmaps/", "standardFontDataUrl": "standard_fonts/"},
        runs_by_default=False,
        usage=_USAGE,
        needs=("node", "npm"),
    )
]
