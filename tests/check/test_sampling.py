import random

import pikepdf
import pytest

from pdfgauge.check.checker import Checker
from pdfgauge.check.file_sampling import MARGIN, MIN_SAMPLE, RISK, in_random_order, is_settled
from pdfgauge.check.gathering import Gatherer
from pdfgauge.corpus.documents import BUILT_IN


def test_a_clear_lead_is_settled_sooner_than_a_tie():
    def needed(lead):
        losses = ({"a": [0] * size, "b": [lead] * size} for size in range(1, 1000))
        return next(len(known["a"]) for known in losses if is_settled("a", known, 10**6))

    assert MIN_SAMPLE == needed(0.3) < needed(0) < 100


def test_a_backend_that_fails_rarely_but_badly_is_seldom_settled_on():
    # It is a little better on most files, and over all of them worse by the margin.
    files = [(1, 0)] * 60 + [(0, 0.01)] * 940
    assert sum(own - other for own, other in files) / len(files) > MARGIN
    shuffle, wrong, trials = random.Random(1).shuffle, 0, 200
    for _ in range(trials):
        shuffle(files)
        own, other = zip(*files[:600], strict=True)
        wrong += is_settled("a", {"a": own, "b": other}, len(files))
    assert wrong <= RISK * trials


def test_new_files_leave_the_order_of_the_others():
    names = [f"file{number}" for number in range(50)]
    order = in_random_order(names[:40])
    assert order != names[:40]
    assert [name for name in in_random_order(reversed(names)) if name in order] == order


@pytest.mark.parametrize(
    ("last", "read"),
    [("en-river-article/typst_*", [0]), ("*/*permuted-to-unicode", [0, 1, 2])],
)
def test_ocr_reads_a_further_page_only_if_it_may_change_the_verdict(last, read, tmp_path):
    with pikepdf.new() as book:
        for pattern in ("en-river-article/typst_*", "en-river-article/typst_*", last):
            with pikepdf.open(next((BUILT_IN / "core").glob(f"{pattern}.pdf"))) as source:
                book.pages.append(source.pages[0])
                book.save(tmp_path / "book.pdf")
    gatherer, backends = Gatherer(1), Checker.ready(["pypdfium2", "pymupdf"]).text_backends
    files = gatherer.open({"book": tmp_path / "book.pdf"}, [])
    (evidence,) = gatherer.gather(files, backends, 3, "en", reads_all=False)
    assert list(evidence.references) == read
