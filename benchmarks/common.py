"""What several benchmarks need."""

import logging
import os
import resource
import subprocess
import sys
import time
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

import pypdfium2

# Extractors in workers write their complaints to nowhere too.
logging.disable()

# The process's own peak: the system's figure for a child starts from its parent's size.
_WITH_PEAK = (
    "import atexit, runpy, sys; "
    "status = lambda: open('/proc/self/status').read(); "
    "atexit.register(lambda: print(status().split('VmHWM:')[1].split()[0], file=sys.stderr)); "
    "runpy.run_module('pdfgauge', run_name='__main__')"
)


def timed_command(*arguments: object, cache: Path | None = None) -> tuple[float, float]:
    """The seconds that `pdfgauge` takes, and the megabytes of its own process. For Linux."""
    command = [sys.executable, "-c", _WITH_PEAK, *map(str, arguments)]
    environment = os.environ | ({"PDFGAUGE_CACHE_DIR": str(cache)} if cache else {})
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=environment)
    seconds = time.perf_counter() - started
    assert done.returncode in (0, 5), done.stderr.decode()
    return seconds, int(done.stderr.split()[-1]) / 1000


def cpu_seconds_of_commands() -> float:
    """The CPU time of all the commands that have ended so far, with that of their workers."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def book(pdfs: list[bytes], pages: int) -> bytes:
    """The first page of each of twenty, repeated. They share their fonts, as a real book's do."""
    with pypdfium2.PdfDocument.new() as whole:
        for pdf in islice(cycle(pdfs), 20):
            whole.import_pages(pypdfium2.PdfDocument(pdf), [0] * (pages // 20))
        whole.save(file := BytesIO())
    return file.getvalue()
