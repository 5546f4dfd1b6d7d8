"""Our own backends are shown apart where they were tuned, and every option is shown."""

import json

import lxml.html
import pytest

import pdfgauge
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

BACKENDS = ["pdfgauge", "pdfplumber", "pymupdf-sort"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    only = {"script": "arabic", "kind": "text", "genre": "prose"}
    return pdfgauge.run(backends=BACKENDS, only=only, output=tmp_path_factory.mktemp("run"))


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    return write_report(run, tmp_path_factory.mktemp("site")).parent


def test_on_a_built_in_corpus_ours_is_never_the_winner_or_the_advice(run, folder):
    assert run.scores.groupby("backend").cer.mean().idxmin() == "pdfgauge"
    ranked, _, apart = comparison(run).partition("Ours, not ranked")
    assert "pdfgauge" not in ranked
    assert "Winner: pymupdf-sort" in apart
    assert not any("*" in line for line in apart.splitlines() if line.startswith("pdfgauge (ours)"))
    for group in json.loads((folder / "exports/summary.json").read_text())["groups"]:
        assert "pdfgauge" not in [group["winner"], group["best_permissive"], *group["best"]]
        assert [standing["backend"] for standing in group["apart"]] == ["pdfgauge"]
    advice, _, boards = (folder / "report.md").read_text().partition("## Leaderboard")
    assert ("(ours)" in advice, "(ours)" in boards) == (False, True)
    assert "(ours)" not in (folder / "exports/badge.svg").read_text()


def test_pictures_and_documents_pages_say_that_ours_was_tuned(folder):
    for path in [*folder.glob("charts/[cge]*.svg"), *folder.glob("documents/*.html")]:
        assert "Ours, not ranked, since it was tuned" in path.read_text(), path.name
    for path in folder.glob("documents/*.html"):
        assert lxml.html.parse(path).xpath("//section//h2")[-1].text == "pdfgauge (ours) "


def test_ours_alone_still_gets_its_figures(tmp_path):
    run = pdfgauge.run(backends="pdfgauge", only={"script": "hebrew"}, output=tmp_path / "run")
    assert "\npdfgauge (ours)  0.0" in comparison(run)
    assert "they are not ranked here" in write_report(run, tmp_path / "site").read_text()


def test_on_the_users_documents_ours_is_ranked(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a", "ar-annual*/libre*"), BACKENDS, output=tmp_path / "run")
    assert "1  pdfgauge (ours)" in comparison(run)


def test_options_stand_wherever_a_score_does(run, folder):
    assert "(sort=True)" in comparison(run)
    for pattern in ("groups/*.html", "documents/*.html", "explorer-data.js"):
        assert "sort=True" in next(folder.glob(pattern)).read_text()
