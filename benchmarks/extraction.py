"""Time our extractor beside pdfminer.six and pypdf, and watch its memory as the pages grow."""

import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path
from timeit import timeit

import pypdf
from common import book, timed_command
from pdfminer.high_level import extract_text

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN, load_corpus

READERS = {
    "ours": lambda pdf: pdfgauge.extract(pdf).text,
    "pdfminer": lambda pdf: extract_text(BytesIO(pdf)),
    "pypdf": lambda pdf: [page.extract_text() for page in pypdf.PdfReader(BytesIO(pdf)).pages],
}


def compare(job: str, pdfs: list[bytes], turns: int) -> None:
    best = dict.fromkeys(READERS, float("inf"))
    for _ in range(turns):
        for name, read in READERS.items():
            started = time.process_time()
            for pdf in pdfs:
                read(pdf)
            best[name] = min(best[name], (time.process_time() - started) / len(pdfs))
    times = " | ".join(f"{1000 * seconds:,.1f}" for seconds in best.values())
    ratios = " | ".join(f"{best[peer] / best['ours']:.2f}x" for peer in ("pdfminer", "pypdf"))
    print(f"| {job} | {times} | {ratios} |", flush=True)


documents = load_corpus(BUILT_IN / "core").documents
core = [document.path.read_bytes() for document in documents if document.tags["kind"] == "text"]
print("| Job | Ours, ms | pdfminer.six, ms | pypdf, ms | Against pdfminer.six | Against pypdf |")
print("|---|---|---|---|---|---|")
compare("One fixture of `core`, mean", core, 2)
compare("500 pages", [book(core[::9], 500)], 1)
auto, never = (
    min(
        timeit(lambda mode=mode: [pdfgauge.extract(pdf, ocr=mode) for pdf in core], number=1)
        for _ in range(3)
    )
    for mode in ("auto", "never")
)
for path in sys.argv[1:]:
    compare(Path(path).name, [Path(path).read_bytes()], 3)
print(f"\n`--ocr auto` against `never` on those fixtures: {auto / never - 1:+.1%}")
with tempfile.TemporaryDirectory() as scratch:
    for pages in (100, 500, 2000):
        (path := Path(scratch, "book.pdf")).write_bytes(book(core[::9], pages))
        _, megabytes = timed_command("extract", path, "-T", Path(scratch, "book.txt"))
        print(f"{pages:,} pages: {megabytes:.0f} MB")
