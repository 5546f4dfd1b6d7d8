"""Where OCR runs when no backend is named, and that what it skips counts nowhere."""

import json
import re
import shutil
from io import BytesIO

import pandas as pd
import pikepdf
import pytest
from drawn import drawn, text_at

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.external.raster import page_images
from pdfgauge.report.failures import failure_lines
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

OCR = ["pdfgauge-ocr", "tesseract"]
TYPED = "The harbour office opens at seven on every working day this winter."
SCANNED = "Visitors must leave their bicycles beside the northern gate."
# It maps each letter to a Cyrillic one.
WRONG_MAP = b"begincmap 1 beginbfrange <41> <7a> <0410> endbfrange endcmap"


def page(text):
    return drawn(text_at(30, 380, text))


def scan(text, kind="PDF"):
    (image,) = page_images(page(text), 150)
    image.save(file := BytesIO(), kind, resolution=150)
    return file.getvalue()


def write_pdf(path, *pages, overlay=None, to_unicode=None):
    with pikepdf.new() as pdf:
        sources = [pikepdf.open(BytesIO(source)) for source in (*pages, overlay) if source]
        pdf.pages.extend(source.pages[0] for source in sources[: len(pages)])
        if overlay:
            pdf.pages[0].add_overlay(sources[-1].pages[0])
        if to_unicode:
            pdf.pages[0].Resources.Font.F.ToUnicode = pdf.make_stream(to_unicode)
        pdf.save(path)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    write_pdf(folder / "typed.pdf", page(TYPED))
    write_pdf(folder / "illustrated.pdf", page(TYPED), page(TYPED), scan("."))
    write_pdf(folder / "mixed.pdf", page(TYPED), page(TYPED), scan(SCANNED))
    write_pdf(folder / "garbage.pdf", page(TYPED), to_unicode=WRONG_MAP)
    write_pdf(folder / "layered.pdf", scan(TYPED), overlay=drawn("3 Tr " + text_at(30, 380, TYPED)))
    write_pdf(folder / "scan.pdf", scan(TYPED))
    (folder / "photo.png").write_bytes(scan(TYPED, "PNG"))
    truths = {"illustrated": f"{TYPED}\n{TYPED}", "mixed": f"{TYPED}\n{TYPED}\n{SCANNED}"}
    for name in [path.stem for path in folder.iterdir()]:
        (folder / f"{name}.txt").write_text(truths.get(name, TYPED))
    return folder


@pytest.fixture(scope="module")
def run(corpus, tmp_path_factory):
    return pdfgauge.run(corpus, output=tmp_path_factory.mktemp("run"))


def test_ocr_runs_on_all_that_needs_it_and_on_nothing_else(run):
    skipped = run.scores[run.scores.status == "skipped"]
    assert sorted(zip(skipped.document, skipped.backend, strict=True)) == [
        (document, backend) for document in ("illustrated", "typed") for backend in OCR
    ]
    assert skipped.select_dtypes("number").isna().all(axis=None)
    assert (run.scores.query("backend == 'tesseract' and status != 'skipped'").cer < 0.05).all()
    assert {entry.name: entry.tags.get("needs_ocr") for entry in run.record.documents} == {
        "typed": "no",
        "illustrated": "no",
        "mixed": "scanned-pages",
        "garbage": "unreadable",
        "layered": "ocr-layer",
        "scan": None,
        "photo": None,
    }
    # OCR has shown that the truth of the garbage is its own.
    assert not any(entry.doubt for entry in run.record.documents)


def test_it_is_ranked_only_where_it_ran_on_all_and_fails_nowhere(run, tmp_path):
    site = write_report(run, tmp_path).parent
    groups = json.loads((site / "exports/summary.json").read_text())["groups"]
    for group in groups:
        ranked = {standing["backend"]: standing for standing in group["standings"]}
        is_whole = group["kind"] == "scan" or (
            group["tag"] == "needs_ocr" and group["value"] != "no"
        )
        assert ("tesseract" in ranked) == is_whole == (not group["skipped"])
        assert not any(standing["failures"] for standing in ranked.values())
    assert groups[0]["skipped"] == dict.fromkeys(OCR, 2)
    exported = pd.read_csv(site / "exports/scores.csv")
    assert exported.cer[exported.status == "skipped"].isna().tolist() == [True] * 4
    table = comparison(run)
    row = re.search(r"(?s)CER by needs_ocr.*?\ntesseract +(\S+) +(\S+)", table)
    assert (row[1], row[2][:3]) == ("-", "0.0")
    for text in (" ".join(table.split()), (site / "report.md").read_text()):
        assert "Not run on 2 PDFs with a text layer" in text
        assert "-b usual" in text
        assert "skipped on" not in text
    assert list(failure_lines(run, [], [])) == ["No failures."]


def test_a_corpus_with_no_scan_needs_no_ocr_even_to_be_gated(corpus, tmp_path):
    run = pdfgauge.run(corpus, documents=["typed"], output=tmp_path / "run")
    table = comparison(run, ["script"]).partition("== Cost")[0]
    assert "Not run on 1 PDF" in table
    assert not re.search("unsupported|needs_ocr|\ntesseract  ", table)
    assert "Not run on 1 PDF" in write_report(run, tmp_path / "site").read_text()
    baseline = Baseline.of(run)
    assert not baseline.backends.keys() & OCR
    assert judge(run, baseline, Policy.from_settings()).exit_code == 0


def test_a_baseline_with_ocr_on_all_gets_one_message_and_one_step(corpus, pdfgauge_command):
    run = ("run", corpus, "--document", "typed", "-o", "run")
    gate = ("gate", "run", "--baseline", "baseline.json")
    assert "Not run on" not in pdfgauge_command(*run, "-b", "usual").out
    pdfgauge_command(*gate, "--accept")
    pdfgauge_command(*run)
    done = pdfgauge_command(*gate)
    assert done.returncode == 3
    assert "OCR (pdfgauge-ocr, tesseract) was skipped on 1 PDF" in done.out
    assert done.out.count("--accept") == done.out.count(" ".join([*gate, "--accept"])) == 1
    assert "(0 failing)" in pdfgauge_command(*gate, "--accept").out
    assert pdfgauge_command(*gate).returncode == 0


def test_a_stopped_run_goes_on_with_the_backends_now_named(corpus, run, tmp_path):
    def stop(stage, done, _):
        if stage == "Running OCR":
            raise KeyboardInterrupt

    options = {"documents": ["typed", "garbage"], "output": tmp_path / "run"}
    with pytest.raises(KeyboardInterrupt):
        pdfgauge.run(corpus, on_progress=stop, **options)
    shutil.copytree(tmp_path / "run", tmp_path / "copy")
    statuses = run.scores.status[run.scores.document.isin(options["documents"])]
    assert pdfgauge.run(corpus, **options).scores.status.tolist() == statuses.tolist()
    named = pdfgauge.run(corpus, "tesseract", **options | {"output": tmp_path / "copy"})
    assert named.scores.status.tolist() == ["ok", "ok"]
