"""Time our extractor beside its peers, and watch its memory as the pages grow.

Each argument is a folder of PDFs, or one PDF. With none, it times the fixtures of `core`.
Each backend runs in its own worker, and they take turns file by file, so that load hits all alike.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from timeit import timeit

import pypdfium2
from common import book, timed_command

import pdfgauge
from pdfgauge.backends.specs import choose
from pdfgauge.corpus.discovery import pdfs_in
from pdfgauge.corpus.documents import BUILT_IN, load_corpus
from pdfgauge.workers.limits import Limits

OURS, PEERS = "pdfgauge", ["pypdf", "pdfminer", "pymupdf4llm"]
TURNS = 2


def compare(job: str, pdfs: list[bytes]) -> None:
    """Print the CPU time for a page, over the files that every backend reads."""
    totals, pages, files = dict.fromkeys(workers, 0.0), 0, 0
    for pdf in pdfs:
        done = {
            name: [worker.extract(pdf, None, Limits(3600)) for _ in range(TURNS)]
            for name, worker in workers.items()
        }
        if all(turn.status == "ok" for turns in done.values() for turn in turns):
            pages, files = pages + len(pypdfium2.PdfDocument(pdf)), files + 1
            for name, turns in done.items():
                totals[name] += min(turn.cpu_seconds for turn in turns)
    times = " | ".join(f"{1000 * totals[name] / pages:,.1f}" for name in [OURS, *PEERS])
    ratios = " | ".join(f"{totals[peer] / totals[OURS]:.2f}x" for peer in PEERS)
    print(f"| {job} | {files} of {len(pdfs)} | {pages} | {times} | {ratios} |", flush=True)


documents = load_corpus(BUILT_IN / "core").documents
core = [document.path.read_bytes() for document in documents if document.tags["kind"] == "text"]
with ExitStack() as stack:
    chosen, _ = choose([OURS, *PEERS])
    workers = {resolved.label: stack.enter_context(resolved.worker()) for resolved in chosen}
    columns = ["Job", "Files", "Pages", "Ours, ms", *(f"{peer}, ms" for peer in PEERS)]
    columns += (f"Against {peer}" for peer in PEERS)
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for top in map(Path, sys.argv[1:]):
        compare(top.name, [path.read_bytes() for _, path in pdfs_in(top)])
    if not sys.argv[1:]:
        compare("Every ninth fixture of `core`", core[::9])
auto, never = (
    min(
        timeit(lambda mode=mode: [pdfgauge.extract(pdf, ocr=mode) for pdf in core[::9]], number=1)
        for _ in range(3)
    )
    for mode in ("auto", "never")
)
print(f"\n`--ocr auto` against `never` on every ninth fixture of `core`: {auto / never - 1:+.1%}")
print("\n| Pages | Seconds | Peak, MB |\n|---|---|---|")
with tempfile.TemporaryDirectory() as scratch:
    outputs = ["-T", f"{scratch}/a.txt", "-M", f"{scratch}/a.md", "-J", f"{scratch}/a.json"]
    for pages in (100, 1000):
        (path := Path(scratch, "book.pdf")).write_bytes(book(core[::9], pages))
        seconds, megabytes = timed_command("extract", path, *outputs, "--ocr", "never")
        print(f"| {pages:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
