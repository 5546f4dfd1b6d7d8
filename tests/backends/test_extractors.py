"""The real extractors on the frozen corpus."""

import os
import re
import shlex
import subprocess
import sys
from io import BytesIO

import pytest
from drawn import drawn
from samples import FOR_PDFS, TEXT_BACKENDS, USUAL
from scans import printed, with_picture

import pdfgauge
from pdfgauge.backends.npm_packages import modules_folder
from pdfgauge.backends.registry import known_backends
from pdfgauge.backends.specs import choose
from pdfgauge.workers.limits import Limits

CHROMIUM = "ar-annual-report/chromium_one-column_noto-naskh-arabic"
LIBREOFFICE = "ar-annual-report/libreoffice_one-column_amiri"
SCAN = f"{CHROMIUM}_200dpi"


def test_the_arabic_report_shows_the_known_pattern(tmp_path):
    run = pdfgauge.run(
        backends=USUAL,
        only={"text": "ar-annual-report"},
        profile="simple",
        output=tmp_path,
    )
    cer = run.scores.pivot(index="document", columns="backend", values="cer")
    assert set(run.scores.status) == {"ok"}
    assert cer.pdftotext[[CHROMIUM, LIBREOFFICE]].max() < 0.06
    assert cer.loc[[CHROMIUM, LIBREOFFICE], ["pdfplumber", "pdfminer"]].min(axis=None) > 0.7
    assert cer.pypdf[LIBREOFFICE] < cer.pypdf[CHROMIUM]
    assert {run.output(SCAN, backend).strip() for backend in TEXT_BACKENDS} == {""}
    assert cer.tesseract[SCAN] < 0.1


def test_every_backend_parts_its_pages_with_form_feeds(tmp_path):
    only = {"text": "en-tenants-minutes", "producer": "lualatex", "layout": "running-heads"}
    run = pdfgauge.run(backends=USUAL, only=only, output=tmp_path)
    (document,) = run.record.documents
    assert document.pages == 3
    assert {run.output(document.name, name).count("\f") for name in USUAL} == {2}
    assert run.scores.cer.median() == 0


