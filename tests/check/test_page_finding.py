import json

import pikepdf
import pypdfium2
import pytest

from pdfgauge.check.checker import Checker
from pdfgauge.check.gathering import Gatherer
from pdfgauge.check.page_finding import UnpagedText
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.review.page_readings import read_page

TEXTS = (
    "en-river-article/typst*",
    "de-protokoll/*serif",
    "ja-ferry-essay/chromium_vertical*jp",
    "en-price-list/*serif",
)


@pytest.fixture
def pages(tmp_path):
    """The pages of long.pdf, whose output is in `paged` with form feeds and in `whole` without."""
    with pikepdf.new() as joined:
        for text in TEXTS:
            source = min((BUILT_IN / "core").glob(f"{text}.pdf"))
            with pikepdf.open(source) as pdf:
                joined.pages.append(pdf.pages[0])
        joined.save(tmp_path / "long.pdf")
    with pypdfium2.PdfDocument(tmp_path / "long.pdf") as pdf:
        texts = ["\n".join(page.get_textpage().get_text_range().splitlines()) for page in pdf]
    for folder, separator in {"paged": "\f", "whole": "\n\n"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "long.txt").write_text(separator.join(texts))
    return texts


def test_a_page_is_found_in_any_order_and_inside_one_long_line(pages):
    backwards = ["\n".join(page.splitlines()[::-1]) for page in pages]
    for parts, separator in ((backwards, "\n"), ([" ".join(page.split()) for page in pages], " ")):
        whole = UnpagedText(separator.join(parts))
        assert [whole.page_like([page]).split() for page in pages] == list(map(str.split, parts))


def test_a_page_that_the_output_lacks_is_not_found(pages):
    assert UnpagedText("\n".join(pages[1:])).page_like(["", pages[0]]) == ""
    assert UnpagedText("").page_like(pages) == ""


def test_check_and_diff_take_it_as_they_do_with_form_feeds(pages, pdfgauge_command):
    backends = "-b", "dir:paged", "-b", "dir:whole"
    done = pdfgauge_command("check", "long.pdf", *backends, "--pages=1", "--json")
    first, second = json.loads(done.out)["files"][0]["backends"]
    assert first["status"] == second["status"] == "ok"
    assert first["estimated_cer"] == second["estimated_cer"]
    assert pdfgauge_command("diff", "long.pdf", *backends, "--strict").returncode == 0


def test_review_shows_its_page(pages, tmp_path):
    gatherer = Gatherer(1)
    (file,) = gatherer.open({"long": tmp_path / "long.pdf"}, [])
    checker = Checker.ready([f"dir:{tmp_path}/paged", f"dir:{tmp_path}/whole"])
    texts = {item.label: item.text for item in read_page(file, 2, checker, gatherer).readings}
    assert texts["dir:whole"] == texts["dir:paged"]
