import json
import os
import shutil
import subprocess
import sys
import unicodedata

import pikepdf
import pytest
from samples import OTHERS

import pdfgauge
from pdfgauge.check.checker import Checker, find_pdfs
from pdfgauge.corpus.documents import BUILT_IN

CORE = BUILT_IN / "core"


def fixture(pattern):
    return next(CORE.glob(f"{pattern}.pdf"))


def checked(*paths, backends=OTHERS, **options):
    return Checker.ready(backends, **options).check(find_pdfs(paths))


def kinds(verdict, backend=None):
    return [finding.kind for finding in verdict.findings if finding.backend == backend]


def lock(path, password):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.save(encryption=pikepdf.Encryption(user=password, owner="x"))


def test_the_pick_is_as_good_as_the_best_by_the_truth(tmp_path):
    patterns = [
        "ar-annual-report/chromium*arabic",
        "ja-ferry-essay/chromium_vertical*jp",
        "en-price-list/*serif",
        "*/typst_sideways*",
    ]
    paths = list(map(fixture, patterns))
    names = [str(path.relative_to(CORE).with_suffix("")) for path in paths]
    cer = pdfgauge.run(backends=OTHERS, documents=names, output=tmp_path).scores
    cer = cer.pivot(index="document", columns="backend", values="cer")
    files = checked(*paths).files
    for name, verdict in zip(names, files, strict=True):
        assert cer.loc[name, verdict.best] <= cer.loc[name].min() + 0.02
        assert kinds(verdict) == []
        assert verdict.confidence in ("high", "medium")
    assert [file.language for file in files[:3]] == ["ar", "ja", "en"]
    assert "letters-reversed" in kinds(files[0], "pdfplumber")
    assert "columns-interleaved" in kinds(files[2], "pdfplumber")


@pytest.mark.parametrize(
    ("pattern", "kind", "ocr_pages"),
    [
        ("ar-annual-report/*200dpi", "scan", [1]),
        ("*/*mixed", "scanned-pages", [2]),
        ("*/*ocr-layer", "scan-with-text-layer", []),
        ("*/*wrong-to-unicode", "text-layer-wrong", [1]),
        ("*/*permuted-to-unicode", "text-layer-wrong", [1]),
    ],
)
def test_a_fault_of_the_pdf_comes_first(pattern, kind, ocr_pages):
    (verdict,) = checked(fixture(pattern), backends=["pypdfium2", "tesseract"]).files
    assert (verdict.findings[0].kind, verdict.ocr_pages) == (kind, ocr_pages)
    assert (verdict.best == "tesseract") == (ocr_pages == [1])
    assert "tesseract" not in [entry.backend for entry in verdict.backends]


def test_a_long_file_is_sampled_and_its_scanned_pages_are_all_named(tmp_path, pdfgauge_command):
    with (
        pikepdf.open(fixture("en-river-article/typst*")) as text,
        pikepdf.open(fixture("ar-annual-report/*100dpi")) as scan,
        pikepdf.new() as book,
    ):
        for number in range(1, 61):
            book.pages.append((scan if number in (7, 8, 9, 40) else text).pages[0])
        book.save(tmp_path / "it's long.pdf")
    printed = pdfgauge_command("check", "it's long.pdf", "-b", "pypdf", "--pages", 2).out
    assert "60 pages; sampled pages 18, 47" in printed
    assert "Use OCR for pages 7-9, 40." in printed
    (usage,) = (line.strip() for line in printed.splitlines() if "import pypdf" in line)
    code = f"{usage}; assert text.count('Floodplain') == 56"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_a_set_is_no_surer_than_most_of_its_files():
    sure, unsure = fixture("en-river-article/typst*"), fixture("ar-invoice/typst*")
    verdict = checked(sure, unsure)
    assert sorted(file.confidence for file in verdict.files) == ["high", "medium"]
    assert verdict.confidence == "medium"


def test_without_tesseract_symptoms_decide_and_it_says_so(tmp_path, pdfgauge_command):
    backends = ["-b", "pdfplumber", "-b", "pypdf"]
    path = fixture("ar-annual-report/libreoffice*")
    done = pdfgauge_command("check", path, *backends, "--json", env={"PATH": str(tmp_path)})
    (verdict,) = json.loads(done.out)["files"]
    assert (verdict["best"], verdict["confidence"]) == ("pypdf", "low")
    assert "Tesseract is not installed" in done.err


