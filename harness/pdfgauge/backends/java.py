"""Starting a Java extractor in a worker. It needs only the standard library."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pdfgauge.backends.backend import Program
from pdfgauge.external.programs import RUNTIME_SOURCES, ProgramError, call, require
from pdfgauge.workers.runtime import Runtime

JAVA = Program("java", "-version", data=lambda: [RUNTIME_SOURCES])
JAVA_PROGRAMS = ("java", "javac")
# With the last two, a process that is killed leaves no files outside the worker's folder.
_FLAGS = ("-Djava.awt.headless=true", "-Djava.io.tmpdir=.", "-XX:-UsePerfData")


def start_java(
    main: str, jars: Sequence[Path], arguments: Sequence[str] = (), output: str = "document.txt"
) -> Runtime:
    """Compile one of our classes in external/runtimes against the jars, and start it."""
    classes = tempfile.mkdtemp()
    path = os.pathsep.join([classes, *map(str, jars)])
    sources = [RUNTIME_SOURCES / f"{name}.java" for name in ("Converter", main)]
    try:
        call("javac", ["-proc:none", "-cp", path, "-d", classes, *sources])
    except ProgramError as error:
        raise ImportError(f"this release does not fit our {main}.java: {error}") from error
    return Runtime([require("java"), *_FLAGS, "-cp", path, main, *arguments], output)
