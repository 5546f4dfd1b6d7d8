"""A run of the usual text backends beside a loop that only extracts: running.py [CORPUS]"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from common import timed_command

from pdfgauge.backends.backend import Request
from pdfgauge.backends.registry import known_backends
from pdfgauge.progress import ignore_progress
from pdfgauge.runs.corpora import load_corpora

corpus = sys.argv[1] if sys.argv[1:] else "full"
documents = load_corpora([corpus], "utf-8", None, ignore_progress).documents
backends = [
    backend
    for backend in known_backends().values()
    if backend.runs_by_default and not backend.is_ocr and "pdf" in backend.takes
]

started = time.perf_counter()
for backend in backends:
    for document in documents:
        with suppress(Exception):
            list(backend.extract(Request(document.path.read_bytes(), backend.options)))
serial = time.perf_counter() - started

with tempfile.TemporaryDirectory() as scratch:
    named = [word for backend in backends for word in ("-b", backend.name)]
    cold, again = (
        timed_command("run", corpus, *named, "-o", f"{scratch}/run", cache=Path(scratch))[0]
        for _ in range(2)
    )
print("| Results | Bare loop, s | Cold run, s | Of the loop | Second run, s | Against the first |")
print("|---|---|---|---|---|---|")
size, first = f"{len(documents):,} × {len(backends)}", f"{cold:.0f} | {cold / serial:.2f}"
print(f"| {size} | {serial:.0f} | {first} | {again:.1f} | {cold / again:.1f}x |")
