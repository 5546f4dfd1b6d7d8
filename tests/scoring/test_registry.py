"""A throwaway metric, added to a copy of the package, must reach every command."""

import json
import os
import shutil
from pathlib import Path

import pytest

import pdfgauge

DECLARATION = """
from pdfgauge.scoring.metrics.metric import Metric

METRIC = Metric(
    name="commas_kept",
    title="Commas kept",
    short_title="commas",
    measure=lambda comparison: comparison.output.text.count(",") / 4,
    higher_is_better=True,
    cap=1,
    tolerance=0.3,
)
"""
TRUTH = "one, two, three, four, " + "the fine ship left port " * 100


@pytest.fixture
def extended(pdfgauge_command, tmp_path):
    """Run the commands of a copy of the package that has one more file and one more line."""
    package = tmp_path / "copy/pdfgauge"
    shutil.copytree(Path(pdfgauge.__file__).parent, package)
    (package / "scoring/metrics/commas_kept.py").write_text(DECLARATION)
    registry = package / "scoring/metrics/registry.py"
    last_line = '    "token_ratio",\n'
    registry.write_text(registry.read_text().replace(last_line, last_line + '    "commas_kept",\n'))
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    return lambda *arguments: pdfgauge_command(*arguments, env=environment)


@pytest.fixture
def store_run(own_corpus, tmp_path):
    (own_corpus("a") / "a.txt").write_text(TRUTH)
    (tmp_path / "outputs").mkdir()

    def store(command, name, output):
        (tmp_path / "outputs/a.txt").write_text(output)
        done = command("run", "mine", "-b", "dir:outputs", "-o", name)
        assert done.returncode == 0, done.err
        return done.out

    return store


def test_a_new_metric_is_scored_stored_shown_and_gated(extended, store_run, tmp_path):
    store_run(extended, "good", TRUTH)
    store_run(extended, "tolerated", TRUTH.replace(",", "", 1))
    table = store_run(extended, "bad", TRUTH.replace(",", "", 2))
    assert " commas " in table
    assert " 0.50 " in table
    assert "commas_kept    0.5000" in extended("score", "mine/a.txt", "outputs/a.txt").out
    assert ",commas_kept," in (tmp_path / "bad/scores.csv").read_text()

    extended("report", "bad", "-o", "site")
    for page in [tmp_path / "site/report.md", *tmp_path.glob("site/documents/*.html")]:
        assert "Commas kept" in page.read_text()
    summary = json.loads((tmp_path / "site/exports/summary.json").read_text())
    assert summary["groups"][0]["standings"][0]["commas_kept"] == 0.5

    extended("gate", "good", "--baseline", "baseline.json", "--accept")
    assert extended("gate", "tolerated", "--baseline", "baseline.json").returncode == 0
    done = extended("gate", "bad", "--baseline", "baseline.json")
    assert (done.returncode, "commas_kept 1.0000 → 0.5000" in done.out) == (1, True)


def test_runs_and_baselines_work_across_versions(extended, pdfgauge_command, store_run):
    for command, name in ((pdfgauge_command, "old"), (extended, "new")):
        store_run(command, name, TRUTH)
        command("gate", name, "--baseline", f"{name}.json", "--accept")
    done = extended("gate", "new", "--baseline", "old.json")
    assert done.returncode == 0
    assert "Not measured:\n  - commas_kept, in the baseline" in done.out
    assert pdfgauge_command("gate", "old", "--baseline", "new.json").returncode == 0

    assert " commas " not in extended("table", "old").out
    assert extended("report", "old", "-o", "site", "--against", "new").returncode == 0
    done = extended("gate", "old", "--baseline", "new.json")
    assert (done.returncode, "commas_kept, in the run" in done.out) == (0, True)
