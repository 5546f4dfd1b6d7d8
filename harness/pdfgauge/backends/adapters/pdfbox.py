import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from pdfgauge.backends.backend import Backend, Package, Request
from pdfgauge.backends.java import JAVA, JAVA_PROGRAMS, start_java
from pdfgauge.external.programs import RUNTIME_SOURCES
from pdfgauge.workers.runtime import Runtime

_FOLDER = Path("/usr/share/java")
_JARS = [_FOLDER / f"{name}.jar" for name in ("pdfbox2", "fontbox2", "commons-logging")]


@cache
def _runtime() -> Runtime:
    return start_java("PdfBox", _JARS)


def extract(request: Request) -> list[str]:
    return _runtime().convert(request.pdf).split("\f")


def _version() -> str | None:
    if not all(jar.exists() for jar in _JARS):
        return None
    with ZipFile(_JARS[0]) as jar:
        properties = jar.read("org/apache/pdfbox/resources/version.properties").decode()
    return str(re.findall(r"pdfbox\.version=(\S+)", properties)[0])


_CLASS_PATH = ":".join(map(str, [_FOLDER / "pdfbox2-tools.jar", *_JARS]))
BACKENDS = [
    Backend(
        "pdfbox",
        extract,
        replace(JAVA, data=lambda: [RUNTIME_SOURCES, *_JARS], package=Package("pdfbox", _version)),
        "Apache-2.0",
        "Java",
        runs_by_default=False,
        usage=f"java -cp {_CLASS_PATH} org.apache.pdfbox.tools.ExtractText -console file.pdf",
        needs=JAVA_PROGRAMS,
    )
]