def test_a_wrong_digit_among_good_backends_is_listed(own_corpus, tmp_path):
    corpus = own_corpus("a")
    text = (corpus / "a.txt").read_text()
    (corpus / "a.txt").write_text(text.replace("46 hectares", "48 hectares"))
    (verdict,) = checked(corpus, backends=["pypdfium2", f"dir:{corpus}"]).files
    disputes = {dispute.value: dispute.backends for dispute in verdict.disputed_values}
    assert disputes == {"46": ["pypdfium2"], "48": ["dir:mine"]}


def test_too_little_text_is_said():
    (verdict,) = checked(BUILT_IN.parent / "harness/pdfgauge/backends/warm-up.pdf").files
    assert verdict.confidence == "too little text"


@pytest.fixture
def untidy(own_corpus):
    small = "ko-export-report/pikepdf*"
    for name in ("a/same", "b/same", unicodedata.normalize("NFD", "ガイド"), "locked", "cut"):
        folder = own_corpus(name, small)
    (folder / "b/same.pdf").rename(folder / "b/same.PDF")
    (folder / "a/same.txt").rename(folder / "a/same.GT.txt")
    (folder / "._cut.pdf").write_bytes(b"\0\5")
    (folder / "cut.pdf").write_bytes((folder / "cut.pdf").read_bytes()[:300])
    lock(folder / "locked.pdf", "sésame")
    return folder


def test_each_bad_file_gets_its_line_and_the_rest_go_on(untidy, pdfgauge_command, tmp_path):
    (untidy / "gone.pdf").symlink_to("nowhere")
    (untidy / "empty.pdf").touch()
    done = pdfgauge_command("check", "mine", "-b", "pypdfium2", env={"PATH": str(tmp_path)})
    assert done.returncode == 0, done.err
    for line in ("cut.pdf: It cannot be opened: cut off", "locked.pdf: It needs a password"):
        assert line in done.out
    assert "gone.pdf: It cannot be opened: cannot be read" in done.out
    assert "Could not be read: 4" in done.out
    assert "Use pypdfium2 for the 3 files" in done.out


def test_a_run_takes_passwords_and_stores_none(untidy, pdfgauge_command, tmp_path):
    (untidy / "b/same.txt").write_text("수출")
    done = pdfgauge_command("run", "mine", "-b", "pypdfium2", "-o", "run")
    assert "needs a password (--password): mine/locked.pdf" in done.err
    assert "mine/cut.pdf: cut off" in done.err
    assert "may be incomplete: b/same." in done.out

    secret = os.environ | {"PDFGAUGE_PASSWORD": "sésame"}
    pdfgauge_command("run", "mine", "-b", "pypdfium2", "-o", "run", env=secret)
    outputs = tmp_path / "run/outputs/pypdfium2"
    assert (outputs / "locked.txt").read_bytes() == (outputs / "a/same.txt").read_bytes()
    files = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    assert not any("sésame".encode() in path.read_bytes() for path in files)


def test_drafts_overwrite_nothing_and_count_only_once_renamed(own_corpus, pdfgauge_command):
    for name in ("done", "begun", "locked"):
        folder = own_corpus(name)
    truth = (folder / "locked.txt").read_text()
    (folder / "locked.txt").unlink()
    (folder / "begun.txt").rename(folder / "begun.txt.draft")
    shutil.copyfile(fixture("de-protokoll/*100dpi"), folder / "scan.pdf")
    lock(folder / "locked.pdf", "open")
    before = {path: path.read_bytes() for path in folder.iterdir()}

    done = pdfgauge_command(
        "draft", "mine", "-b", "pypdf", "--password", "no", "--password", "open"
    )
    assert "scan.txt.draft: from tesseract" in done.out
    assert {path: path.read_bytes() for path in before} == before
    new = {path.name for path in folder.iterdir() if path not in before}
    assert new == {"locked.txt.draft", "locked.truth.json", "scan.txt.draft", "scan.truth.json"}
    assert pdfgauge.cer(truth, (folder / "locked.txt.draft").read_text()) < 0.01

    def scored():
        return list(pdfgauge.run(folder, "pypdf", output=folder.parent / "run").scores.document)

    assert scored() == ["done"]
    (folder / "scan.txt.draft").rename(folder / "scan.txt")
    assert scored() == ["done", "scan"]
