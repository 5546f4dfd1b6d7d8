"""The CPU time of `check` on a folder of PDFs, with that of its workers and of Tesseract.

Usage: check_speed.py FOLDER [PYTHON]. PYTHON is that of another install to compare with.
"""

import json
import os
import subprocess
import sys
import tempfile
from typing import Any

from common import cpu_seconds_of_commands

from pdfgauge.check.verdicts import NEAR


def checked(label: str, python: str, cache: str, *options: str) -> dict[str, Any]:
    command = [python, "-m", "pdfgauge", "check", folder, "--jobs", "1", "--json", *options]
    before = cpu_seconds_of_commands()
    printed = subprocess.check_output(command, env=os.environ | {"PDFGAUGE_CACHE_DIR": cache})
    print(f"| {label} | {cpu_seconds_of_commands() - before:.1f} |", flush=True)
    return json.loads(printed)


def is_upheld(quick: dict[str, Any], thorough: dict[str, Any]) -> bool:
    """True if reading every sampled page leaves the pick near the best, with the same faults."""
    losses = {candidate["backend"]: candidate["loss"] for candidate in thorough["backends"]}
    behind = losses.get(quick["best"], 0) - losses.get(thorough["best"], 0)
    return behind < NEAR and quick["ocr_pages"] == thorough["ocr_pages"]


folder, *others = sys.argv[1:]
print("| `check` | CPU seconds |\n|---|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for other in others:
        checked("The other install", other, f"{scratch}/other")
    first = checked("With an empty cache", sys.executable, scratch, "-o", f"{scratch}/check")
    checked("Again", sys.executable, scratch)
    last = checked("Then with --read-all", sys.executable, scratch, "--read-all")
upheld = list(map(is_upheld, first["files"], last["files"]))
for name, part in {"All files": upheld, "Every third": upheld[2::3]}.items():
    print(f"{name}: --read-all upholds {sum(part)} of {len(part)}")
