"""Web pages in corpora, runs and reports."""

import shutil

import pytest
from bs4 import BeautifulSoup

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.report.site.builder import write_report
from pdfgauge.runs.generation import generate

PAGE = "<html><body><p>The pool opens on Monday.</p><script>alert(1)</script></body></html>"


@pytest.fixture
def mixed(own_corpus):
    folder = own_corpus("paper")
    (folder / "page.HTM").write_text(PAGE)
    (folder / "page.txt").write_text("The pool opens on Monday.")
    return folder


def test_a_backend_runs_only_on_what_it_takes(mixed, tmp_path):
    backends = ["pypdf", "beautifulsoup", "pdfgauge", "cmd:basename {pdf}"]
    run = pdfgauge.run(mixed, backends, output=tmp_path / "run")
    assert {document.name: document.tags["kind"] for document in run.record.documents} == {
        "page": "web",
        "paper": "text",
    }
    failed = run.scores[run.scores.status != "ok"]
    assert failed[["document", "backend", "status"]].values.tolist() == [
        ["page", "pypdf", "unsupported"],
        ["paper", "beautifulsoup", "unsupported"],
    ]
    assert run.output("page", "pdfgauge") == "The pool opens on Monday.\n"
    assert run.output("page", "cmd:basename") == "document.html\n"

    site = write_report(run, tmp_path / "site", include_content=True).parent
    holders = [p for p in site.rglob("*.*") if b"<script>alert(1)" in p.read_bytes()]
    assert [path.suffix for path in holders] == [".txt"]
    assert "Web pages" in (site / "report.md").read_text()


def test_the_usual_backends_follow_the_files(mixed, tmp_path, caplog):
    run = pdfgauge.run(mixed, only={"kind": "web"}, output=tmp_path / "run")
    assert list(run.backends) == ["beautifulsoup", "pdfgauge", "trafilatura"]
    assert not caplog.messages


def test_html_without_a_truth_of_its_own_changes_nothing(own_corpus):
    folder = own_corpus("paper")
    before = load_corpus(folder)
    for name in ("paper.html", "Paper.htm", "index.html", "index.htm"):
        (folder / name).write_text(PAGE)
    assert load_corpus(folder) == before


def test_a_folder_does_not_hide_a_built_in_corpus(own_corpus, tmp_path, monkeypatch, caplog):
    shutil.move(own_corpus("paper"), tmp_path / "web")
    monkeypatch.chdir(tmp_path)
    assert list(pdfgauge.run("./web", "pypdf").scores.document) == ["paper"]
    assert len(pdfgauge.run("web", "pdfgauge").scores) == 46
    assert "write ./web" in caplog.text


def test_each_page_of_the_suite_holds_its_truth_and_a_seed_decides_its_bytes(tmp_path):
    for name, seed in {"a": 3, "b": 3, "c": 4}.items():
        generate("web", tmp_path / name, seed=seed)
    first, again, other = (load_corpus(tmp_path / name).documents for name in "abc")
    assert [page.sha256 for page in first] == [page.sha256 for page in again]
    assert not {page.sha256 for page in first} & {page.sha256 for page in other}
    assert {page.tags["script"] for page in first} == {"arabic", "japanese", "latin"}
    for page in first:
        soup = BeautifulSoup(page.path.read_bytes(), "html.parser")
        shown = "".join(soup.body.text.split())
        lines = ["".join(line.split()) for line in page.truth.text.splitlines()]
        found = [line in shown for line in lines]
        assert all(found) if page.tags["rendering"] == "server" else not any(found), page.name


def test_web_is_rendered_on_demand(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    run = pdfgauge.run("web", "pdfgauge", only={"rendering": "server"}, output=tmp_path / "run")
    assert run.scores.search_recall.min() == 1
    assert run.scores.row_recall.min() == 1
