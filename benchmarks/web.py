"""Time our reader of web pages beside its peers, each in its own worker, from bytes to text.

Each argument is another page to time, or a folder of them.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from pdfgauge.backends.specs import choose
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.model.file_types import FileType
from pdfgauge.runs.generation import generate
from pdfgauge.workers.limits import Limits

PEERS = ["trafilatura", "beautifulsoup", "resiliparse"]


def compare(job: str, pages: list[bytes], turns: int) -> None:
    best = dict.fromkeys(workers, float("inf"))
    for _ in range(turns):
        for name, worker in workers.items():
            done = [
                worker.extract(page, None, Limits(600), file_type=FileType.HTML) for page in pages
            ]
            assert {extraction.status for extraction in done} == {"ok"}, name
            best[name] = min(
                best[name], sum(extraction.cpu_seconds for extraction in done) / len(pages)
            )
    times = " | ".join(f"{1000 * seconds:,.2f}" for seconds in best.values())
    ratios = " | ".join(f"{best[peer] / best['pdfgauge']:.2f}x" for peer in PEERS)
    size = sum(map(len, pages)) / len(pages) / 1000
    print(f"| {job}, {size:,.0f} kB | {times} | {ratios} |", flush=True)


def long_page(pages: list[bytes], copies: int) -> bytes:
    """The first page, with every page's article in place of its own."""
    articles = [page.partition(b"<article>")[2].partition(b"</article>")[0] for page in pages]
    return pages[0].replace(articles[0], b"".join(articles) * copies)


with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
    generate("web", Path(scratch), seed=1)
    documents = [
        document
        for document in load_corpus(Path(scratch)).documents
        if document.tags["rendering"] == "server"
    ]
    semantic = [
        document.path.read_bytes()
        for document in documents
        if document.tags["template"] == "semantic"
    ]
    chosen, _ = choose(["pdfgauge", *PEERS])
    workers = {resolved.label: stack.enter_context(resolved.worker()) for resolved in chosen}
    columns = [
        "Job",
        "Ours, ms",
        *(f"{peer}, ms" for peer in PEERS),
        *(f"Against {peer}" for peer in PEERS),
    ]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    compare("One page of `web`, mean", [document.path.read_bytes() for document in documents], 5)
    compare("A long article", [long_page(semantic, 100)], 2)
    for path in map(Path, sys.argv[1:]):
        files = sorted(path.glob("*.html")) if path.is_dir() else [path]
        compare(path.name, [file.read_bytes() for file in files], 3)
