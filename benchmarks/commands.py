"""How long each command and Python call takes on one small file, with its start-up."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from timeit import repeat

from pdfgauge.corpus.documents import BUILT_IN

COMMANDS = [
    "--help",
    "clean mine/a.txt",
    "score mine/a.txt mine/a.txt",
    "extract mine/a.pdf",
    "run mine -b pypdf -o run --no-cache",
    "run mine -b pypdf -o run",
    "table run",
    "gate run --baseline baseline.json --accept",
    "report run -o site",
    "check mine/a.pdf --no-cache",
    "check mine/a.pdf",
    "diff mine/a.pdf -b pypdf -b pypdfium2",
    "generate mine/a.txt -o corpus",
    "backends",
    "cache",
]
CALLS = [
    'pdfgauge.cer("oak", "ash")',
    'pdfgauge.extract("mine/a.pdf")',
    'pdfgauge.run("mine", "pypdf", output="run")',
]


def show(label, *arguments):
    environment = os.environ | {"PDFGAUGE_CACHE_DIR": scratch}
    options = {"cwd": scratch, "env": environment, "check": True, "capture_output": True}
    times = repeat(
        lambda: subprocess.run([sys.executable, *arguments], **options), number=1, repeat=2
    )
    print(f"| `{label}` | {min(times):.2f} |", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "mine").mkdir()
    pdf = next((BUILT_IN / "core").glob("en-river-article/typst*.pdf"))
    for suffix in (".pdf", ".txt"):
        shutil.copyfile(pdf.with_suffix(suffix), Path(scratch, f"mine/a{suffix}"))
    print("| On one page | Seconds |\n|---|---|")
    for command in COMMANDS:
        show(command, "-m", "pdfgauge", *command.split())
    for call in CALLS:
        show(call, "-c", f"import pdfgauge; {call}")
