"""released/ holds files exactly as 0.1.0 (425d517), 0.2.0 (92d4b98) and 0.3.0 (14963c2)
stored them. The tracebacks of 0.3.0 are left out, since they name folders.
"""

import json
import re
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
from pdfgauge.files import sha256_of
from pdfgauge.formats.json import read_json
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison
from pdfgauge.runs.store import load_run

RELEASED = Path(__file__).with_name("released")
NOTICE = "notice/pikepdf_ruled-table_noto-serif_to-unicode"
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
    assert "scored under rules 1" in comparison(run)
    with pytest.raises(pdfgauge.InputError, match="under other rules"):
        comparison(run, rank_by="teds")
    site = write_report(run, tmp_path, include_content=True).parent
    assert len(list(site.glob("documents/*.pdf"))) == 1
    for page in (path.read_text() for path in site.glob("documents/*.html")):
        assert "The marks follow today" in page
        assert "TEDS" not in page


@each_release
def test_its_run_still_compares_with_its_baseline(release, tmp_path):
    run, baseline = load_run(release / "run"), Baseline.read(release / "baseline.json")
    assert judge(run, baseline, Policy.from_settings()).exit_code == 0
    assert "0 results got worse" in write_report(run, tmp_path, earlier=run).read_text()
    better = baseline.documents[NOTICE].results["pypdf"]
    better.metrics["value_recall"] = 2.0
    outcome = judge(run, baseline, Policy.from_settings(floor={"teds": 0.5}))
    assert (outcome.exit_code, outcome.unmeasured) == (1, ["teds, in the run"])


def test_a_mix_of_rules_is_not_compared_until_it_is_accepted(pdfgauge_command, tmp_path):
    release = RELEASED / "0.3.0"
    shutil.copy(release / "baseline.json", tmp_path)
    outputs = f"pypdf=dir:{release}/run/outputs/pypdf"
    pdfgauge_command("run", release / "corpus", "-b", outputs, "-o", "run")
    gate = ("gate", "run", "--baseline", "baseline.json")
    done = pdfgauge_command(*gate)
    assert done.returncode == 3
    assert re.search("(?s)baseline under rules 1.*accepted commit.*--accept", done.out)
    done = pdfgauge_command("report", "run", "--against", release / "run", "-o", "site")
    assert (done.returncode, "run the older one's extractors again" in done.err) == (2, True)
    assert pdfgauge_command(*gate, "--accept").returncode == 0
    assert pdfgauge_command(*gate).returncode == 0


@each_release
def test_its_corpus_replaces_its_run_and_is_read_as_well_as_then(release, tmp_path):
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
    assert run.scores.status.equals(earlier.scores.status)
    assert not (run.scores.cer > earlier.scores.cer + 0.002).any()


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


def test_a_run_of_an_earlier_core_is_reported_whole_from_its_own_copies(tmp_path):
    run = load_run(Path(__file__).with_name("earlier_core") / "0.4.0")
    (document,) = run.record.documents
    assert "pdftotext" in comparison(run, ["producer"])
    site = write_report(run, tmp_path, earlier=run, include_content=True).parent
    (copy,) = site.glob("documents/*.pdf")
    assert sha256_of(copy) == document.pdf_sha256
    assert list(site.glob("documents/*.webp"))
    assert run.truth(document.name).text[:20] in copy.with_suffix(".html").read_text()
