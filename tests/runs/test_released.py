"""released/ holds files exactly as 0.1.0 (425d517), 0.2.0 (92d4b98) and 0.3.0 (14963c2)
stored them. The tracebacks of 0.3.0 are left out, since they name folders.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pytest

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.corpus.manifest import generated_files
from pdfgauge.formats.json import read_json
from pdfgauge.report.site.builder import write_report
from pdfgauge.runs.store import load_run

RELEASED = Path(__file__).with_name("released")
BACKENDS = ["pdfgauge", "mine=pdfgauge", "pypdf", "failing=cmd:false"]
each_release = pytest.mark.parametrize(
    "release", sorted(RELEASED.iterdir()), ids=lambda path: path.name
)


def holds(opened, stored):
    """Tell whether all that was stored is there, beside whatever has been added since."""
    if isinstance(stored, dict):
        return all(holds(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(opened, stored, strict=True))
    return opened == stored


@each_release
def test_its_run_opens_whole(release, tmp_path):
    run = load_run(release / "run")
    assert holds(
        run.record.model_dump(mode="json"), json.loads((run.folder / "run.json").read_text())
    )
    assert list(map(run.title, run.backends))[:3] == ["pdfgauge (ours)", "mine (ours)", "pypdf"]
    stored = pd.read_csv(run.folder / "scores.csv")
    assert run.scores[stored.columns].to_csv() == stored.to_csv()
    for row in stored[stored.status == "ok"].itertuples():
        assert run.rescore(row.document, row.backend).cer == pytest.approx(row.cer)
    site = write_report(run, tmp_path, include_content=True).parent
    assert len(list(site.glob("documents/*.pdf"))) == 1


@each_release
def test_its_corpus_replaces_its_run_and_passes_its_baseline(release, tmp_path):
    earlier, baseline = load_run(release / "run"), Baseline.read(release / "baseline.json")
    assert holds(
        baseline.model_dump(mode="json"), json.loads((release / "baseline.json").read_text())
    )
    assert len(generated_files(release / "corpus")) == 4
    backends = [*BACKENDS, *list(earlier.backends)[len(BACKENDS) :]]
    run = pdfgauge.run(
        release / "corpus", backends, output=shutil.copytree(earlier.folder, tmp_path / "run")
    )
    assert run.record.corpus_sha256 == earlier.record.corpus_sha256
    outcome = judge(run, baseline, Policy.from_settings())
    assert (outcome.regressions, outcome.obstacles) == ([], [])
    assert len(outcome.verdicts) == (earlier.scores.status != "unsupported").sum()


def test_a_metric_that_a_run_lacks_is_not_measured(tmp_path):
    folder = shutil.copytree(RELEASED / "0.2.0/run", tmp_path / "run")
    scores = pd.read_csv(folder / "scores.csv").drop(columns="value_recall").assign(later=1)
    scores.to_csv(folder / "scores.csv", index=False)
    assert load_run(folder).scores.value_recall.isna().all()
    scores.drop(columns="cer").to_csv(folder / "scores.csv", index=False)
    with pytest.raises(pdfgauge.InputError, match="has no column cer"):
        load_run(folder)


@pytest.mark.parametrize(
    "path",
    sorted(RELEASED.glob("*/[ot]*.json")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_its_extracted_json_opens_whole(path):
    document = read_json(path.read_text())
    assert holds(
        json.loads(json.dumps(asdict(document)))["pages"], json.loads(path.read_text())["pages"]
    )
    assert "Lane\tLength" in document.text


def test_a_web_pages_json_is_still_what_it_was():
    page = pdfgauge.extract(RELEASED / "0.2.0/corpus/page.html")
    assert page.as_json() == (RELEASED / "0.2.0/web.json").read_text()