@pytest.mark.parametrize("backend", sorted(FOR_PDFS.keys() - {*USUAL, "pdfplumber-rtl"}))
def test_every_other_backend_reads_a_plain_document(backend, own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a"), backend, output=tmp_path / "run")
    assert list(run.scores.status) == ["ok"], run.scores.message[0]
    # RapidOCR takes the page's last line but one for upside down.
    assert run.scores.cer[0] < (0.05 if backend == "rapidocr" else 0.02)


@pytest.mark.parametrize("name", [name for name, known in known_backends().items() if known.usage])
def test_the_line_of_usage_gives_what_the_adapter_gives(name, own_corpus):
    (chosen,), _ = choose([name])
    # It has two pages, and hyphens that a call by pages may treat differently.
    folder = own_corpus("file", "en-tenants-minutes/lualatex_justified*")
    command = shlex.split(chosen.backend.usage)
    (folder / "file.html").write_text("<html><body><h1>Notice</h1><p>The pool opens on Monday.</p>")
    file_type = chosen.backend.takes[0]
    if command[0] in ("import", "from"):
        command = [chosen.environment.python, "-c", f"{chosen.backend.usage}; print(text)"]
    elif command[0] == "pdfgauge":
        command = [sys.executable, "-m", *command]
    elif command[0] == "node":
        (folder / "node_modules").symlink_to(modules_folder("pdfjs-dist"))
    printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    with chosen.worker() as worker:
        extracted = worker.extract(
            (folder / f"file.{file_type}").read_bytes(), None, Limits(60), file_type=file_type
        ).text
    assert printed.split() == extracted.split() != []


def test_only_pdfgauge_ocr_of_ours_reads_a_scan_and_ocr_gives_its_confidence(tmp_path):
    backends = ["pdfgauge", "pdfgauge-ocr", "tesseract"]
    run = pdfgauge.run(backends=backends, documents=[SCAN], output=tmp_path)
    scores = run.scores.set_index("backend")
    assert list(scores.cer < 0.1) == list(scores.confidence.between(0.5, 1)) == [False, True, True]
    assert [backend.is_ours for backend in run.record.backends] == [True, True, False]


@pytest.mark.parametrize("name", ["pdfgauge", "pdfgauge-ocr", "pdfgauge-render"])
def test_no_other_version_of_ours_can_be_named(name):
    with pytest.raises(pdfgauge.InputError, match="for another pdfgauge"):
        choose([f"{name}==0.1.0"])


def test_right_to_left_options_turn_arabic_around(tmp_path):
    run = pdfgauge.run(backends="pdfplumber-rtl", documents=[LIBREOFFICE], output=tmp_path)
    assert run.scores.cer[0] < 0.2


def test_rapidocr_is_not_scored_on_a_script_that_it_lacks(tmp_path):
    run = pdfgauge.run(backends="rapidocr", documents=[SCAN], output=tmp_path)
    assert list(run.scores.status) == ["unsupported"]


def test_files_that_only_forbid_copying_are_read_by_all(tmp_path):
    only = {"encoding": ["no-copy-rc4", "no-copy-aes"]}
    scores = pdfgauge.run(backends=TEXT_BACKENDS, only=only, output=tmp_path).scores
    assert len(scores) == 2 * len(TEXT_BACKENDS)
    assert set(scores.status) == {"ok"}


@pytest.mark.parametrize("backend", USUAL)
def test_a_damaged_file_is_a_recorded_failure(backend, own_corpus, tmp_path):
    folder = own_corpus("good")
    (folder / "good.pdf").write_bytes(b"not a PDF")
    (result,) = pdfgauge.run(folder, backend, output=tmp_path / "run").scores.itertuples()
    assert (result.status, result.cer, result.cause_missing) == ("error", 1, 1)
    assert result.message


@pytest.mark.parametrize("backend", ["liteparse", "pymupdf4llm"])
def test_a_parser_whose_ocr_is_off_says_so_and_has_a_variant_with_it(backend, own_corpus, tmp_path):
    corpus = own_corpus("a", "de-protokoll/*100dpi")
    run = pdfgauge.run(corpus, [backend, f"{backend}-ocr"], output=tmp_path / "run")
    assert list(run.scores.cer < 0.3) == [False, True]
    assert re.search("ocr[a-z_]*=False", run.backends[backend].options_text)


def test_tesseract_reads_a_sideways_page(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a", "*/typst_sideways*"), "tesseract", output=tmp_path / "run")
    assert run.scores.cer[0] < 0.05


@pytest.mark.parametrize("backend", ["tesseract", "pdfgauge-ocr"])
def test_ocr_sees_filled_fields_and_typed_notes(backend, tmp_path):
    scan = drawn("", [(40, 380, "Juniper Allotment Society")], [(40, 350, "Approved on Tuesday")])
    (folder := tmp_path / "mine").mkdir()
    paper = printed(["The permit is for one evening"])
    (folder / "a.pdf").write_bytes(with_picture(BytesIO(scan), paper, (0, 100, 595, 300)))
    (folder / "a.txt").write_text(
        "Juniper Allotment Society Approved on Tuesday The permit is for one evening"
    )
    assert pdfgauge.run(folder, backend, output=tmp_path / "run").scores.cer[0] < 0.05


def test_a_failure_of_our_ocr_is_an_error_and_is_not_cached(pdfgauge_command, own_corpus, tmp_path):
    (tmp_path / "eng.traineddata").write_text("not a model")
    variables = os.environ | {"TESSDATA_PREFIX": str(tmp_path)}
    corpus = own_corpus("a", "de-protokoll/*100dpi")
    for _ in range(2):
        done = pdfgauge_command("run", corpus, "-b", "pdfgauge-ocr", "-o", "run", env=variables)
        assert "pdfgauge-ocr: error on a" in done.out
        assert "from the cache" not in done.err
