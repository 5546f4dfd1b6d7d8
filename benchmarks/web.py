"""Time our reader of web pages beside its peers, each in its own worker, from bytes to text."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from pdfgauge.backends.specs import choose
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.runs.generation import generate
from pdfgauge.workers.limits import Limits

PEERS = ["trafilatura", "beautifulsoup", "resiliparse"]


def compare(job: str, pages: list[bytes], turns: int) -> None:
    best = dict.fromkeys(workers, float("inf"))
    for _ in range(turns):
        for name, worker in workers.items():
            done = [worker.extract(page, None, Limits(600), file_type="html") for page in pages]
            assert {each.status for each in done} == {"ok"}, name
            best[name] = min(best[name], sum(each.cpu_seconds for each in done) / len(pages))
    times = " | ".join(f"{1000 * each:,.2f}" for each in best.values())
    ratios = " | ".join(f"{best[peer] / best['pdfgauge']:.2f}x" for peer in PEERS)
    size = sum(map(len, pages)) / len(pages) / 1000
    print(f"| {job}, {size:,.0f} kB | {times} | {ratios} |", flush=True)


def long_page(pages: list[bytes], copies: int) -> bytes:
    """The first page, with every page's article in place of its own."""
    articles = [page.partition(b"<article>")[2].partition(b"</article>")[0] for page in pages]
    return pages[0].replace(articles[0], b"".join(articles) * copies)


with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
    generate("web", Path(scratch), seed=1)
    documents = [d for d in load_corpus(Path(scratch)).documents if d.tags["rendering"] == "server"]
    semantic = [d.path.read_bytes() for d in documents if d.tags["template"] == "semantic"]
    chosen, _ = choose(["pdfgauge", *PEERS])
    workers = {each.label: stack.enter_context(each.worker()) for each in chosen}
    columns = ["Job", "Ours, ms", *(f"{p}, ms" for p in PEERS), *(f"Against {p}" for p in PEERS)]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    compare("One page of `web`, mean", [each.path.read_bytes() for each in documents], 5)
    compare("A long article", [long_page(semantic, 100)], 2)
    for path in sys.argv[1:]:
        compare(Path(path).name, [Path(path).read_bytes()], 3)
