"""Our own backends are shown apart where they were tuned, and every option is shown."""

import json

import pytest

import pdfgauge
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

BACKENDS = ["pdfgauge", "pdfplumber", "pymupdf-sort"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    only = {"script": "arabic", "kind": "text", "genre": "prose"}
    return pdfgauge.run(backends=BACKENDS, only=only, output=tmp_path_factory.mktemp("run"))


def test_on_a_built_in_corpus_ours_is_never_the_winner_or_the_advice(run, tmp_path):
    assert run.scores.groupby("backend").cer.mean().idxmin() == "pdfgauge"
    ranked, _, apart = comparison(run).partition("Ours, not ranked")
    assert "pdfgauge" not in ranked
    assert "Winner: pymupdf-sort" in apart
    assert not any("*" in line for line in apart.splitlines() if line.startswith("pdfgauge (ours)"))
    write_report(run, tmp_path)
    for group in json.loads((tmp_path / "exports/summary.json").read_text())["groups"]:
        assert "pdfgauge" not in [group["winner"], group["best_permissive"], *group["best"]]
        assert [standing["backend"] for standing in group["apart"]] == ["pdfgauge"]
    advice, _, boards = (tmp_path / "report.md").read_text().partition("## Leaderboard")
    assert ("(ours)" in advice, "(ours)" in boards) == (False, True)
    assert "(ours)" not in (tmp_path / "exports/badge.svg").read_text()


def test_ours_alone_still_gets_its_figures(tmp_path):
    run = pdfgauge.run(backends="pdfgauge", only={"script": "hebrew"}, output=tmp_path / "run")
    assert "\npdfgauge (ours)  0.0" in comparison(run)
    assert "they are not ranked here" in write_report(run, tmp_path / "site").read_text()


def test_on_the_users_documents_ours_is_ranked(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a", "ar-annual*/libre*"), BACKENDS, output=tmp_path / "run")
    assert "1  pdfgauge (ours)" in comparison(run)


def test_options_stand_wherever_a_score_does(run, tmp_path):
    assert "(sort=True)" in comparison(run)
    write_report(run, tmp_path)
    for pattern in ("groups/*.html", "documents/*.html", "explorer-data.js"):
        assert "sort=True" in next(tmp_path.glob(pattern)).read_text()
