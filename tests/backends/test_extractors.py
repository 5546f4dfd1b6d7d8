"""The real extractors on the frozen corpus."""

import pytest

import pdfgauge
from pdfgauge.backends.registry import known_backends

CHROMIUM = "ar-annual-report/chromium_one-column_noto-naskh-arabic"
LIBREOFFICE = "ar-annual-report/libreoffice_one-column_amiri"
SCAN = f"{CHROMIUM}_200dpi"
TEXT_BACKENDS = [name for name, backend in known_backends().items() if not backend.is_ocr]


def test_the_arabic_report_shows_the_known_pattern(tmp_path):
    run = pdfgauge.run(
        backends=list(known_backends()),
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
    run = pdfgauge.run(backends=list(known_backends()), only=only, output=tmp_path)
    (document,) = run.record.documents
    assert document.pages == 3
    assert {run.output(document.name, name).count("\f") for name in known_backends()} == {2}
    assert run.scores.cer.median() == 0


def test_files_that_only_forbid_copying_are_read_by_all(tmp_path):
    only = {"encoding": ["no-copy-rc4", "no-copy-aes"]}
    scores = pdfgauge.run(backends=TEXT_BACKENDS, only=only, output=tmp_path).scores
    assert len(scores) == 2 * len(TEXT_BACKENDS)
    assert set(scores.status) == {"ok"}


@pytest.mark.parametrize("backend", known_backends())
def test_a_damaged_file_is_a_recorded_failure(backend, own_corpus, tmp_path):
    folder = own_corpus("good")
    (folder / "good.pdf").write_bytes(b"not a PDF")
    (result,) = pdfgauge.run(folder, backend, output=tmp_path / "run").scores.itertuples()
    assert (result.status, result.cer, result.cause_missing) == ("error", 1, 1)
    assert result.message
