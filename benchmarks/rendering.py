"""Fixtures a second for each producer: .venv/bin/python benchmarks/rendering.py"""

import tempfile
import time
from pathlib import Path

from pdfgauge.external.programs import cores
from pdfgauge.runs.generation import generate
from pdfgauge_generators.producers.registry import PRODUCERS

TEXTS = 'texts = "*"\nlayouts = ["one-column", "two-columns"]'
SETS = {
    **{name: f'{TEXTS}\nproducers = "{name}"' for name in PRODUCERS if PRODUCERS[name].write},
    "scans": f'{TEXTS}\nscans = "200dpi"',
    "genres": 'genres = "*"\nproducers = "*"',
}


def main():
    print(f"| Producer | Fixtures | Seconds on {cores()} cores | Fixtures a second |")
    print("|---" * 4 + "|")
    for name, factors in SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            suite = Path(folder, "suite.toml")
            suite.write_text(f"[[set]]\n{factors}")
            started = time.perf_counter()
            count = generate(suite, Path(folder, "corpus"))
            seconds = time.perf_counter() - started
        print(f"| {name} | {count} | {seconds:.1f} | {count / seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
