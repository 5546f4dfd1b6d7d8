"""Extracting and scoring a book: long_document.py [PAGES…]"""

import sys
import time
from random import Random

from common import book

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN, load_corpus


def timed(job, *arguments):
    started = time.perf_counter()
    return job(*arguments), time.perf_counter() - started


def with_errors(text, random):
    return "".join("x" if random.random() < 0.01 else letter for letter in text)


documents = load_corpus(BUILT_IN / "core").documents
pdfs = [document.path.read_bytes() for document in documents if document.tags["kind"] == "text"][
    ::9
]
print(
    "| Pages | Characters | Extraction, s | ms a page | Score, 1% errors, s | Score, reversed, s |"
)
print("|---|---|---|---|---|---|")
for pages in map(int, sys.argv[1:] or (100, 1000)):
    document, seconds = timed(pdfgauge.extract, book(pdfs, pages))
    truth = document.text
    good = timed(pdfgauge.score, truth, with_errors(truth, Random(0)))[1]
    hopeless = timed(pdfgauge.score, truth, "\n".join(line[::-1] for line in truth.split("\n")))[1]
    times = f"{seconds:.1f} | {1000 * seconds / pages:.1f} | {good:.1f} | {hopeless:.1f}"
    print(f"| {pages:,} | {len(truth):,} | {times} |", flush=True)
