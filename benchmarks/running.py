"""Whole runs beside less work on the same documents: running.py [default|loop] [CORPUS]

`default` holds the default run of `core` against six text-layer backends alone. `loop` holds the
usual text backends on `full` against a loop that only extracts.
"""

import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from common import cpu_seconds_of_commands, timed_command

from pdfgauge.backends.backend import Request
from pdfgauge.backends.registry import known_backends
from pdfgauge.progress import ignore_progress
from pdfgauge.runs.corpora import load_corpora
from pdfgauge.runs.store import load_run

SIX = ("pdftotext", "pdfminer", "pdfplumber", "pymupdf", "pypdf", "pypdfium2")


def options_for(names: Iterable[str]) -> list[str]:
    return [word for name in names for word in ("-b", name)]


def cold_run(corpus: str, names: Iterable[str]) -> tuple[int, float, float, float]:
    """The number of outputs, the wall and CPU seconds, and the part of the latter that is OCR."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, before = Path(scratch, "run"), cpu_seconds_of_commands()
        arguments = ("run", corpus, *options_for(names), "--jobs", 2, "-o", folder)
        wall, _ = timed_command(*arguments, cache=Path(scratch))
        cpu = cpu_seconds_of_commands() - before
        run = load_run(folder)
    ocr = [label for label, backend in run.backends.items() if backend.is_ocr]
    of_ocr = run.scores["cpu_seconds"][run.scores["backend"].isin(ocr)].sum()
    return (run.scores["status"] != "skipped").sum(), wall, cpu, of_ocr


def default_against_six(corpus: str = "core") -> None:
    runs = {"Six text-layer backends": cold_run(corpus, SIX), "The default": cold_run(corpus, ())}
    _, wall_of_six, cpu_of_six, _ = next(iter(runs.values()))
    print("| Cold run | Outputs | Wall, s | Of the six | CPU, s | Of the six | CPU in OCR, s |")
    print("|---|---|---|---|---|---|---|")
    for title, (outputs, wall, cpu, of_ocr) in runs.items():
        times = f"{wall:.0f} | {wall / wall_of_six:.1f}x | {cpu:.0f} | {cpu / cpu_of_six:.1f}x"
        print(f"| {title} | {outputs:,} | {times} | {of_ocr:.0f} |")
    print()


def run_against_loop(corpus: str = "full") -> None:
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
        named = options_for(backend.name for backend in backends)
        cold, again = (
            timed_command("run", corpus, *named, "-o", f"{scratch}/run", cache=Path(scratch))[0]
            for _ in range(2)
        )
    print(
        "| Results | Bare loop, s | Cold run, s | Of the loop | Second run, s | Against the first |"
    )
    print("|---|---|---|---|---|---|")
    size, first = f"{len(documents):,} × {len(backends)}", f"{cold:.0f} | {cold / serial:.2f}"
    print(f"| {size} | {serial:.0f} | {first} | {again:.1f} | {cold / again:.1f}x |")


MEASURES = {"default": default_against_six, "loop": run_against_loop}
for name in sys.argv[1:2] or MEASURES:
    MEASURES[name](*sys.argv[2:])
