from pdfgauge.check.checker import find_pdfs
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.draft_record import DRAFTED_BY, draft_comment
from pdfgauge.corpus.page_copies import PageId
from pdfgauge.review.folder import ReviewFolder


def with_reviewed_page(top, copy):
    for pdf in (top / "sub/long.pdf", top / f"{copy}.pdf"):
        pdf.parent.mkdir(parents=True, exist_ok=True)
        pdf.touch()
    (top / f"{copy}.gt.md").write_text(draft_comment({DRAFTED_BY: "pypdf"}) + "\n\nTwo\n")
    return top


def names_in(folder):
    return [document.name for document in load_corpus(folder).documents]


def test_a_page_counts_once_when_its_pdf_gets_a_whole_truth(tmp_path, caplog):
    with_reviewed_page(tmp_path, "reviewed-pages/sub/long-p2")
    (tmp_path / "sub/long.tables.csv").write_text("a,b\n1,2\n")
    assert names_in(tmp_path) == ["reviewed-pages/sub/long-p2", "sub/long"]
    (tmp_path / "sub/long.txt").write_text("One\nTwo\n")
    assert names_in(tmp_path) == ["sub/long"]
    assert "the truth of sub/long covers it: reviewed-pages/sub/long-p2" in caplog.text


def test_a_page_that_was_reviewed_from_two_folders_counts_once(tmp_path):
    with_reviewed_page(tmp_path, "reviewed-pages/sub/long-p2")
    with_reviewed_page(tmp_path, "sub/reviewed-pages/long-p2")
    assert names_in(tmp_path) == ["reviewed-pages/sub/long-p2"]


def test_a_review_goes_on_with_the_pages_that_were_saved_in_a_subfolder(tmp_path):
    folder = ReviewFolder(with_reviewed_page(tmp_path, "sub/reviewed-pages/long-p2"))
    assert (list(folder.pdfs), folder.saved) == (["sub/long"], {page := PageId("sub/long", 2)})
    assert folder.copy_path(page) == tmp_path / "sub/reviewed-pages/long-p2.pdf"


def test_check_and_diff_take_the_copies_only_when_they_are_named(tmp_path):
    with_reviewed_page(tmp_path, "reviewed-pages/sub/long-p2")
    assert list(find_pdfs([tmp_path])) == ["sub/long"]
    assert list(find_pdfs([tmp_path / "reviewed-pages"])) == ["sub/long-p2"]


def test_a_pdf_with_a_reviewed_page_is_not_said_to_be_left_out(tmp_path):
    (with_reviewed_page(tmp_path, "reviewed-pages/sub/long-p2") / "other.pdf").touch()
    assert load_corpus(tmp_path).without_truth == ["other.pdf"]


def test_a_review_starts_again_whatever_characters_the_truths_have(tmp_path):
    with_reviewed_page(tmp_path, "reviewed-pages/sub/long-p2")
    truth = tmp_path / "reviewed-pages/sub/long-p2.gt.md"
    truth.write_text(truth.read_text() + "“في” あ\n", "utf-8-sig")
    (tmp_path / "other.pdf").touch()
    (tmp_path / "other.gt.md").write_text("、日本語", "shift_jis")
    assert ReviewFolder(tmp_path).saved == {PageId("sub/long", 2)}
