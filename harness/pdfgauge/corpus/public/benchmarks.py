"""The search for public benchmarks in a folder."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from pdfgauge.corpus.entry import Entry
from pdfgauge.corpus.public import olmocr, omnidocbench, opendataloader
from pdfgauge.errors import InputError
from pdfgauge.progress import log

# A clone or a download leaves a benchmark up to this many folders below the one that is named.
MAX_DEPTH = 3


class Benchmark(Protocol):
    """A module that reads one benchmark."""

    def is_in(self, folder: Path) -> bool:
        """Tell quickly if this very folder is the benchmark. A user's own folder must not be."""

    def entries(self, folder: Path) -> Iterator[Entry]:
        """Yield its documents, each with a name that is unique in the benchmark."""


BENCHMARKS: tuple[Benchmark, ...] = (olmocr, omnidocbench, opendataloader)


def with_benchmarks(top: Path, ordinary: Iterator[Entry]) -> Iterator[Entry]:
    """Yield the documents of each benchmark under `top`, then those that lie outside them."""
    found = dict(_benchmarks_in(top, MAX_DEPTH))
    faults, is_empty = [], True
    for folder, benchmark in found.items():
        prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
        try:
            entries = list(benchmark.entries(folder))
        except InputError as error:
            faults.append(error)
            continue
        is_empty = False
        yield from (replace(entry, name=prefix + entry.name) for entry in entries)
    for entry in () if top in found else ordinary:
        if not any(map(entry.path.is_relative_to, found)):
            is_empty = False
            yield entry
    # A benchmark that cannot be used stops a run only if there is nothing else to run.
    if faults and is_empty:
        raise faults[0]
    for fault in faults:
        log.warning(f"Left out: {fault}")


def _benchmarks_in(folder: Path, depth: int) -> Iterator[tuple[Path, Benchmark]]:
    # A folder that cannot be read is named by the search for ordinary documents.
    if not os.access(folder, os.R_OK | os.X_OK):
        return
    if benchmark := next((known for known in BENCHMARKS if known.is_in(folder)), None):
        yield folder, benchmark
    elif depth:
        for child in sorted(folder.glob("[!.]*/")):
            if not folder.resolve().is_relative_to(child.resolve()):
                yield from _benchmarks_in(child, depth - 1)
