"""released/ holds a corpus, a run and a baseline exactly as pdfgauge 0.1.0 wrote them."""

import shutil
from pathlib import Path

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.report.site.builder import write_report
from pdfgauge.runs.store import load_run

RELEASED = Path(__file__).with_name("released")


def test_its_run_opens_whole(tmp_path):
    run = load_run(RELEASED / "run")
    assert list(map(run.title, run.backends)) == ["pdfgauge (ours)", "mine (ours)", "pypdf"]
    assert list(run.scores.cer) == [0, 0, 0]
    assert run.scores.confidence.isna().all()
    site = write_report(run, tmp_path, include_content=True).parent
    assert len(list(site.glob("documents/*.pdf"))) == 1


def test_its_corpus_replaces_its_run_and_passes_its_baseline(tmp_path):
    folder = shutil.copytree(RELEASED / "run", tmp_path / "run")
    run = pdfgauge.run(RELEASED / "corpus", ["pdfgauge", "mine=pdfgauge", "pypdf"], output=folder)
    assert run.record.corpus_sha256 == load_run(RELEASED / "run").record.corpus_sha256
    outcome = judge(run, Baseline.read(RELEASED / "baseline.json"), Policy.from_settings({}, []))
    assert (len(outcome.verdicts), outcome.regressions, outcome.obstacles) == (3, [], [])
