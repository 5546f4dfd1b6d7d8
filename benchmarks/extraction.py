"""Time our extractor beside pdfminer.six and pypdf, and watch its memory as the pages grow."""

import subprocess
import sys
import tempfile
import time
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

import pypdf
import pypdfium2
from pdfminer.high_level import extract_text

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN, load_corpus

READERS = {
    "ours": lambda pdf: pdfgauge.extract(pdf).text,
    "pdfminer": lambda pdf: extract_text(BytesIO(pdf)),
    "pypdf": lambda pdf: [page.extract_text() for page in pypdf.PdfReader(BytesIO(pdf)).pages],
}
PEAK = (
    "import atexit, runpy; "
    "status = lambda: open('/proc/self/status').read(); "
    "atexit.register(lambda: print(status().split('VmHWM:')[1].split()[0])); "
    "runpy.run_module('pdfgauge', run_name='__main__')"
)


def compare(job: str, pdfs: list[bytes], turns: int) -> None:
    best = dict.fromkeys(READERS, float("inf"))
    for _ in range(turns):
        for name, read in READERS.items():
            started = time.process_time()
            for pdf in pdfs:
                read(pdf)
            best[name] = min(best[name], (time.process_time() - started) / len(pdfs))
    times = " | ".join(f"{1000 * each:,.1f}" for each in best.values())
    ratios = " | ".join(f"{best[peer] / best['ours']:.2f}x" for peer in ("pdfminer", "pypdf"))
    print(f"| {job} | {times} | {ratios} |", flush=True)


def book(pdfs: list[bytes], pages: int) -> bytes:
    """Each source's pages share its fonts, as a real book's do."""
    with pypdfium2.PdfDocument.new() as whole:
        for pdf in islice(cycle(pdfs), 20):
            whole.import_pages(pypdfium2.PdfDocument(pdf), [0] * (pages // 20))
        whole.save(file := BytesIO())
    return file.getvalue()


documents = load_corpus(BUILT_IN / "core").documents
core = [each.pdf.read_bytes() for each in documents if each.tags["kind"] == "text"]
print("| Job | Ours, ms | pdfminer.six, ms | pypdf, ms | Against pdfminer.six | Against pypdf |")
print("|---|---|---|---|---|---|")
compare("One fixture of `core`, mean", core, 2)
compare("500 pages", [book(core[::6], 500)], 1)
for path in sys.argv[1:]:
    compare(Path(path).name, [Path(path).read_bytes()], 3)
with tempfile.TemporaryDirectory() as scratch:
    for pages in (100, 500, 2000):
        (path := Path(scratch, "book.pdf")).write_bytes(book(core[::6], pages))
        command = [sys.executable, "-c", PEAK, "extract", path, "-T", Path(scratch, "book.txt")]
        peak = subprocess.run(command, capture_output=True, text=True).stdout
        print(f"{pages:,} pages: {int(peak) / 1000:.0f} MB")
