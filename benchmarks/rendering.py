"""Fixtures a second for each producer: .venv/bin/python benchmarks/rendering.py"""

import tempfile
import time
from pathlib import Path

from pdfgauge.external.programs import cores
from pdfgauge.runs.generation import generate
from pdfgauge_generators.producers.registry import PRODUCERS

SETS = {name: f'producers = "{name}"' for name in PRODUCERS} | {"scans": 'scans = "200dpi"'}


def main():
    print(f"| Producer | Fixtures | Seconds on {cores()} cores | Fixtures a second |")
    print("|---" * 4 + "|")
    for name, factors in SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            suite = Path(folder, "suite.toml")
            suite.write_text(
                f'[[set]]\ntexts = "*"\nlayouts = ["one-column", "two-columns"]\n{factors}'
            )
            started = time.perf_counter()
            count = generate(suite, Path(folder, "corpus"))
            seconds = time.perf_counter() - started
        print(f"| {name} | {count} | {seconds:.1f} | {count / seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
